#include "driver/tool.h"

#include "driver/tool_messages.h"
#include "platform/clock.h"
#include "support/limits.h"

#include <errno.h>

enum { LONGEST_ASSERTION = 400 };

static const char *describe_failure(const Tool *self, Arena *arena, const Child *child) {
  Str errors = text_str(self->joins_errors ? &child->output.text : &child->errors.text);
  if (child->status.signal) {
    size_t assertion = str_find(errors, "Assertion");
    Str cause = str_slice(errors, assertion, line_end_after(errors, assertion));
    return arena_printf(arena, "%s crashed (%s)%s%.*s", self->name,
                        process_signal_name(child->status.signal), cause.length ? ": " : "",
                        (int)MIN(cause.length, LONGEST_ASSERTION), cause.data);
  }
  const char *complaint = tool_messages_complaint(arena, errors);
  return complaint ? complaint
                   : arena_printf(arena, "%s ended with status %d, and no message", self->name,
                                  child->status.code);
}

ToolRun tool_run(const Tool *self, Arena *arena, Words flags, Str input) {
  const char **arguments = ARENA_ARRAY(arena, const char *, flags.count + 2);
  arguments[0] = self->path;
  memory_copy(arguments + 1, flags.items, flags.count * sizeof *arguments);
  Child child;
  int64_t start = clock_microseconds();
  if (!child_start_program(&child, arguments, input, self->joins_errors, self->folder))
    return (ToolRun){.error =
                         arena_printf(arena, "cannot start %s: %s", self->name, strerror(errno))};
  ChildEnd end = child_finish(&child, LIMIT_STAGE_BYTES, self->seconds);
  ToolRun run = {child.output.text, child.errors.text, .has_ended = end == CHILD_ENDED,
                 .status = child.status, .microseconds = clock_microseconds() - start};
  if (end == CHILD_WAS_LATE)
    run.error = arena_printf(arena, "%s was stopped after %lld s; --timeout sets the limit",
                             self->name, (long long)self->seconds);
  else if (end == CHILD_FLOODED)
    run.error = arena_printf(arena, "%s was stopped at the limit of %d MiB of output", self->name,
                             LIMIT_STAGE_BYTES >> 20);
  else if (child.status.code)
    run.error = describe_failure(self, arena, &child);
  child.output.text = child.errors.text = (Text){0};
  child_free(&child);
  return run;
}

ToolRun tool_run_for_help(const Tool *self, Arena *arena, const char *flag) {
  Words flags = {0};
  arena_push(arena, &flags, flag);
  return tool_run(self, arena, flags, str_from(""));
}

void tool_run_free(ToolRun *self) {
  text_free(&self->output);
  text_free(&self->errors);
}

const char *tool_check(const Tool *self, Words arguments, Str input, const Source *source,
                       Diagnostics *out) {
  ToolPlan plan = tool_plan(self, &out->arena, arguments);
  if (plan.error)
    return plan.error;
  ToolRun run = tool_run(self, &out->arena, plan.whole, input);
  bool is_explained = tool_messages_read(out, text_str(&run.errors), "<stdin>", source) &&
                      run.has_ended && !run.status.signal;
  tool_run_free(&run);
  return is_explained ? NULL : run.error;
}
