// --explore: the stages as JSON. The language server's pass views are made of this.
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/output.h"
#include "cli/providers.h"
#include "cli/stage_graph.h"
#include "support/number.h"

// Of the stages that --explore=all gives with the list. Later ones must be asked for one by one.
enum { MOST_INCLUDED_BYTES = 16 << 20 };

typedef struct {
  StageSink sink;
  const Options *options;
  const char *wanted; // a stage's name or index; NULL to list them all
  Text list;          // its entries, in JSON
  cJSON *answer;
  bool includes_stages;
  Text included; // a line of JSON for each
  size_t index;
  Text previous, names;
  int status; // if there is no answer; 0 until it is known why
} Explorer;

static StageNeed need(const StageSink *sink, const char *name) {
  const Explorer *self = (const Explorer *)sink;
  uint64_t index = 0;
  if (!self->wanted)
    return self->includes_stages ? NEEDS_ORIGINS : NEEDS_TEXT;
  const Pass *pass = pass_find(str_from(self->wanted)); // it may go by another name
  bool is_wanted = number_parse_unsigned(str_from(self->wanted), &index)
                       ? index == self->index
                       : strcmp(self->wanted, name) == 0 || (pass && strcmp(pass->name, name) == 0);
  // A graph marks what has changed since the stage before.
  bool may_precede = self->options->emit == EMIT_DOT && self->index + 1 >= index;
  return is_wanted ? NEEDS_ORIGINS : may_precede ? need_mlir_text(sink, name) : NEEDS_NAME;
}

static void add_remark(cJSON *object, const Remark *remark) {
  if (remark->step)
    cJSON_AddNumberToObject(object, "step", (double)remark->step);
  json_add_text(object, "rule", str_from(remark->rule));
  json_add_text(object, "remark", str_from(remark->text));
  if (range_length(remark->range))
    cJSON_AddItemToObject(
        object, "source",
        cJSON_CreateIntArray((int[]){(int)remark->range.start, (int)remark->range.end}, 2));
  cJSON *home = remark->home.path ? cJSON_AddObjectToObject(object, "home") : NULL;
  if (home) {
    json_add_text(home, "file", str_from(remark->home.path));
    cJSON_AddNumberToObject(home, "line", (double)remark->home.line + 1);
  }
}

static void add_explanation(cJSON *object, const Stage *stage) {
  cJSON_AddNumberToObject(object, "steps", (double)stage->steps);
  cJSON_AddNumberToObject(object, "refusals", (double)stage->refusals);
  cJSON *remarks = cJSON_AddArrayToObject(object, "remarks");
  VEC_EACH (remark, &stage->remarks) {
    cJSON *entry = cJSON_CreateObject();
    add_remark(entry, remark);
    cJSON_AddItemToArray(remarks, entry);
  }
}

// What only some stages have, as further members of an object.
static void add_details(Text *out, const Stage *stage) {
  cJSON *details = cJSON_CreateObject();
  if (stage->spelling)
    json_add_text(details, "spelling", str_from(stage->spelling));
  if (stage->error)
    json_add_text(details, "error", str_from(stage->error));
  cJSON *warnings = stage->warnings.count ? cJSON_AddArrayToObject(details, "warnings") : NULL;
  VEC_EACH (warning, &stage->warnings)
    cJSON_AddItemToArray(warnings, json_from_text(str_from(*warning)));
  if (stage->is_own && !stage->error)
    add_explanation(details, stage);
  size_t start = out->count;
  json_add_line(out, details);
  out->items[start] = ',';
  text_truncate(out, out->count - strlen("}\n"));
}

// By hand, since a log can have a million stages and cJSON would take most of the time.
static void add_to_list(Explorer *self, const Stage *stage) {
  Text *out = &self->list;
  bool has_changed = !stage->error && !str_equal(stage->text, text_str(&self->previous));
  text_add(out, self->index ? ",{\"index\":" : "{\"index\":");
  text_add_integer(out, (int64_t)self->index);
  text_add(out, ",\"name\":");
  json_print_text(out, str_from(stage->name));
  text_add(out, has_changed ? ",\"changed\":true" : ",\"changed\":false");
  text_add(out, ",\"operations\":");
  text_add_integer(out, (int64_t)stage->operations);
  text_add(out, ",\"microseconds\":");
  text_add_integer(out, stage->microseconds);
  if (stage->spelling || stage->error || stage->warnings.count || stage->is_own)
    add_details(out, stage);
  text_add_char(out, '}');
}

static cJSON *describe_stage(const Stage *stage) {
  cJSON *answer = cJSON_CreateObject();
  json_add_text(answer, "name", str_from(stage->name));
  cJSON_AddStringToObject(answer, "language", stage->language);
  json_add_text(answer, "text", stage->text);
  json_add_origins(answer, "origins", stage->origins, false);
  return answer;
}

// NULL after a message.
static cJSON *describe_wanted(Explorer *self, const Stage *stage) {
  const Options *options = self->options;
  if (options->step > stage->steps) {
    complain("there is no step %zu: stage %zu, %s, has %zu", options->step, self->index,
             stage->name, stage->steps);
    self->status = EXIT_USAGE;
    return NULL;
  }
  if (options->emit == EMIT_DOT)
    return describe_graph(options, stage,
                          options->has_step ? stage->before_step : text_str(&self->previous));
  cJSON *answer = options->first_step ? cJSON_CreateObject() : describe_stage(stage);
  if (options->first_step)
    add_explanation(answer, stage);
  else if (options->step)
    add_remark(answer, &stage->remarks.items[0]);
  return answer;
}

static bool take(StageSink *sink, const Stage *stage) {
  Explorer *self = (Explorer *)sink;
  self->includes_stages &=
      !stage->error && self->included.count + stage->text.length <= MOST_INCLUDED_BYTES;
  if (self->includes_stages)
    json_add_line(&self->included, describe_stage(stage));
  bool is_wanted = self->wanted && need(sink, stage->name) == NEEDS_ORIGINS;
  self->status = stage->error || is_wanted ? EXIT_FAILURE : 0;
  if (!self->wanted)
    add_to_list(self, stage);
  else if (stage->error)
    complain("stage %zu, %s, failed: %s", self->index, stage->name, stage->error);
  else if (is_wanted)
    self->answer = describe_wanted(self, stage);
  text_replace(&self->previous, range_new(0, self->previous.count), stage->text);
  text_add_comma(&self->names, self->index++);
  text_add(&self->names, stage->name);
  return !is_wanted;
}

int command_explore(const Options *options) {
  bool wants_all = options->stage && strcmp(options->stage, "all") == 0;
  Explorer self = {
      {need, take}, options, wants_all ? NULL : options->stage, .includes_stages = wants_all};
  int status = EXIT_FAILURE;
  if (!provide_stages(options, &self.sink)) {
    cJSON_Delete(self.answer);
  } else if (!self.wanted || self.answer) {
    if (self.answer)
      json_add_line(&self.included, self.answer);
    else
      text_printf(&self.included, "{\"stages\":[%s]}\n", text_string(&self.list));
    if (output_write(options->output, text_str(&self.included), false))
      status = EXIT_SUCCESS;
  } else if (self.status) {
    status = self.status;
  } else {
    complain("there is no stage '%s'; from 0 to %zu they are: %s", self.wanted, self.index - 1,
             text_string(&self.names));
    status = EXIT_USAGE;
  }
  text_free(&self.list);
  text_free(&self.previous);
  text_free(&self.names);
  text_free(&self.included);
  return status;
}
