#include "wire/inbox.h"

#include "support/limits.h"
#include "support/number.h"
#include "wire/letter_case.h"

enum { LONGEST_HEADER = 4096, SPARE_BYTES = 256 << 10 };

static bool has_method(const Message *message, const char *method) {
  const char *name = json_get_string(message->json, "method");
  return name && strcmp(name, method) == 0;
}

static bool is_edit(const Message *message) {
  return has_method(message, "textDocument/didChange");
}

static const Json *request_id(const Message *message) {
  return json_get(message->json, "method") ? json_get(message->json, "id") : NULL;
}

static uint64_t id_hash(const Json *id) {
  return cJSON_IsString(id) ? str_hash(str_from(id->valuestring))
                            : hash_combine(1, (uint64_t)id->valueint);
}

static void cancel_waiting(Inbox *self, const Json *id) {
  Message *request = id ? map_get_id(&self->requests, id_hash(id)) : NULL;
  if (request && cJSON_Compare(request_id(request), id, true))
    request->is_cancelled = true;
}

static void enqueue(Inbox *self, Json *json, size_t size, const char *problem) {
  Message *message = NEW(Message);
  *message = (Message){.json = json, .problem = problem, .size = sizeof *message + size};
  if (has_method(message, "$/cancelRequest"))
    cancel_waiting(self, json_get(json, "params.id"));
  if (request_id(message))
    map_put_id(&self->requests, id_hash(request_id(message)), message);
  if (self->last)
    self->last->next = message;
  else
    self->first = message;
  self->last = message;
  self->waiting_bytes += message->size;
  self->waiting_edits += is_edit(message);
}

// Up to and including the empty line; 0 if that has not arrived.
static size_t header_length(Str text) {
  for (size_t at = 0; at < text.length; at++) {
    if (text.data[at] != '\n')
      continue;
    size_t next = at + 1 + (str_at(text, at + 1) == '\r');
    if (str_at(text, next) == '\n')
      return next + 1;
  }
  return 0;
}

// The field need not start a line: after a message with a wrong length, its rest comes first.
static bool read_content_length(Str header, uint64_t *length) {
  Str name = str_from("content-length:");
  for (size_t end = header.length; end >= name.length; end--)
    if (starts_in_any_case(str_after(header, end - name.length), name.data)) {
      Str value = str_after(header, end);
      return number_parse_unsigned(str_trim(str_slice(value, 0, strcspn(value.data, "\n"))),
                                   length);
    }
  return false;
}

// Returns how many bytes it has used: none while the message is incomplete.
static size_t read_message(Inbox *self, char *bytes, size_t count) {
  if (self->bytes_to_skip) {
    size_t skipped = (size_t)MIN(count, self->bytes_to_skip);
    self->bytes_to_skip -= skipped;
    return skipped;
  }
  size_t header = header_length((Str){bytes, count});
  uint64_t length;
  if (!header)
    return count > LONGEST_HEADER ? count - LONGEST_HEADER : 0;
  if (!read_content_length((Str){bytes, header}, &length)) {
    enqueue(self, NULL, 0, "the message has no valid Content-Length header");
    return header;
  }
  if (length > LIMIT_MESSAGE_BYTES) {
    enqueue(self, NULL, 0, "the message is larger than the limit of 64 MiB");
    self->bytes_to_skip = length;
    return header;
  }
  size_t body = (size_t)length;
  if (count - header < body)
    return 0;
  Json *json = json_parse(bytes + header, body);
  enqueue(self, json, body, json ? NULL : "the message is not valid JSON");
  return header + body;
}

void inbox_add(Inbox *self, Str bytes) {
  Text *unread = &self->unread;
  text_add_str(unread, bytes);
  size_t used = 0;
  for (size_t step; (step = read_message(self, unread->items + used, unread->count - used));)
    used += step;
  if (used)
    text_replace(unread, range_new(0, used), str_from(""));
  if (!unread->count && unread->capacity > SPARE_BYTES)
    text_free(unread);
}

Message *inbox_take(Inbox *self) {
  Message *message = self->first;
  if (!message)
    return NULL;
  self->first = message->next;
  if (request_id(message))
    map_put_id(&self->requests, id_hash(request_id(message)), NULL);
  if (!self->first) {
    self->last = NULL;
    map_free(&self->requests);
  }
  self->waiting_bytes -= message->size;
  self->waiting_edits -= is_edit(message);
  return message;
}

void message_delete(Message *self) {
  cJSON_Delete(self->json);
  free(self);
}

void inbox_free(Inbox *self) {
  while (self->first)
    message_delete(inbox_take(self));
  text_free(&self->unread);
}
