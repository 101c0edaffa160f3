// How each kind of type is written. Elsewhere, use a type's `name`.
#pragma once

#include "ir/type.h"

// The text that a type is uniqued by. It is also the name, unless an opaque type keeps its own.
void type_spell(Text *out, const Type *type);
// A dialect's type or attribute: `!name.mnemonic<...>`, or `!name<mnemonic ...>` for another body.
void spell_with_dialect(Text *out, const char *name, Str body);
// The reverse: what follows the mnemonic. Its data is NULL if the spelling has another name.
Str body_after_name(Str spelling, const char *name);
void type_spell_strides(Text *out, const Type *type);
void type_spell_size(Text *out, int64_t size);
