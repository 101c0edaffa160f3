#include "cli/json.h"

#include "cli/input.h"
#include "support/unicode.h"

void json_add_text(cJSON *object, const char *key, Str text) {
  Text valid = {0};
  unicode_add_valid(&valid, text);
  cJSON_AddStringToObject(object, key, text_string(&valid));
  text_free(&valid);
}

bool json_write(const char *path, cJSON *value) {
  char *printed = cJSON_PrintUnformatted(value);
  cJSON_Delete(value);
  if (!printed)
    return complain("out of memory");
  Text line = {0};
  text_add(&line, printed);
  text_add_char(&line, '\n');
  bool succeeded = output_write(path, text_str(&line), false);
  text_free(&line);
  cJSON_free(printed);
  return succeeded;
}
