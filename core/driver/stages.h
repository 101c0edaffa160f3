// Takes a file through a pipeline, a pass at a time. Stage 0 is the IR of the text itself.
#pragma once

#include "driver/unit.h"
#include "ir/text/printer.h"
#include "passes/explainer.h"
#include "passes/pipeline.h"

#define ALL_SECTIONS SIZE_MAX

typedef struct {
  const Unit *unit;
  Range range; // of the source that it covers
  Pipeline pipeline;
  Module *module;       // NULL if the first stage failed
  bool is_split;        // each section is a module inside that one
  Explainer *explainer; // that listens to each pass, or NULL

  // Of the stage at hand.
  const char *name;
  PassCall call; // its pass is NULL at stage 0
  int64_t microseconds;
  const Diagnostic *error; // if set, this stage is the last, and has no IR
  Diagnostics diagnostics; // that passes have reported
} Stages;

// The unit must be updated, and stay as it is meanwhile.
Stages stages_start(const Unit *unit, size_t section, Pipeline pipeline);
// False when there is no further stage.
bool stages_advance(Stages *self);
void stages_print(const Stages *self, Text *out, PrintOptions options);
size_t stages_operation_count(const Stages *self);
void stages_free(Stages *self);

// The first error within the range that spoils a phase up to the given one, or NULL.
const Diagnostic *unit_first_error(const Unit *unit, Range range, Phase last_phase);
