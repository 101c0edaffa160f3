// Whose passes a pass view shows, and on which part of the file.
#pragma once

#include "driver/run_line.h"
#include "jobs/consent.h"
#include "request.h"

typedef struct {
  Words flags;            // for toyc
  const char *path;       // what toyc is to call the file, if its folder matters
  const Consent *consent; // without which toyc must not start; NULL if none is needed
} PassChoice;

// From `pipeline`, which may be NULL, and the request's `tool`, `runLine` and `part`. A pipeline of
// flags may say those three too. It fails the request if they cannot be used.
PassChoice pass_choice_read(Request *request, const char *pipeline);
