// --explore: the stages as JSON. The language server's pass views are made of this.
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/providers.h"
#include "support/number.h"

typedef struct {
  StageSink sink;
  const char *wanted; // a stage's name or index; NULL to list them all
  cJSON *list, *answer;
  size_t index;
  Text previous, names;
  bool has_failed;
} Explorer;

static StageNeed need(const StageSink *sink, const char *name) {
  const Explorer *self = (const Explorer *)sink;
  uint64_t index;
  if (!self->wanted)
    return NEEDS_TEXT;
  const Pass *pass = pass_find(str_from(self->wanted)); // it may go by another name
  bool is_wanted = number_parse_unsigned(str_from(self->wanted), &index)
                       ? index == self->index
                       : strcmp(self->wanted, name) == 0 || (pass && strcmp(pass->name, name) == 0);
  return is_wanted ? NEEDS_ORIGINS : NEEDS_NAME;
}

static void add_to_list(Explorer *self, const Stage *stage) {
  cJSON *entry = cJSON_CreateObject();
  cJSON_AddNumberToObject(entry, "index", (double)self->index);
  json_add_text(entry, "name", str_from(stage->name));
  if (stage->spelling)
    json_add_text(entry, "spelling", str_from(stage->spelling));
  cJSON_AddBoolToObject(entry, "changed",
                        !stage->error && !str_equal(stage->text, text_str(&self->previous)));
  cJSON_AddNumberToObject(entry, "operations", (double)stage->operations);
  cJSON_AddNumberToObject(entry, "microseconds", (double)stage->microseconds);
  if (stage->error)
    json_add_text(entry, "error", str_from(stage->error));
  cJSON_AddItemToArray(self->list, entry);
  text_truncate(&self->previous, 0);
  text_add_str(&self->previous, stage->text);
}

static cJSON *describe_stage(const Stage *stage) {
  cJSON *answer = cJSON_CreateObject();
  json_add_text(answer, "name", str_from(stage->name));
  cJSON_AddStringToObject(answer, "language", stage->language);
  json_add_text(answer, "text", stage->text);
  cJSON *origins = cJSON_AddArrayToObject(answer, "origins");
  VEC_EACH (origin, &stage->origins)
    if (range_length(origin->range))
      cJSON_AddItemToArray(
          origins,
          cJSON_CreateIntArray(
              (int[]){(int)origin->line, (int)origin->range.start, (int)origin->range.end}, 3));
  return answer;
}

static bool take(StageSink *sink, const Stage *stage) {
  Explorer *self = (Explorer *)sink;
  if (!self->wanted)
    add_to_list(self, stage);
  else if (stage->error)
    complain("stage %zu, %s, failed: %s", self->index, stage->name, stage->error);
  else if (need(sink, stage->name) != NEEDS_NAME)
    self->answer = describe_stage(stage);
  self->has_failed = stage->error;
  text_add_comma(&self->names, self->index++);
  text_add(&self->names, stage->name);
  return !self->answer;
}

int command_explore(const Options *options) {
  Explorer self = {{need, take}, .wanted = options->stage};
  cJSON *all = self.wanted ? NULL : cJSON_CreateObject();
  self.list = all ? cJSON_AddArrayToObject(all, "stages") : NULL;
  int status = EXIT_FAILURE;
  if (!provide_stages(options, &self.sink)) {
    cJSON_Delete(all);
  } else if (all || self.answer) {
    status = json_write(options->output, all ? all : self.answer) ? EXIT_SUCCESS : EXIT_FAILURE;
  } else if (!self.has_failed) {
    complain("there is no stage '%s'; from 0 to %zu they are: %s", self.wanted, self.index - 1,
             text_string(&self.names));
    status = EXIT_USAGE;
  }
  text_free(&self.previous);
  text_free(&self.names);
  return status;
}
