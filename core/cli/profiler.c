#include "cli/profiler.h"

#include "platform/clock.h"
#include "platform/machine.h"
#include "support/unicode.h"

#include <stdio.h>

enum { LONGEST_EXCERPT = 60 };

void profiler_start(Profiler *self) {
  *self = (Profiler){.thread = machine_thread()};
  vec_push(&self->profile.sites, (Site){.flops = -1});
}

// What other threads do falls within the time of the loop that started them.
int64_t profiler_switch(Profiler *self, int64_t site, int64_t runs) {
  if (machine_thread() != self->thread)
    return 0;
  int64_t now = clock_nanoseconds();
  size_t left = self->site;
  self->profile.sites.items[left].nanoseconds += self->since ? now - self->since : 0;
  self->profile.sites.items[site].runs += runs;
  self->site = (size_t)site;
  self->since = now;
  return (int64_t)left;
}

typedef struct {
  double nanoseconds, flops;
  bool has_run, lacks_flops;
} LineTotal;

static void print_total(const char *line, LineTotal total, double all, Str text) {
  fprintf(stderr, "%6s %10.3f ms %5.1f%% ", line, total.nanoseconds / 1e6,
          100 * total.nanoseconds / MAX(all, 1));
  if (total.flops > 0 && !total.lacks_flops)
    fprintf(stderr, "%8.2f", total.flops / MAX(total.nanoseconds, 1));
  else
    fprintf(stderr, "%8s", "-");
  size_t end = unicode_prefix(text, LONGEST_EXCERPT).length;
  fprintf(stderr, "  %.*s%s\n", (int)end, text.data, end < text.length ? "..." : "");
}

void profiler_report(const Profiler *self, const Source *source) {
  Arena arena = {0};
  LineTotal *lines = ARENA_ARRAY(&arena, LineTotal, source->line_starts.count), rest = {0};
  double all = 0;
  VEC_EACH (site, &self->profile.sites) {
    LineTotal *total =
        range_length(site->range) ? &lines[source_line_of(source, site->range.start)] : &rest;
    total->nanoseconds += (double)site->nanoseconds;
    total->flops += (double)site->flops * (double)site->runs;
    total->has_run |= site->runs > 0;
    total->lacks_flops |= site->runs && site->flops < 0;
    all += (double)site->nanoseconds;
  }
  fputs(PROFILE_HEADING "\n", stderr);
  for (size_t i = 0; i < source->line_starts.count; i++)
    if (lines[i].has_run)
      print_total(arena_printf(&arena, "%zu", i + 1), lines[i], all,
                  str_trim(source_line_text(source, i)));
  print_total(
      "-", rest, all,
      str_from(self->since ? "(between those)" : "(no loop, product or call was left to time)"));
  arena_free(&arena);
}

void profiler_free(Profiler *self) {
  vec_free(&self->profile.sites);
}
