// Words for the things that hover, completion and signature help show.
#pragma once

#include "front/toy/build.h"
#include "ide/place.h"

// The comment lines directly above a definition that starts its line, without their marks; or NULL.
const char *describe_comment_above(Place definition, Arena *arena);

// `def apply(Layer l, x<2, 3>)` or `@square(%m: f32) -> f32`, for the definition of a function.
Signature describe_function(Place definition, Arena *arena);
Signature describe_builtin(const ToyBuiltin *builtin, Arena *arena);
// `struct Layer { var w; var b; }`
const char *describe_struct(const Item *item, Arena *arena);

// Rows of aligned numbers; a large value is cut short with dots.
const char *describe_matrix(const Attr *value, Arena *arena);
// `[[1, 2], [3, 4]]`, cut short likewise.
const char *describe_in_one_line(const Attr *value, Arena *arena);
