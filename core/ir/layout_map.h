// The strides that an affine map stands for as the layout of a memref.
#pragma once

#include "ir/affine.h"
#include "ir/type.h"

// False for a map that has none, such as one of tiles. A symbol gives DYNAMIC.
bool layout_of_map(const AffineMap *map, Shape shape, Layout *layout);
