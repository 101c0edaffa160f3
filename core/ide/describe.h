// Words for the things that hover, completion and signature help show.
#pragma once

#include "front/toy/build.h"
#include "ide/place.h"

// The comment lines directly above a definition that starts its line, without their marks; or NULL.
const char *describe_comment_above(Place definition, Arena *arena);

// `def apply(Layer l, x<2, 3>)` or `@square(%m: f32) -> f32`, for the definition of a function.
Signature describe_function(Place definition, Arena *arena);
Signature describe_builtin(const ToyBuiltin *builtin, Arena *arena);
// A line for each operand, attribute and result of a loaded op, with what it must be.
const char *describe_fields(const OpInfo *op, Arena *arena);

// The loaded op on whose line the offset lies, after its name, and how many values stand between.
typedef struct {
  const OpInfo *info; // NULL if there is none
  size_t operands;
} TypedOp;

TypedOp op_being_typed(const Unit *unit, size_t offset);

// `struct Layer { var w; var b; }`
const char *describe_struct(const Item *item, Arena *arena);

// Rows of aligned numbers; a large value is cut short with dots.
const char *describe_matrix(const Attr *value, Arena *arena);
// `[[1, 2], [3, 4]]`, cut short likewise.
const char *describe_in_one_line(const Attr *value, Arena *arena);
