#include "settings.h"

enum { LONGEST_TIMEOUT_SECONDS = 24 * 60 * 60, LARGEST_OUTPUT_BYTES = 64 << 20 };

const Settings DEFAULT_SETTINGS = {
    .shape_hints = true,
    .value_hints = true,
    .optimize = true,
    .timeout_seconds = 30,
    .max_output_bytes = 1 << 20,
};

static void read_flag(const Json *section, const char *path, bool *flag, Text *problems) {
  const Json *value = json_get(section, path);
  if (cJSON_IsBool(value))
    *flag = cJSON_IsTrue(value);
  else if (value)
    text_printf(problems, "The setting toy.%s must be true or false.\n", path);
}

static void read_limit(const Json *section, const char *path, int largest, double *limit,
                       Text *problems) {
  const Json *value = json_get(section, path);
  if (cJSON_IsNumber(value) && value->valuedouble > 0 && value->valuedouble <= largest)
    *limit = value->valuedouble;
  else if (value)
    text_printf(problems, "The setting toy.%s must be a number above 0 and at most %d.\n", path,
                largest);
}

void settings_read(Settings *self, const Json *json, Text *problems) {
  const Json *section = json_get(json, "toy") ? json_get(json, "toy") : json;
  read_flag(section, "hints.shapes", &self->shape_hints, problems);
  read_flag(section, "hints.values", &self->value_hints, problems);
  read_flag(section, "optimize", &self->optimize, problems);
  read_limit(section, "run.timeoutSeconds", LONGEST_TIMEOUT_SECONDS, &self->timeout_seconds,
             problems);
  read_limit(section, "run.maxOutputBytes", LARGEST_OUTPUT_BYTES, &self->max_output_bytes,
             problems);
}

bool settings_are_in(const Json *json) {
  for (const Json *member = cJSON_IsObject(json) ? json->child : NULL; member;
       member = member->next)
    if (str_is_one_of(str_from(member->string), "toy hints optimize run"))
      return true;
  return false;
}
