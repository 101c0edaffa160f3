// A lit test: the commands of its RUN lines, its parts, and the tools that it could use.
#include "driver/lit_test.h"
#include "driver/tool_search.h"
#include "methods.h"
#include "support/path.h"

static size_t part_at(const Unit *unit, size_t offset) {
  const Document *document = unit->document;
  return document->items.count
             ? document->items.items[document_item_at(document, offset)]->section + 1
             : 1;
}

RunLineCommands run_line_commands(Request *request) {
  RunLineCommands found = {0};
  Arena *arena = &request->arena;
  const OpenFile *file = request->file;
  RunLines lines = open_file_run_lines(file, arena);
  for (size_t i = 0; i < lines.count; i++) {
    const RunLine *line = &lines.items[i];
    if (!run_line_tool(arena, line).refusal)
      arena_push(arena, &found,
                 (RunLineCommand){
                     line->range,
                     json_from_command(file, "Show passes of this RUN line", "toy.showPipeline",
                                       arena_printf(arena, "--run-line=%zu", i + 1), NULL)});
    if (!lit_line_refusal(arena, line))
      arena_push(arena, &found,
                 (RunLineCommand){line->range,
                                  json_from_command(file, "Run test", "toy.runTest",
                                                    arena_printf(arena, "%zu", i + 1), NULL)});
  }
  return found;
}

RunLineCommands part_commands(Request *request) {
  RunLineCommands found = {0};
  Arena *arena = &request->arena;
  RunLines lines = document_section_count(request->unit->document) > 1
                       ? open_file_run_lines(request->file, arena)
                       : (RunLines){0};
  size_t part = part_at(request->unit, request->range.start);
  for (size_t i = 0; i < lines.count; i++) {
    if (run_line_tool(arena, &lines.items[i]).refusal)
      continue;
    Json *command = json_from_command(
        request->file, arena_printf(arena, "Show passes of RUN line %zu on this part", i + 1),
        "toy.showPipeline", arena_printf(arena, "--run-line=%zu --part=%zu", i + 1, part), NULL);
    arena_push(arena, &found, (RunLineCommand){request->range, command});
  }
  return found;
}

Json *handle_part(Request *request) {
  Json *result = cJSON_CreateObject();
  json_set_integer(result, "part", (int64_t)part_at(request->unit, request->offset));
  json_set_integer(result, "count", (int64_t)document_section_count(request->unit->document));
  return result;
}

Json *handle_tools(Request *request) {
  Words paths = tool_list(&request->arena, request->file->path);
  Json *result = cJSON_CreateArray();
  VEC_EACH (path, &paths) {
    Json *entry = json_push_object(result);
    json_set_string(entry, "name", path_base_name(*path));
    json_set_string(entry, "path", *path);
  }
  return result;
}
