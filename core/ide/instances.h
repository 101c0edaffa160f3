// Which instances of a function the editor shows.
#pragma once

#include "ide/place.h"

typedef Vec(const Instance *) Instances;

// The function that a value lives in, or NULL.
const Op *value_function(const Value *value);
// The instances whose shapes are all known; failing that, the one for the declared types.
Instances instances_of(const Unit *unit, Arena *arena, const Op *function);
// The user's choice among them, or else the first. NULL where there is nothing to infer.
const Instance *instance_followed(const Unit *unit, const Op *function);
// A value's type in the instance that is followed.
const Type *followed_type(const Unit *unit, const Value *value);
// `<2, 3>`
const char *shape_label(Arena *arena, const Type *type);
// `flip(<2, 3>)`
const char *instance_label(Arena *arena, const Instance *instance);
