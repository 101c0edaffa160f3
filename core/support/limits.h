// The documented limits. Past each comes an error that names it.
#pragma once

enum {
  LIMIT_SOURCE_BYTES = 16 << 20,
  LIMIT_MESSAGE_BYTES = 64 << 20,
  LIMIT_STAGE_BYTES = 64 << 20,
  LIMIT_LOG_BYTES = 512 << 20,
  LIMIT_NPY_BYTES = 1 << 30,
  LIMIT_TABLEGEN_BYTES = 256 << 20,
  LIMIT_TABLEGEN_SECONDS = 30,
  LIMIT_NESTING = 256,
  LIMIT_REPEAT_NESTING = 64,
  LIMIT_RANK = 16,
  LIMIT_INTEGER_BITS = (1 << 24) - 1,
  LIMIT_OPERATIONS = 1000000,
  LIMIT_INSTANCES = 100000,
  LIMIT_DIAGNOSTICS = 200,
  // Aliases and nested structs can double a type at each level, so its spelled-out size is bounded.
  LIMIT_TYPE_BYTES = 1 << 20,
};

#define LIMIT_ELEMENTS (INT64_C(1) << 31)
