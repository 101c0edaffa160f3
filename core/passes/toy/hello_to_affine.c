#include "dialects/hello.h"
#include "passes/buffers/buffers.h"

static const Pattern PATTERNS[] = {
    {"lower-constant-to-stores", &HELLO_CONSTANT, lower_constant_to_stores, NULL},
    {0},
};

static bool lower_hello(PassRun *run) {
  return bufferize(run, "hello", PATTERNS);
}

const Pass HELLO_TO_AFFINE = {
    .name = "hello-to-affine",
    .summary = "Lowers `hello.constant` to a buffer and affine stores. `hello.print` stays, on the "
               "buffer.",
    .run = lower_hello,
};
