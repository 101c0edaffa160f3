// Reads MLIR's tokens into IR. An op's record decides what belongs to it.
//
// After an error `failed` is set, and until the next op every function here does nothing and
// returns something harmless. So the `read` hooks of records need no checks of their own.
#pragma once

#include "ir/attr_info.h"
#include "ir/rewriter.h"
#include "ir/text/lexer.h"
#include "ir/text/mention.h"
#include "support/diagnostic.h"

// What `#name` or `!name` stands for; a type is an ATTR_TYPE.
typedef struct {
  const Attr *value;
  size_t size, depth; // with the aliases inside it spelled out
} Alias;

typedef Vec(uint32_t) Offsets;

struct Reader {
  Builder builder;
  Str text;
  const Token *tokens; // the last is TOKEN_END
  const Map *aliases;  // by name, with its `#` or `!`
  Diagnostics *diagnostics;
  Mentions *mentions;
  // Set when brackets do not balance: then all errors but the first would only follow from it.
  bool reports_once;
  bool lacks_brace;         // then indentation tells where a region ends
  Offsets *troubles;        // learns of a place in each op that is not plainly right; may be NULL
  size_t first_indentation; // of the line on which the text starts

  size_t next;
  bool failed;
  const char *uncovered; // of the record whose custom form is being read, until its first region
  bool has_given_up;     // on that form; `failed` is set too, but there is no error
  bool is_tentative;     // until the op's first region, any error means to give up
  bool is_foreign;       // and one has
  bool is_trial;
  bool is_exact;               // in a loaded op, where nothing is let pass that MLIR would refuse
  bool is_trying_namesake;     // of a loaded type, so that those inside it need not
  bool may_give_up;            // the op is in a custom form, and none of its regions has been read
  const char *default_dialect; // of the op around
  size_t old_spellings;        // around the cursor
  size_t syntax_errors;
  size_t broken_ops;    // around the cursor; their regions may use names that were lost
  bool is_in_opaque_op; // directly, in one of its regions
  bool is_in_function;  // or in an opaque op that seems to be one
  bool may_lack_names;  // a syntax error may have hidden a value's definition
  size_t region_depth, depth, deepest, alias_bytes;
  struct ValueScope *scope;
  Map later_names; // see later_names.h
  bool knows_later_names;
};

typedef struct {
  Value *value;
  Range range;
  size_t field;  // of the record, while a format is read
  bool has_type; // the text has given it one
} Operand;

// A name for a value that is yet to be made.
typedef struct {
  Range name;
  const Type *type;
} Argument;

typedef Vec(Argument) Arguments;

// The op that is being read. Its lists live in `scratch`.
struct Draft {
  const OpInfo *info;
  Range name;
  bool has_old_name; // a hook that gives a better warning clears this
  bool is_generic;
  const char *foreign_fault; // why it is not the op of the record, though it has that name
  bool is_broken;            // it has an error, but one that reading could go on after
  Arena *scratch;
  size_t named_results;
  Vec(Operand) operands;
  TypeList results;
  Vec(NamedAttr) attrs;
  Vec(Block *) successors;
  Vec(Region *) regions;
  bool has_signature;   // of an opaque op: parentheses follow the name that it seems to define
  Arguments introduced; // of an opaque op: the names that it seems to define for its regions
};

// Reads ops to the end of the tokens, into the builder's block.
void read_operations(Reader *self);
// Reads one, in the scope that has been entered.
void read_operation(Reader *self);
// Reads `#name = ...` or `!name = ...`.
Alias read_alias_definition(Reader *self);

// A copy to look ahead with. What it reads leaves no error or mention. End it with the next.
Reader reader_start_trial(const Reader *self);
void reader_end_trial(Reader *trial);

// The record for a name as it stands here, or NULL.
const OpInfo *reader_find_op(const Reader *self, Str name);

// Tokens
const Token *reader_peek(const Reader *self, size_t ahead);
Str reader_text(const Reader *self);
Range reader_advance(Reader *self);
size_t reader_previous_end(const Reader *self);
bool reader_at(const Reader *self, int kind);
bool reader_at_word(const Reader *self, const char *word);
bool reader_at_line_start(const Reader *self);
// Of the line that holds the offset.
size_t reader_indentation_at(const Reader *self, size_t offset);
// Whether results, an `=` and the name of an op come next.
bool reader_at_operation(const Reader *self);
bool reader_at_block_label(const Reader *self);
// Whether an op may end here: its line does, or what comes next cannot be a part of it.
bool reader_at_operation_end(const Reader *self);
bool reader_accept(Reader *self, int kind);
bool reader_accept_word(Reader *self, const char *word);
void reader_expect(Reader *self, int kind);
// `->` may stand for `to`.
void reader_expect_word(Reader *self, const char *word);
// For `while (reader_list_continues(...))`: takes the comma before each entry, or the `close`.
bool reader_list_continues(Reader *self, size_t entries, int close);
// False past the limit on nesting.
bool reader_check_depth(Reader *self, size_t depth);
// Counts a level of a type or attribute, likewise. The caller lowers `depth` again in any case.
bool reader_enter(Reader *self);

// Leaves the op, whose form its record does not cover, to be read again as an opaque one. None of
// its regions may have been read.
void reader_give_up(Reader *self);

// The same where that is still possible, for a part whose syntax is C++. Else it is an error.
void reader_give_up_on_syntax(Reader *self);

void reader_note_trouble(Reader *self, size_t offset);

// Errors. The first three set `failed`.
Diagnostic *reader_fail(Reader *self, DiagnosticCode code, Range range, const char *format, ...)
    PRINTF_LIKE(4, 5);
void reader_expected(Reader *self, const char *format, ...) PRINTF_LIKE(2, 3);
// Explains the character at the start of the range, which MLIR has no use for.
void reader_fail_at_stray(Reader *self, Range range);
Diagnostic *reader_report(Reader *self, DiagnosticCode code, Range range, const char *format, ...)
    PRINTF_LIKE(4, 5);
void reader_warn_old(Reader *self, Range range, const char *today);
// Around an old spelling that may hold others, so that there is one warning and one fix for all of
// it. `start` is where it began.
void reader_enter_old(Reader *self);
void reader_leave_old(Reader *self, size_t start, const char *today);

// Types
const Type *read_type(Reader *self);
bool reader_at_type(const Reader *self);
// `(T, U)`, `()` or `T`.
Types read_result_types(Reader *self);

// For the `read` hooks of the records of types.
typedef const Type *TypeReader(Reader *self);
// After the opening bracket. The list may end with `...` unless `is_variadic` is NULL.
Types read_type_list(Reader *self, int close, TypeReader *read_one, bool *is_variadic);
// `2 x 3 x T`, into the description. Its `dims` become those of `shape`.
void read_dimensions_and_element(Reader *self, Type *type, Shape *shape, TypeReader *read_element);
// For `!dialect<mnemonic ...>` and `#dialect<...>`, after the name: the full name that this stands
// for. Empty if no word in a bracket comes next.
Str reader_peek_mnemonic(const Reader *self, Str dialect);
// What follows the name of a dialect's type, whether that has a record or not.
const Type *read_dialect_type(Reader *self, Str full_name, Range name);
const Type *read_opaque_type(Reader *self, Str full_name);
// The type that has been described, within the limits. Unknown after an error.
const Type *reader_finish_type(Reader *self, Type description, size_t start);

// Attributes
const Attr *read_attr(Reader *self);
// One whose type is known, and so is not written.
const Attr *read_attr_of_type(Reader *self, const Type *type);
// As a format shows an attribute of this record.
const Attr *read_short_attr(Reader *self, const AttrInfo *info);
bool reader_at_short_attr(const Reader *self, const AttrInfo *info);
// `<{...}>`, after its `<`, for a loaded op. What the record does not have is left out.
void read_loaded_properties(Reader *self, Draft *draft);
// An optional dictionary.
void read_attrs(Reader *self, Draft *draft);
int64_t read_integer(Reader *self);
// `[1, 2]`. With a draft, an entry may be a value: it becomes an operand, and DYNAMIC in the list.
const Attr *read_integers(Reader *self, unsigned width, Draft *draft);
const Attr *read_string(Reader *self);
// `@name`: a use as ATTR_SYMBOL, or a definition as ATTR_STRING.
const Attr *read_symbol(Reader *self, AttrKind kind);
// These two take the type if it is known, and else read it after a `:`.
const Attr *read_dense(Reader *self, const Type *type);
// Any value for a shaped type: dense, sparse, a resource or an alias.
const Attr *read_elements(Reader *self, const Type *type);
// Copies tokens up to the bracket that closes the next one, with single spaces between them. For a
// location, `has_alias` learns whether one was left as it is.
const char *read_bracketed(Reader *self, int open, int close, bool *has_alias);
// The text of `<...>`, with any aliases in it spelled out.
const char *read_angled(Reader *self);
// The `loc(...)` that may come next, with its aliases spelled out. NULL if that would be very long.
const char *read_location(Reader *self);
bool reader_at_alias(const Reader *self);
// What the alias that comes next stands for; NULL, and nothing read, for a dialect's own name.
const Attr *read_alias_use(Reader *self);

// Affine maps
// What follows `affine_map` or `affine_set`.
const AffineMap *read_affine_map(Reader *reader, bool is_set);
// Expressions over values, `%i + symbol(%n)`, up to `close`. The values become operands.
const AffineMap *read_affine_operands(Reader *reader, Draft *draft, int close);
// The same up to a `)`, where an entry may also be `word(a, b)`. `sizes` gets each entry's count.
const AffineMap *read_affine_groups(Reader *reader, Draft *draft, const char *word,
                                    const Attr **sizes);

// Values
void read_operand(Reader *self, Draft *draft);
size_t read_operands(Reader *self, Draft *draft);
// The same between brackets.
size_t read_enclosed_operands(Reader *self, Draft *draft, int open, int close);
// `%a, %b : T, U`, or nothing.
size_t read_typed_operands(Reader *self, Draft *draft);
void read_operand_types(Reader *self, Draft *draft, size_t first);
// `(T, U) -> V`
void read_signature(Reader *self, Draft *draft);
// The same as a type, for this many operands; any number for SIZE_MAX.
const Type *read_signature_for(Reader *self, size_t inputs);
// Adds a name to a list in the draft's scratch space.
void read_argument_name(Reader *self, Draft *draft, Arguments *arguments, const Type *type);
void read_label(Reader *self, Draft *draft);

// `arguments` are those of the entry block, when the op's own syntax names them.
Region *read_region(Reader *self, Draft *draft, Arguments arguments);
// The same, adding the record's terminator where the text leaves it out.
void read_terminated_region(Reader *self, Draft *draft, Arguments arguments);

void draft_add_operand(Draft *self, Value *value, Range range);
// Checks the type that the text gives an operand.
void draft_type_operand(Reader *reader, Draft *self, size_t index, const Type *type);
void draft_add_result(Draft *self, const Type *type);
void draft_add_results(Draft *self, Types types);
Region *draft_add_region(Reader *reader, Draft *self);
const Attr *draft_attr(const Draft *self, const char *name);
void draft_set(Draft *self, const char *name, const Attr *value);
// Removes the attributes that have their record's default value.
void draft_drop_defaults(Draft *draft);
void draft_set_sizes(Reader *reader, Draft *self, const char *name, size_t count,
                     const size_t *sizes);
// Those of its operands.
void draft_set_segments(Reader *reader, Draft *self, size_t count, const size_t *sizes);
