// How much work a piece of IR is.
#pragma once

#include "ir/op.h"

#define UNKNOWN_WORK INT64_MAX

// How often a loop runs its body: 1 for any other op, or UNKNOWN_WORK.
int64_t op_repetitions(const Op *op);
// Roughly how many operations running the op takes, without what it calls; or UNKNOWN_WORK.
int64_t op_work(const Op *op);
// These two saturate at UNKNOWN_WORK.
int64_t work_add(int64_t a, int64_t b);
int64_t work_multiply(int64_t a, int64_t b);
