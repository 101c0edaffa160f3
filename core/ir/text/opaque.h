// Operations that no record describes: those of unknown dialects, and those with syntax errors.
//
// In the generic form all about such an op is known. In a custom form its text is kept, with its
// values, regions and successors picked out, so that navigation works and it prints again.
#pragma once

#include "ir/op.h"

// The attribute that lists which of an opaque op's attributes stood in `<{...}>`.
#define OPAQUE_PROPERTIES "opaque.properties"

// The record that the opaque ops of one name share.
const OpInfo *opaque_info(Context *context, Str name);
// Reads on until the next op seems to start.
void opaque_read(Reader *reader, Draft *draft, bool is_recovering);
void opaque_print(Printer *printer, const Op *op);

// The attributes that hold text which we only carry along, and that no text may give itself.
bool opaque_is_reserved(const char *name);
bool opaque_has_syntax(const Op *op);
// Whether parentheses follow the name that it seems to define, as they would for a function.
bool opaque_has_signature(const Op *op);
bool opaque_is_property(const Op *op, const char *name);
// The names that a custom form seems to define for its regions are results too, but not shown.
size_t op_shown_result_count(const Op *op);
// For people only: a value's type, or where that is not known, the one that its op's text has
// after a last `->`. Nothing is checked against that, since the op may mean something else by it.
const Type *value_shown_type(const Value *value);
