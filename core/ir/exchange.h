// The numbers that a running program gets from `--input` files, and gives for `--save` ones.
#pragma once

#include "ir/type.h"

// (exchange, slot, address): copies an input to the program's memory, or a result from it.
#define EXCHANGE_HOOK "toyrt_exchange"

typedef struct {
  Shape shape;
  char *numbers; // f64, row by row. Those of a result are allocated once its shape is known.
  char *block;   // that they lie in, behind a file's header or room for one; its owner frees it
} Array;

typedef struct Exchange {
  Vec(Array) inputs, results;
} Exchange;

// Inputs count from 0, and results down from -1. NULL if there is no such slot.
static inline Array *exchange_array(Exchange *self, int64_t slot) {
  if (slot >= 0)
    return (uint64_t)slot < self->inputs.count ? &self->inputs.items[slot] : NULL;
  return (uint64_t)~slot < self->results.count ? &self->results.items[~slot] : NULL;
}

static inline size_t array_byte_size(const Array *self) {
  return (size_t)shape_element_count(self->shape) * sizeof(double);
}

enum { ARRAY_HEADER_ROOM = 320 };

static inline Array array_new(Shape shape) {
  Array self = {.shape = shape};
  self.block = NEW_ARRAY(char, ARRAY_HEADER_ROOM + array_byte_size(&self));
  self.numbers = self.block + ARRAY_HEADER_ROOM;
  return self;
}
