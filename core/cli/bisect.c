// toyc bisect: runs every stage, to find the first pass that changes what the program does.
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/json.h"
#include "cli/output.h"
#include "cli/providers.h"
#include "platform/process.h"

#include <errno.h>

enum { MOST_OUTPUT = 16 << 20, SHOWN_LINES = 20, CONTEXT_LINES = 3 };

typedef struct {
  StageSink sink;
  const Options *options;
  const char *toyc;
  Arena arena;
  size_t index, runs;
  Text previous_text;
  const char *reference; // the last stage that could be run
  Text expected, report;
  size_t skipped; // since that stage
  bool has_found, has_failed;
} Bisector;

// The runner's print functions show addresses, which differ from run to run.
static void add_without_addresses(Text *out, Str text) {
  static const char MARK[] = "base@ = ";
  while (text.length) {
    size_t end = MIN(str_find(text, MARK) + strlen(MARK), text.length);
    text_add_str(out, str_slice(text, 0, end));
    text_add(out, end < text.length ? "..." : "");
    while (end < text.length && !char_is_space(text.data[end]))
      end++;
    text = str_after(text, end);
  }
}

// Each run is a process of its own, since wrong code may crash or never end; either is then part of
// its output. Returns why the stage cannot be run, or NULL.
static const char *run(Bisector *self, bool optimize, Text *output) {
  const Options *options = self->options;
  const char *arguments[] = {self->toyc,
                             "run",
                             "-x=mlir",
                             "--gathered-dialects=/dev/null", // not those of the working folder
                             optimize ? "-O2" : "-O0",
                             "-e",
                             options->pass_settings.entry,
                             "--shared-libs",
                             options->libraries ? options->libraries : "",
                             NULL};
  Child child;
  if (!child_start_program(&child, arguments, text_str(&self->previous_text), false, NULL))
    return arena_printf(&self->arena, "cannot start toyc: %s", strerror(errno));
  ChildEnd end = child_finish(&child, MOST_OUTPUT, options->timeout);
  Str errors = text_str(&child.errors.text);
  size_t at = str_find(errors, ": error: ");
  size_t start = MIN(at + strlen(": error: "), errors.length);
  Str message = str_slice(errors, start, line_end_after(errors, start));
  // Without LLVM each run has checks, and a fault that they find is part of the output.
  bool is_fault =
      str_ends_with(message, "[run-fault]") && !str_starts_with(message, "the interpreter");
  bool is_refused = at < errors.length && !is_fault &&
                    str_starts_with(str_after(errors, line_start_before(errors, at)), "<stdin>");
  if (end == CHILD_ENDED) // how much a stopped one has printed is chance
    add_without_addresses(output, text_str(&child.output.text));
  if (end != CHILD_ENDED)
    text_add(output, end == CHILD_WAS_LATE ? "[did not end]\n" : "[printed without end]\n");
  else if (child.status.code)
    text_printf(output, "[failed%s%.*s]\n", message.length ? ": " : "", STR_ARG(message));
  const char *refusal = is_refused ? arena_string(&self->arena, message) : NULL;
  child_free(&child);
  return refusal;
}

static void show(Text *report, Str output, size_t start) {
  text_add(report, start ? "  ...\n" : !output.length ? "  [nothing]\n" : "");
  for (size_t count = 0; start < output.length && count < SHOWN_LINES; count++) {
    size_t end = line_end_after(output, start);
    text_printf(report, "  %.*s\n", STR_ARG(str_slice(output, start, end)));
    start = end + 1;
  }
  text_add(report, start < output.length ? "  ...\n" : "");
}

// Long outputs are shown from just before their first difference.
static void report_difference(Bisector *self, const char *label, Str output) {
  Str expected = text_str(&self->expected);
  size_t start = 0;
  while (start < MIN(expected.length, output.length) && expected.data[start] == output.data[start])
    start++;
  start = line_start_before(expected, start);
  for (int i = 0; start && i < CONTEXT_LINES; i++)
    start = line_start_before(expected, start - 1);
  text_printf(&self->report, "The output first differs after %s.\n", label);
  if (self->skipped)
    text_printf(&self->report,
                "The cause may also be the %zu stage%s before it that did not run.\n",
                self->skipped, plural(self->skipped));
  text_printf(&self->report, "\nAfter %s:\n", self->reference);
  show(&self->report, expected, start);
  text_printf(&self->report, "\nAfter %s:\n", label);
  show(&self->report, output, start);
}

static void compare(Bisector *self, const char *label, bool optimize) {
  Text output = {0};
  const char *refusal = run(self, optimize, &output);
  if (refusal) {
    text_printf(&self->report, "Stepped over %s, which cannot be run: %s\n", label, refusal);
    self->skipped++;
  } else if (self->runs++ && !str_equal(text_str(&output), text_str(&self->expected))) {
    report_difference(self, label, text_str(&output));
    self->has_found = true;
  } else {
    text_replace(&self->expected, range_new(0, self->expected.count), text_str(&output));
    self->reference = label;
    self->skipped = 0;
  }
  text_free(&output);
}

static bool take(StageSink *sink, const Stage *stage) {
  Bisector *self = (Bisector *)sink;
  const char *label = arena_printf(&self->arena, "%s (stage %zu)",
                                   stage->spelling ? stage->spelling : stage->name, self->index++);
  if (stage->error) {
    self->has_failed = true;
    return complain("%s failed: %s", label, stage->error);
  }
  if (need_mlir_text(sink, stage->name) == NEEDS_NAME) { // LLVM's own passes come after our last
    compare(self, label, self->options->optimize);
    return false;
  }
  if (!str_equal(stage->text, text_str(&self->previous_text))) {
    text_replace(&self->previous_text, range_new(0, self->previous_text.count), stage->text);
    compare(self, label, false);
  }
  return !self->has_found;
}

static bool write_report(const Bisector *self) {
  if (!self->options->is_json)
    return output_write(self->options->output, text_str(&self->report), false);
  cJSON *answer = cJSON_CreateObject();
  json_add_text(answer, "report", text_str(&self->report));
  if (self->has_found)
    cJSON_AddNumberToObject(answer, "index", (double)self->index - 1);
  return json_write(self->options->output, answer);
}

int command_bisect(const Options *options) {
  Bisector self = {{need_mlir_text, take}, .options = options};
  self.toyc = process_own_path(&self.arena, options->invoked_as);
  bool succeeded = (self.toyc || complain("cannot find toyc's own program, to run the stages")) &&
                   provide_stages(options, &self.sink) && !self.has_failed;
  if (succeeded && !self.has_found && self.runs)
    text_printf(&self.report, "The output is the same in all %zu different stage%s that ran.\n",
                self.runs, plural(self.runs));
  if (succeeded || self.report.count)
    succeeded &= write_report(&self);
  if (succeeded && (!self.runs || (self.runs == 1 && self.index > 1 && self.skipped)))
    succeeded = complain("too few stages can be run to compare them");
  text_free(&self.previous_text);
  text_free(&self.expected);
  text_free(&self.report);
  arena_free(&self.arena);
  return succeeded && !self.has_found ? EXIT_SUCCESS : EXIT_FAILURE;
}
