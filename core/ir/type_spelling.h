// How each kind of type is written. Elsewhere, use a type's `name`.
#pragma once

#include "ir/type.h"

// The text that a type is uniqued by. For all but an opaque type, it is the name.
void type_spell(Text *out, const Type *type);
void type_spell_strides(Text *out, const Type *type);
void type_spell_size(Text *out, int64_t size);
