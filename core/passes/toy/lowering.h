// What the lowerings of Toy's tensor ops share.
#pragma once

#include "ir/conversion.h"
#include "passes/pass.h"

// The first pattern of each. Those after it rely on this: all shapes are known, and they agree.
bool reject_bad_shapes(Conversion *conversion, Op *op);
// A generic function has no code of its own: it exists only where it was inlined.
bool function_is_generic(const Op *function);
bool drop_generic_functions(PassRun *run);
// Whether toy-to-linalg is the only way down for it.
bool toy_lowers_to_linalg(const Op *op);
// The pattern for `toy.input` and `toy.output`, on buffers.
bool lower_exchange(Conversion *conversion, Op *op);
