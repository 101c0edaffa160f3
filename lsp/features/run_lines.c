// The RUN lines of a lit test, each with a command that shows its passes.
#include "driver/run_line.h"
#include "methods.h"

enum { MOST_LINES = 32 };

RunLineCommands run_line_commands(Request *request) {
  RunLineCommands found = {0};
  Arena *arena = &request->arena;
  Str text = source_str(unit_source(request->unit));
  for (size_t number = 1; number <= MOST_LINES && str_find(text, "RUN:") < text.length; number++) {
    RunTool line = run_line_tool(arena, text, number, "file");
    if (!range_length(line.range))
      break;
    if (line.refusal)
      continue;
    Json *command =
        json_from_command(request->file, "Show passes of this RUN line", "toy.showPipeline",
                          arena_printf(arena, "--run-line=%zu", number), NULL);
    arena_push(arena, &found, (RunLineCommand){line.range, command});
  }
  return found;
}
