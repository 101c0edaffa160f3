#include "driver/json_text.h"

#include "support/unicode.h"

cJSON *json_from_text(Str text) {
  Text valid = {0};
  unicode_add_valid(&valid, text);
  cJSON *string = cJSON_CreateString(text_string(&valid));
  text_free(&valid);
  return string;
}
