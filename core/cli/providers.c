#include "cli/providers.h"

#include "cli/own_stages.h"
#include "driver/log_stages.h"
#include "driver/stages.h"
#include "driver/tool_search.h"
#include "driver/tool_stages.h"
#include "platform/folder.h"

// A part keeps its line numbers. Toy goes as our IR of it, with locations that lead back.
static bool prepare_input(const Options *options, const Input *input, Text *out) {
  const Unit *unit = input->unit;
  const Source *source = unit_source(unit);
  if (unit->document->language == LANGUAGE_MLIR) {
    Range range = options->part ? document_section_range(unit->document, options->part - 1)
                                : range_new(0, source->text.count);
    if (options->part > 1) // without its `// -----`, at which the tool might split again
      range.start = (uint32_t)line_end_after(source_str(source), range.start);
    text_add_repeated(out, '\n', source_line_of(source, range.start));
    text_add_str(out, str_range(source_str(source), range));
    return source->text.count <= LIMIT_SOURCE_BYTES ||
           complain("'%s' is past the limit of %d MiB", input->name, LIMIT_SOURCE_BYTES >> 20);
  }
  Stages stages = stages_start(unit, 0, (Pipeline){.settings = &options->pass_settings});
  bool is_valid = !stages.error;
  if (is_valid)
    stages_print(&stages, out,
                 (PrintOptions){.generic = true, .source = source, .path = "<stdin>"});
  else
    input_report(input, &unit->diagnostics, PHASE_NAMES);
  stages_free(&stages);
  return is_valid;
}

// Its path is NULL after a message.
static Tool find_tool(const Options *options, Arena *arena, const char *name, const char *beside) {
  Tool tool = {name, tool_find(arena, name, beside), .seconds = options->timeout};
  if (!tool.path)
    complain("cannot find the program '%s'%s", name,
             strchr(name, '/')
                 ? ""
                 : " in a build folder or on PATH; build it, or give its path with --tool");
  return tool;
}

// What --tool and --run-line ask for together. It has no program after a message.
static RunTool choose_program(const Options *options, const Input *input, Arena *arena) {
  RunTool self = {0};
  if (options->run_line) {
    RunLine line = run_line_find(arena, source_str(unit_source(input->unit)),
                                 (RunPaths){.file = folder_absolute_path(arena, input->name)},
                                 options->run_line);
    self = run_line_tool(arena, &line);
  } else {
    arena_push(arena, &self.commands, (Words){0});
  }
  if (self.refusal) {
    complain("cannot use RUN line %zu: %s", options->run_line, self.refusal);
    return (RunTool){0};
  }
  self.is_toyc &= !options->tool;
  if (self.is_toyc && options->tool_flags.count) {
    complain("RUN line %zu names toyc, so '%s' cannot be added to it", options->run_line,
             options->tool_flags.items[0]);
    return (RunTool){0};
  }
  self.program = options->tool ? options->tool : self.program;
  for (size_t i = 0; !self.is_toyc && i < options->tool_flags.count; i++)
    arena_push(arena, vec_last(&self.commands), options->tool_flags.items[i]);
  return self;
}

bool check_with_tool(const Options *options, const Input *input, Diagnostics *out) {
  RunTool line = choose_program(options, input, &out->arena);
  if (line.is_toyc)
    diagnostics_append(out, &input->unit->diagnostics, 0);
  if (line.is_toyc || !line.program)
    return line.is_toyc;
  Text text = {0};
  Tool tool = find_tool(options, &out->arena, line.program, input->name);
  bool is_ready = tool.path && prepare_input(options, input, &text);
  const char *error = is_ready ? tool_check(&tool, line.commands.items[0], text_str(&text),
                                            unit_source(input->unit), out)
                               : NULL;
  text_free(&text);
  return is_ready && (!error || complain("%s", error));
}

Catalog catalog_of_tool(const Options *options, Arena *arena) {
  Tool tool =
      find_tool(options, arena, options->tool, input_name(options, options->files.items[0]));
  ToolRun help = tool.path ? tool_run_for_help(&tool, arena, "--help") : (ToolRun){0};
  Catalog catalog = catalog_of_help(arena, text_str(&help.output));
  if (tool.path && !catalog.count)
    complain("%s lists no passes%s%s", tool.name, help.error ? ": " : "",
             help.error ? help.error : "");
  tool_run_free(&help);
  return catalog;
}

// Of a RUN line that names toyc, the flags that choose passes. It takes over the input.
static bool provide_from_toyc_line(const Options *options, Input input, Words arguments,
                                   StageSink *sink) {
  Vec(const char *) words = {0};
  vec_push(&words, "toyc");
  VEC_EACH (word, &arguments)
    vec_push(&words, *word);
  vec_push(&words, NULL);
  Options theirs, ours = *options;
  bool is_right = options_parse(&theirs, (int)words.count - 1, (char **)words.items) &&
                  (!options_name_tool(&theirs) || complain("that RUN line names another in turn"));
  ours.passes = theirs.passes;
  ours.pipeline = theirs.pipeline;
  ours.optimize = ours.pass_settings.optimize = theirs.optimize;
  if (is_right)
    provide_own_stages(&ours, input, sink);
  else
    input_close(&input);
  options_free(&theirs);
  vec_free(&words);
  return is_right;
}

// It takes over the input.
static bool provide_from_program(const Options *options, Input input, Arena *arena,
                                 StageSink *sink) {
  RunTool line = choose_program(options, &input, arena);
  if (line.is_toyc)
    return provide_from_toyc_line(options, input, line.commands.items[0], sink);
  Text text = {0};
  Tool tool = line.program ? find_tool(options, arena, line.program, input.name) : (Tool){0};
  bool succeeded = tool.path && prepare_input(options, &input, &text);
  if (succeeded)
    tool_provide_stages(&tool, line.commands, text_str(&text), unit_source(input.unit), sink);
  text_free(&text);
  input_close(&input);
  return succeeded;
}

static bool provide_from_file(const Options *options, bool may_be_log, Arena *arena,
                              StageSink *sink) {
  const char *path = options->files.items[0];
  Text text = {0};
  Input input;
  bool succeeded =
      input_read(options, path, may_be_log ? LIMIT_LOG_BYTES : LIMIT_SOURCE_BYTES, &text);
  if (succeeded && may_be_log && log_has_dumps(text_str(&text))) {
    const char *error = log_provide_stages(arena, path, text_str(&text), sink);
    succeeded = !error || complain("%s", error);
  } else if (succeeded) {
    text_truncate(&text, MIN(text.count, LIMIT_SOURCE_BYTES + 1));
    succeeded = input_analyse(&input, options, input_name(options, path), text_str(&text));
    if (succeeded && options_name_tool(options))
      succeeded = provide_from_program(options, input, arena, sink);
    else if (succeeded)
      provide_own_stages(options, input, sink);
  }
  text_free(&text);
  return succeeded;
}

bool provide_stages(const Options *options, StageSink *sink) {
  Arena arena = {0};
  bool may_be_log =
      !options_name_tool(options) && !options->pipeline && !options->passes.count && !options->part;
  Folder *folder = may_be_log ? folder_open(options->files.items[0]) : NULL;
  bool succeeded;
  if (folder) {
    folder_close(folder);
    const char *error = log_folder_provide_stages(&arena, options->files.items[0], sink);
    succeeded = !error || complain("%s", error);
  } else {
    succeeded = provide_from_file(options, may_be_log, &arena, sink);
  }
  arena_free(&arena);
  return succeeded;
}

typedef struct {
  StageSink sink;
  Text *last;
  bool has_failed;
} Keeper;

StageNeed need_mlir_text(const StageSink *sink, const char *name) {
  (void)sink;
  return str_is_one_of(str_from(name), "llvm-ir assembly") ? NEEDS_NAME : NEEDS_TEXT;
}

static bool keep(StageSink *sink, const Stage *stage) {
  Keeper *self = (Keeper *)sink;
  self->has_failed = stage->error;
  if (stage->error)
    return complain("%s failed: %s", stage->name, stage->error);
  for (size_t i = 0; !stage->is_own && i < stage->warnings.count; i++)
    warn("%s: %s", stage->name, stage->warnings.items[i]);
  if (need_mlir_text(sink, stage->name) == NEEDS_TEXT)
    text_replace(self->last, range_new(0, self->last->count), stage->text);
  return true;
}

bool provide_last_stage(const Options *options, Text *out) {
  Keeper keeper = {{need_mlir_text, keep}, .last = out};
  return provide_stages(options, &keeper.sink) && !keeper.has_failed;
}
