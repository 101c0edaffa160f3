#include "tablegen/digest.h"

Digest digest_open(Str text) {
  Digest self = {0};
  while (text.length) {
    size_t end = str_find(text, "\n");
    vec_push(&self.lines, str_slice(text, 0, end));
    text = str_after(text, MIN(end + 1, text.length));
  }
  self.records = NEW_ARRAY(Record *, self.lines.count + 1);
  return self;
}

void digest_close(Digest *self) {
  for (size_t i = 0; i < self->lines.count; i++)
    cJSON_Delete(self->records[i]);
  free((void *)self->records);
  vec_free(&self->lines);
}

static const Record *record_at(const Digest *self, size_t line) {
  if (line >= self->lines.count)
    return NULL;
  if (!self->records[line])
    self->records[line] =
        cJSON_ParseWithLength(self->lines.items[line].data, self->lines.items[line].length);
  return self->records[line];
}

const Record *digest_record(const Digest *self, const cJSON *reference) {
  return cJSON_IsNumber(reference) ? record_at(self, (size_t)reference->valueint) : NULL;
}

const Record *digest_field(const Digest *self, const Record *record, const char *field) {
  return digest_record(self, record_get(record, field));
}

const cJSON *digest_roots(const Digest *self, const char *class) {
  return record_get(record_at(self, 0), class);
}

const cJSON *record_get(const Record *self, const char *field) {
  return cJSON_IsObject(self) ? cJSON_GetObjectItemCaseSensitive(self, field) : NULL;
}

const char *record_text(const Record *self, const char *field) {
  const char *text = cJSON_GetStringValue(record_get(self, field));
  return text ? text : "";
}

const char *record_name(const Record *self) {
  return record_text(self, "!name");
}

bool record_has(const Record *self, const char *field) {
  return record_get(self, field);
}

int64_t record_integer(const Record *self, const char *field) {
  return strtoll(record_text(self, field), NULL, 10);
}

bool record_is(const Record *self, const char *classes) {
  const char *own = record_text(self, "!classes");
  for (Str class; (class = str_next_word(&classes)).length;)
    if (str_is_one_of(class, own))
      return true;
  return false;
}
