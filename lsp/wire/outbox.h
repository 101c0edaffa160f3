// Messages on their way to the client, which may be slow to read them. A zeroed outbox is empty.
// The functions take the JSON that they are given, except for ids.
#pragma once

#include "wire/json.h"

typedef enum {
  ERROR_NONE = 0, // what a zeroed request has
  ERROR_PARSE = -32700,
  ERROR_INVALID_REQUEST = -32600,
  ERROR_METHOD_NOT_FOUND = -32601,
  ERROR_INVALID_PARAMS = -32602,
  ERROR_NOT_INITIALIZED = -32002,
  ERROR_CANCELLED = -32800,
  ERROR_FAILED = -32803,
} ErrorCode;

typedef enum { MESSAGE_ERROR = 1, MESSAGE_WARNING, MESSAGE_INFO } MessageType;

typedef struct {
  Text bytes;
  size_t written;
  int64_t last_request_id;
} Outbox;

void outbox_free(Outbox *self);

// A NULL result or id is sent as null.
void outbox_reply(Outbox *self, const Json *id, Json *result);
void outbox_error(Outbox *self, const Json *id, ErrorCode code, const char *message);
// The data may be NULL.
void outbox_error_with_data(Outbox *self, const Json *id, ErrorCode code, const char *message,
                            Json *data);
void outbox_notify(Outbox *self, const char *method, Json *params);
// Returns the request's id. The parameters may be NULL.
int64_t outbox_request(Outbox *self, const char *method, Json *params);
// The first is for the user to see, the second for the editor's log.
void outbox_show(Outbox *self, MessageType type, const char *text);
void outbox_log(Outbox *self, MessageType type, const char *text);

// Takes the bytes of another outbox.
void outbox_adopt(Outbox *self, Text *bytes);

static inline Str outbox_unwritten(const Outbox *self) {
  return str_after(text_str(&self->bytes), self->written);
}

void outbox_advance(Outbox *self, size_t count);
