// --explore: the stages as JSON. The language server's pass views are made of this.
#include "cli/commands.h"
#include "cli/compilation.h"
#include "cli/json.h"
#include "platform/clock.h"
#include "support/number.h"

typedef struct {
  Compilation compilation;
  const char *wanted; // a stage's name or index; NULL to list them all
  cJSON *list, *answer;
  size_t index;
  Text previous, names;
  bool is_done;
} Explorer;

typedef struct {
  const char *name, *language;
  PassCall call;
  int64_t microseconds;
  const Diagnostic *error;
  size_t operations, lines;
  Text text;
  Origins origins;
} Stage;

static bool needs_text(const Explorer *self, const char *name) {
  uint64_t index;
  return !self->wanted ||
         (number_parse_unsigned(str_from(self->wanted), &index) ? index == self->index
                                                                : strcmp(self->wanted, name) == 0);
}

static const char *describe_error(Explorer *self, const Diagnostic *error) {
  Position position =
      source_position(unit_source(self->compilation.input.unit), error->range.start);
  return arena_printf(&self->compilation.diagnostics.arena, "%zu:%zu: %s", position.line + 1,
                      position.column + 1, error->message);
}

static void add_to_list(Explorer *self, Stage *stage) {
  cJSON *entry = cJSON_CreateObject();
  cJSON_AddNumberToObject(entry, "index", (double)self->index);
  cJSON_AddStringToObject(entry, "name", stage->name);
  if (stage->call.pass) {
    Text spelling = {0};
    pass_call_spell(&spelling, stage->call);
    json_add_text(entry, "spelling", text_str(&spelling));
    text_free(&spelling);
  }
  cJSON_AddBoolToObject(entry, "changed",
                        !stage->error &&
                            !str_equal(text_str(&stage->text), text_str(&self->previous)));
  cJSON_AddNumberToObject(entry, "operations", (double)stage->operations);
  cJSON_AddNumberToObject(entry, "microseconds", (double)stage->microseconds);
  if (stage->error)
    json_add_text(entry, "error", str_from(describe_error(self, stage->error)));
  cJSON_AddItemToArray(self->list, entry);
  text_free(&self->previous);
  self->previous = stage->text;
  stage->text = (Text){0};
}

static cJSON *describe_stage(const Stage *stage) {
  cJSON *answer = cJSON_CreateObject();
  cJSON_AddStringToObject(answer, "name", stage->name);
  cJSON_AddStringToObject(answer, "language", stage->language);
  json_add_text(answer, "text", text_str(&stage->text));
  cJSON *origins = cJSON_AddArrayToObject(answer, "origins");
  VEC_EACH (origin, &stage->origins)
    if (range_length(origin->range))
      cJSON_AddItemToArray(
          origins,
          cJSON_CreateIntArray(
              (int[]){(int)origin->line, (int)origin->range.start, (int)origin->range.end}, 3));
  return answer;
}

static void visit(Explorer *self, Stage *stage) {
  if (!self->wanted)
    add_to_list(self, stage);
  else if (stage->error)
    complain("stage %zu, %s, failed: %s", self->index, stage->name,
             describe_error(self, stage->error));
  else if (needs_text(self, stage->name))
    self->answer = describe_stage(stage);
  self->is_done = stage->error || self->answer;
  text_add_comma(&self->names, self->index++);
  text_add(&self->names, stage->name);
  text_free(&stage->text);
  vec_free(&stage->origins);
}

static size_t count_instructions(Str text, const char *indent) {
  size_t count = 0;
  for (size_t at = 0; at < text.length; at = line_end_after(text, at) + 1)
    count += str_starts_with(str_after(text, at), indent) &&
             !char_is_one_of(str_at(text, at + strlen(indent)), ". ]");
  return count;
}

// Printing LLVM IR strips its line tables, so each of the two stages starts from the module.
static void add_listing(Explorer *self, const Module *module, bool is_assembly, Stage *stage) {
  Diagnostics *diagnostics = &self->compilation.diagnostics;
  size_t first_origin = stage->origins.count, start_of_text = stage->text.count;
  int64_t start = clock_microseconds();
  Native *native = compilation_translate(&self->compilation, module, true);
  start = is_assembly ? clock_microseconds() : start;
  if (native && is_assembly)
    native_print_assembly(native, &stage->text, &stage->origins, diagnostics);
  else if (native)
    native_print_ir(native, &stage->text, &stage->origins);
  stage->microseconds += clock_microseconds() - start;
  stage->error = diagnostics_first_error(diagnostics, PHASE_SHAPES);
  native_delete(native);
  for (size_t i = first_origin; i < stage->origins.count; i++)
    stage->origins.items[i].line += stage->lines;
  for (size_t i = start_of_text; i < stage->text.count; i++)
    stage->lines += stage->text.items[i] == '\n';
}

// The parts of a split file are compiled one by one, as with -emit.
static void visit_native(Explorer *self, const Stages *stages, bool is_assembly) {
  Stage stage = {is_assembly ? "assembly" : "llvm-ir", .language = is_assembly ? "asm" : "llvm"};
  Module part = *stages->module;
  part.root = stages->is_split ? op_body(part.root)->first : part.root;
  for (; part.root && !stage.error && needs_text(self, stage.name); part.root = part.root->next)
    add_listing(self, &part, is_assembly, &stage);
  stage.operations = count_instructions(text_str(&stage.text), is_assembly ? "\t" : "  ");
  visit(self, &stage);
}

static void visit_all(Explorer *self) {
  const Options *options = self->compilation.options;
  bool is_standard = !options->pipeline && !options->passes.count;
  Stages stages =
      stages_start(self->compilation.input.unit, ALL_SECTIONS,
                   compilation_pipeline(&self->compilation, is_standard ? GOAL_LLVM : GOAL_NONE));
  do {
    Stage stage = {stages.name, "mlir", stages.call, stages.microseconds, .error = stages.error};
    if (!stage.error && needs_text(self, stage.name)) {
      PrintOptions printing = compilation_print_options(&self->compilation);
      printing.origins = self->wanted ? &stage.origins : NULL;
      stages_print(&stages, &stage.text, printing);
      stage.operations = stages_operation_count(&stages);
    }
    visit(self, &stage);
  } while (!self->is_done && stages_advance(&stages));
  for (int last = 0; is_standard && last < 2 && !self->is_done; last++)
    visit_native(self, &stages, last);
  stages_free(&stages);
}

int command_explore(const Options *options) {
  const Pass *pass = options->stage ? pass_find(str_from(options->stage)) : NULL;
  Explorer self = {.wanted = pass ? pass->name : options->stage};
  if (!compilation_start(&self.compilation, options))
    return EXIT_FAILURE;
  cJSON *all = self.wanted ? NULL : cJSON_CreateObject();
  self.list = all ? cJSON_AddArrayToObject(all, "stages") : NULL;
  visit_all(&self);
  int status = EXIT_FAILURE;
  if (all || self.answer) {
    status = json_write(options->output, all ? all : self.answer) ? EXIT_SUCCESS : EXIT_FAILURE;
  } else if (!self.is_done) {
    complain("there is no stage '%s'; from 0 to %zu they are: %s", self.wanted, self.index - 1,
             text_string(&self.names));
    status = EXIT_USAGE;
  }
  text_free(&self.previous);
  text_free(&self.names);
  diagnostics_free(&self.compilation.diagnostics);
  compilation_finish(&self.compilation);
  return status;
}
