// Turns tensors into buffers: what toy-to-affine, hello-to-affine and one-shot-bufferize share.
//
// A buffer belongs to the block that made it, and is freed by it unless the terminator
// hands it on. So a function owns what a call gives it, but never its own arguments.
#pragma once

#include "ir/conversion.h"
#include "passes/pass.h"

// Converts the standard dialects' ops on tensors, and the ops of the dialect that has `patterns`.
bool bufferize(PassRun *run, const char *dialect, const Pattern *patterns);
extern const Pattern STANDARD_BUFFER_PATTERNS[], CROSSING_PATTERNS[];

const PassSettings *buffers_settings(const Conversion *conversion);

// A new buffer for a tensor type: a static one, one with a size for each `?`, or with the sizes of
// another buffer.
Value *buffer_new(Conversion *conversion, const Type *tensor);
Value *buffer_new_sized(Conversion *conversion, const Type *tensor, Values sizes);
Value *buffer_new_like(Conversion *conversion, const Type *tensor, Value *model);
Value *buffer_copy(Conversion *conversion, Value *buffer, const Type *tensor);
// Makes a block responsible for a buffer that it did not allocate.
void buffer_adopt(Conversion *conversion, Value *buffer);
// Lets a tensor live in a buffer of the program's, and write to it. False if it has a tensor
// already.
bool buffer_borrow(Conversion *conversion, Value *buffer);
// Says that more than one tensor now lives in the buffer, so that it is never overwritten.
void buffer_share(Conversion *conversion, Value *buffer);
// The same for a buffer that the program gets as a memref. It then lives to the end of its block.
void buffer_expose(Conversion *conversion, Value *buffer);
// A buffer that an op may write to in place of this operand: its own, if nothing else needs it.
Value *buffer_to_overwrite(Conversion *conversion, const Op *op, size_t operand, bool is_read);
// A buffer with this operand's contents, which whoever receives it must free.
Value *buffer_to_hand_on(Conversion *conversion, const Op *op, size_t operand);

// Small ones become stores, large ones a constant global, and large splats a loop.
bool lower_constant_to_stores(Conversion *conversion, Op *op);
Value *buffer_of_global(Conversion *conversion, const Attr *dense);

// Moves the builder into a nest of affine loops over a static shape, and returns their counters.
Values enter_loops(Builder *builder, const Type *shaped);
