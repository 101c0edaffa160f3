#pragma once

#include "ir/builder.h"

// Computes a map's results with arith ops. `inputs` are its dimensions and then its symbols.
Values expand_affine_map(Builder *builder, const AffineMap *map, Values inputs);
