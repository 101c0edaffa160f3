// The numbers of a `toy.grad`. Whatever is evaluated from a watched value is noted as an op with
// known shapes, so that the ops' own derivatives can be built on it, and evaluated in their turn.
#pragma once

#include "ir/builder.h"

// It needs only the builder's context and arena to start with.
typedef struct {
  Builder builder;
  Map values, numbers; // from a dense attribute to the value that has it, and back
} Tape;

void tape_free(Tape *self);
// After an op has been evaluated. Equal numbers of different origin must be different attributes.
void tape_note(Tape *self, const Evaluation *evaluation, const Attr *result);
// NULL if it is not known. `evaluate` may refuse an op.
const Attr *tape_gradient(Tape *self, const Attr *scalar, const Attr *variable,
                          const Attr *(*evaluate)(void *data, const Evaluation *evaluation),
                          void *data);
