#include "wire/outbox.h"

void outbox_free(Outbox *self) {
  text_free(&self->bytes);
  self->written = 0;
}

static Json *new_message(void) {
  Json *message = cJSON_CreateObject();
  json_set_string(message, "jsonrpc", "2.0");
  return message;
}

static Json *new_response(const Json *id) {
  Json *message = new_message();
  json_set(message, "id", id ? cJSON_Duplicate(id, false) : cJSON_CreateNull());
  return message;
}

static Json *new_call(const char *method, Json *params) {
  Json *message = new_message();
  json_set_string(message, "method", method);
  if (params)
    json_set(message, "params", params);
  return message;
}

static void enqueue(Outbox *self, Json *message) {
  Text body = {0};
  json_print(&body, message);
  cJSON_Delete(message);
  text_printf(&self->bytes, "Content-Length: %zu\r\n\r\n", body.count);
  text_add_str(&self->bytes, text_str(&body));
  text_free(&body);
}

void outbox_reply(Outbox *self, const Json *id, Json *result) {
  Json *response = new_response(id);
  json_set(response, "result", result ? result : cJSON_CreateNull());
  enqueue(self, response);
}

void outbox_error(Outbox *self, const Json *id, ErrorCode code, const char *message) {
  outbox_error_with_data(self, id, code, message, NULL);
}

void outbox_error_with_data(Outbox *self, const Json *id, ErrorCode code, const char *message,
                            Json *data) {
  Json *response = new_response(id), *error = json_set_object(response, "error");
  json_set_integer(error, "code", code);
  json_set_string(error, "message", message);
  if (data)
    json_set(error, "data", data);
  enqueue(self, response);
}

void outbox_notify(Outbox *self, const char *method, Json *params) {
  enqueue(self, new_call(method, params));
}

int64_t outbox_request(Outbox *self, const char *method, Json *params) {
  Json *request = new_call(method, params);
  json_set_integer(request, "id", ++self->last_request_id);
  enqueue(self, request);
  return self->last_request_id;
}

static void send_text(Outbox *self, const char *method, MessageType type, const char *text) {
  Json *params = cJSON_CreateObject();
  json_set_integer(params, "type", type);
  json_set_string(params, "message", text);
  outbox_notify(self, method, params);
}

void outbox_show(Outbox *self, MessageType type, const char *text) {
  send_text(self, "window/showMessage", type, text);
}

void outbox_log(Outbox *self, MessageType type, const char *text) {
  send_text(self, "window/logMessage", type, text);
}

void outbox_adopt(Outbox *self, Text *bytes) {
  if (self->bytes.count) {
    text_add_str(&self->bytes, text_str(bytes));
    text_free(bytes);
  } else {
    self->bytes = *bytes;
    *bytes = (Text){0};
  }
}

void outbox_advance(Outbox *self, size_t count) {
  self->written += count;
  if (self->written == self->bytes.count) {
    outbox_free(self);
  } else if (self->written > self->bytes.count / 2) {
    text_replace(&self->bytes, range_new(0, self->written), str_from(""));
    self->written = 0;
  }
}
