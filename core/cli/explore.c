// --explore: the stages as JSON. The language server's pass views are made of this.
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/providers.h"
#include "support/number.h"

// Of the stages that --explore=all gives with the list. Later ones must be asked for one by one.
enum { MOST_INCLUDED_BYTES = 16 << 20 };

typedef struct {
  StageSink sink;
  const char *wanted; // a stage's name or index; NULL to list them all
  cJSON *list, *answer;
  bool includes_stages;
  Text included; // a line of JSON for each
  size_t index;
  Text previous, names;
  bool has_failed;
} Explorer;

static StageNeed need(const StageSink *sink, const char *name) {
  const Explorer *self = (const Explorer *)sink;
  uint64_t index;
  if (!self->wanted)
    return self->includes_stages ? NEEDS_ORIGINS : NEEDS_TEXT;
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
  cJSON *warnings = stage->warnings.count ? cJSON_AddArrayToObject(entry, "warnings") : NULL;
  VEC_EACH (warning, &stage->warnings)
    cJSON_AddItemToArray(warnings, json_of_text(str_from(*warning)));
  cJSON_AddItemToArray(self->list, entry);
  text_truncate(&self->previous, 0);
  text_add_str(&self->previous, stage->text);
}

static cJSON *describe_stage(const Stage *stage) {
  cJSON *answer = cJSON_CreateObject();
  json_add_text(answer, "name", str_from(stage->name));
  cJSON_AddStringToObject(answer, "language", stage->language);
  json_add_text(answer, "text", stage->text);
  Text origins = {0}; // cJSON prints numbers slowly
  text_add_char(&origins, '[');
  VEC_EACH (origin, &stage->origins)
    if (range_length(origin->range))
      text_printf(&origins, "%s[%zu,%u,%u]", origins.count > 1 ? "," : "", origin->line,
                  origin->range.start, origin->range.end);
  text_add_char(&origins, ']');
  cJSON_AddRawToObject(answer, "origins", text_string(&origins));
  text_free(&origins);
  return answer;
}

static bool take(StageSink *sink, const Stage *stage) {
  Explorer *self = (Explorer *)sink;
  self->includes_stages &=
      !stage->error && self->included.count + stage->text.length <= MOST_INCLUDED_BYTES;
  if (self->includes_stages)
    json_add_line(&self->included, describe_stage(stage));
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
  bool wants_all = options->stage && strcmp(options->stage, "all") == 0;
  Explorer self = {{need, take}, wants_all ? NULL : options->stage, .includes_stages = wants_all};
  cJSON *all = self.wanted ? NULL : cJSON_CreateObject();
  self.list = all ? cJSON_AddArrayToObject(all, "stages") : NULL;
  int status = EXIT_FAILURE;
  if (!provide_stages(options, &self.sink)) {
    cJSON_Delete(all);
  } else if (all || self.answer) {
    json_add_line(&self.included, all ? all : self.answer);
    if (output_write(options->output, text_str(&self.included), false))
      status = EXIT_SUCCESS;
  } else if (!self.has_failed) {
    complain("there is no stage '%s'; from 0 to %zu they are: %s", self.wanted, self.index - 1,
             text_string(&self.names));
    status = EXIT_USAGE;
  }
  text_free(&self.previous);
  text_free(&self.names);
  text_free(&self.included);
  return status;
}
