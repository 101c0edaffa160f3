// Whose passes a pass view shows, and on which part of the file.
#pragma once

#include "driver/run_line.h"
#include "jobs/consent.h"
#include "request.h"

typedef struct {
  Words flags;          // for toyc
  const char *tool;     // its path; NULL for our own passes
  ConsentList consents; // without which toyc must not start
} PassChoice;

// From `pipeline`, which may be NULL, and the request's `tool`, `runLine` and `part`. A pipeline of
// flags may say those three too. It fails the request if they cannot be used.
PassChoice pass_choice_read(Request *request, const Json *view, const char *pipeline);

// What the user is asked about: the path, and those arguments that make it load other code.
const char *command_for_consent(Arena *arena, const char *path, CommandLines arguments);
// The program's path, or NULL when it has failed the request.
const char *find_program_to_start(Request *request, const char *name);
