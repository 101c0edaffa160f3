// A stage is text and origins. Our passes, another program and a saved log each provide them.
#pragma once

#include "ir/text/printer.h"
#include "passes/explainer.h"

typedef Vec(Remark) Remarks;

typedef struct {
  const char *name, *language;
  const char *spelling; // the pass with its options; NULL for a stage that no pass made
  const char *error;    // if set, there is no text; it may start with `line:column: `
  int64_t microseconds;
  size_t operations;
  Str text;
  Origins origins;
  Words warnings;
  bool is_own; // made by our passes

  // Of one that our pass made.
  size_t steps, refusals;
  Remarks remarks; // those that were asked for
  Str before_step; // if the text is that after one step
} Stage;

typedef enum { NEEDS_NAME, NEEDS_TEXT, NEEDS_ORIGINS } StageNeed;

// Who is given the stages, in order. Make it the first member of a struct that has the rest.
typedef struct StageSink {
  // How much it needs of the next one, which saves the provider work.
  StageNeed (*need)(const struct StageSink *self, const char *name);
  // The stage is only lent. False when it wants no more.
  bool (*take)(struct StageSink *self, const Stage *stage);
} StageSink;
