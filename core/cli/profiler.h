// Times a running program by its sites, and reports by line.
#pragma once

#include "passes/profile.h"
#include "support/source.h"

typedef struct {
  Profile profile; // the first member, since the program is given its address
  const void *thread;
  size_t site; // that the program is in
  int64_t since;
} Profiler;

void profiler_start(Profiler *self);
// PROFILE_HOOK
int64_t profiler_switch(Profiler *self, int64_t site, int64_t runs);
// To standard error.
void profiler_report(const Profiler *self, const Source *source);
void profiler_free(Profiler *self);
