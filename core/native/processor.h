// The processors that code can be made for.
#pragma once

#include "support/target.h"
#include "support/text.h"

typedef struct {
  const char *name; // as LLVM knows it; NULL for this machine's
  Target target;
} Processor;

Processor processor_of_host(void);
// "native" is this machine's. False for a name that is not known.
bool processor_find(const char *name, Processor *processor);
// All names, separated by spaces.
void processor_list(Text *out);
