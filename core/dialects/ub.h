// The ub dialect: undefined behaviour.
#pragma once

#include "dialects/dialect.h"

#define UB_OPS(X) X(UB_POISON) X(UB_UNREACHABLE)

UB_OPS(DECLARE_OP)
