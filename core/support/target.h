// What the tuning passes need to know of the processor that the code will run on.
#pragma once

#include <stdint.h>

typedef struct {
  int64_t vector_bytes, vector_registers;
  int64_t l1_bytes, l2_bytes; // of one core's data caches
  int64_t cores;              // only a hint at how finely to divide work
} Target;

// What any 64-bit processor has.
#define BASELINE_TARGET ((Target){16, 16, 32 << 10, 256 << 10, 1})
