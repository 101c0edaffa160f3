// The built-in functions that a program declares, such as `printMemrefF32` and `rtclock`.
#pragma once

#include "front/document.h"

typedef struct {
  Document *document;
  Module *module; // in the llvm dialect; NULL if the program needs none of it
} RunnerLibrary;

RunnerLibrary runner_library_for(const Module *program);
void runner_library_free(RunnerLibrary *self);
