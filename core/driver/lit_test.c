#include "driver/lit_test.h"

#include "driver/tool.h"
#include "driver/tool_messages.h"
#include "driver/tool_search.h"
#include "support/path.h"

// Any other, such as a shell or `sed`, could be made to do anything by its arguments.
static bool is_for_tests(const char *name) {
  static const char *const PARTS[] = {"opt", "toyc", "translate", "runner", "FileCheck"};
  for (size_t i = 0; i < COUNT_OF(PARTS); i++)
    if (strstr(name, PARTS[i]))
      return true;
  return str_is_one_of(str_from(name), "lli count grep diff");
}

const char *lit_line_refusal(Arena *arena, const RunLine *line) {
  if (line->refusal)
    return line->refusal;
  VEC_EACH (command, &line->commands) {
    const char *name = path_base_name(command->words.items[0]);
    if (!is_for_tests(name))
      return arena_printf(arena, "it has '%s', which is none of a compiler's tools", name);
    if (command->unknown_substitution.length)
      return run_command_refusal(arena, command);
  }
  return NULL;
}

// Why the command counts as failed, or NULL.
static const char *verdict(Arena *arena, const RunCommand *command, const ToolRun *run) {
  const char *name = command->words.items[0];
  if (!command->is_negated || !run->has_ended || (run->status.signal && !command->expects_crash))
    return run->error;
  if (command->expects_crash)
    return run->status.signal ? NULL : arena_printf(arena, "%s was to crash, and did not", name);
  return run->status.code ? NULL : arena_printf(arena, "%s was to fail, and did not", name);
}

// Replaces `piped` by the command's output.
static bool run_command(const LitTest *test, const RunLine *line, const RunCommand *command,
                        Text *piped, Diagnostics *out) {
  Arena *arena = &out->arena;
  const char *name = command->words.items[0];
  Tool tool = {name, strcmp(name, "toyc") ? tool_find(arena, name, test->paths.file) : test->toyc,
               test->seconds, .joins_errors = command->joins_errors};
  if (!tool.path) {
    diagnostics_add(out, CODE_TOOL_ERROR, line->range,
                    "cannot find the program '%s' in a build folder or on PATH", name);
    return false;
  }
  Words flags = {command->words.items + 1, .count = command->words.count - 1};
  ToolRun run = tool_run(&tool, arena, flags,
                         command->reads_file ? source_str(test->source) : text_str(piped));
  const char *failure = verdict(arena, command, &run);
  const char *path = command->reads_file ? "<stdin>"
                     : test->paths.copy  ? test->paths.copy
                                         : test->paths.file;
  Str errors = text_str(tool.joins_errors ? &run.output : &run.errors);
  if (failure && (command->is_negated || !tool_messages_read(out, errors, path, test->source)))
    diagnostics_add(out, CODE_TOOL_ERROR, line->range, "%s%s%s",
                    str_starts_with(str_from(failure), name) ? "" : name,
                    str_starts_with(str_from(failure), name) ? "" : " failed: ", failure);
  text_replace(piped, range_new(0, piped->count), text_str(&run.output));
  tool_run_free(&run);
  return !failure;
}

bool lit_line_run(const LitTest *test, const RunLine *line, Diagnostics *out) {
  const char *refusal = lit_line_refusal(&out->arena, line);
  if (refusal)
    diagnostics_add(out, CODE_TOOL_ERROR, line->range, "cannot run this line: %s", refusal);
  Text piped = {0};
  bool passes = !refusal;
  for (size_t i = 0; passes && i < line->commands.count; i++)
    passes = run_command(test, line, &line->commands.items[i], &piped, out);
  text_free(&piped);
  return passes;
}
