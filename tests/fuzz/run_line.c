// libFuzzer target: `RUN` lines. They are read and judged, and never run.
#include "driver/lit_test.h"
#include "mutator.h"

static const RunPaths RUN_PATHS = {.file = "/a b/it's.mlir"};

static const char *quote_commands(Arena *arena, const RunLine *line) {
  Text text = {0};
  VEC_EACH (command, &line->commands) {
    text_add(&text, text.count ? "| " : "");
    text_add(&text, command->expects_crash ? "not --crash " : command->is_negated ? "not " : "");
    VEC_EACH (word, &command->words) {
      text_add_char(&text, '\'');
      for (const char *at = *word; *at; at++)
        text_add_str(&text, *at == '\''  ? str_from("'\\''")
                            : *at == '%' ? str_from("%%")
                                         : (Str){at, 1});
      text_add(&text, "' ");
    }
    text_add(&text, command->reads_file ? "< %s " : "");
    text_add(&text, command->joins_errors ? "2>&1 " : "");
  }
  return text_finish(&text, arena);
}

// With every word in quotes, a line reads back the same.
static void check_run_line(Arena *arena, const RunLine *line) {
  RunTool tool = run_line_tool(arena, line);
  const char *refusal = lit_line_refusal(arena, line);
  CHECK(tool.refusal || tool.commands.count);
  if (line->refusal) {
    CHECK(tool.refusal && refusal);
    return;
  }
  CHECK(line->commands.count > 0);
  const char *quoted = quote_commands(arena, line);
  RunLine again = run_line_of_text(arena, str_from(quoted), RUN_PATHS);
  CHECK_TEXT(again.refusal ? again.refusal : quote_commands(arena, &again), quoted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str text = {(const char *)data, size};
  Arena arena = {0};
  RunLines lines = run_lines_read(&arena, text, RUN_PATHS, SIZE_MAX);
  size_t previous_end = 0;
  VEC_EACH (line, &lines) {
    CHECK(previous_end <= line->range.start && line->range.start == line->extent.start &&
          line->range.start < line->range.end && line->range.end <= line->extent.end &&
          line->extent.end <= size);
    previous_end = line->extent.end;
    check_run_line(&arena, line);
  }
  if (lines.count)
    CHECK(run_line_find(&arena, text, RUN_PATHS, 1).extent.end == lines.items[0].extent.end);
  RunLine whole = run_line_of_text(&arena, text, RUN_PATHS);
  check_run_line(&arena, &whole);
  arena_free(&arena);
  if (failed_checks)
    abort();
  return 0;
}
