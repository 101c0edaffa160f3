// The numbers of a constant or a global.
#pragma once

#include "interpret/machine.h"

typedef struct {
  const Attr *attr;
  const Type *type; // of each; NULL after an error
  int64_t count;
} Elements;

Elements elements_of(Machine *machine, const Attr *attr, const Type *type);
Number elements_at(Elements self, size_t index);
// Gives a global its memory, with the numbers of its attribute or else zeros.
void global_place(Machine *machine, const Op *global);
