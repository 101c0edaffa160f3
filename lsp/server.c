#include "server.h"

#include "dialects/dialect.h"
#include "jobs/job.h"
#include "jobs/show.h"
#include "methods.h"

// With this much unwritten, work waits for the client to read.
enum { LARGEST_BACKLOG = 4 << 20 };

Server *server_new(void) {
  json_init();
  Server *self = NEW(Server);
  self->settings = self->initial_settings = DEFAULT_SETTINGS;
  return self;
}

void server_delete(Server *self) {
  self->state = SERVER_SHUT_DOWN;
  jobs_cancel_all(self);
  vec_free(&self->jobs);
  consents_free(&self->consents);
  arena_free(&self->catalogs.arena);
  scratch_remove(&self->scratch);
  text_free(&self->shown_path);
  while (self->files.count)
    dialects_close(self, *vec_last(&self->files));
  vec_free(&self->dialects.libraries);
  arena_free(&self->dialects.arena);
  vec_free(&self->files);
  workspace_free(&self->workspace);
  registry_delete(self->registry);
  inbox_free(&self->inbox);
  outbox_free(&self->outbox);
  free(self);
}

static void check_state(Request *request, const char *name) {
  ServerState state = request->server->state;
  bool initializes = strcmp(name, "initialize") == 0;
  if (state == SERVER_STARTING && !initializes)
    request_fail(request, ERROR_NOT_INITIALIZED, "'initialize' must come first");
  else if (state == SERVER_SHUT_DOWN)
    request_fail(request, ERROR_INVALID_REQUEST, "the server has shut down");
  else if (state == SERVER_SERVING && initializes)
    request_fail(request, ERROR_INVALID_REQUEST, "the server is already initialized");
}

static Json *call_method(Request *request, const char *name, bool is_cancelled) {
  check_state(request, name);
  if (request->error)
    return NULL;
  const Method *method = method_find(name, request->id != NULL);
  if (!method)
    return request_fail(request, ERROR_METHOD_NOT_FOUND, "unknown method '%s'", name);
  if (is_cancelled)
    return request_fail(request, ERROR_CANCELLED, "the request was cancelled");
  if (!request_prepare(request, method->needs) ||
      (request->unit && dialects_await(request, (Str){0})))
    return NULL;
  if (request->unit && request->file->is_tablegen)
    return method->handle == handle_references ? handle_uses_of_definition(request)
           : method->handle == handle_dialects ? handle_dialects(request)
                                               : NULL;
  return method->handle(request);
}

static void handle_call(Server *self, const Json *message, bool is_cancelled, bool has_waited) {
  const char *name = json_get_string(message, "method");
  const Json *id = json_get(message, "id");
  Request request = {self, message, id, json_get(message, "params"), .has_waited = has_waited};
  Json *result = call_method(&request, name, is_cancelled);
  if (id && request.error)
    outbox_error(&self->outbox, id, request.error_code, request.error);
  else if (id && !request.is_deferred)
    outbox_reply(&self->outbox, id, result);
  else if (request.error_code == ERROR_INVALID_PARAMS) // a notification has no reply to say so
    outbox_log(&self->outbox, MESSAGE_ERROR,
               arena_printf(&request.arena, "%s: %s", name, request.error));
  request_free(&request);
}

void server_handle_again(Server *self, const Json *message) {
  handle_call(self, message, false, true);
}

static void handle_response(Server *self, const Json *json) {
  Response response = {.result = json_get(json, "result"), .is_error = json_get(json, "error")};
  if (self->state != SERVER_SERVING || !json_get_integer(json, "id", &response.id) ||
      response.id <= 0)
    return;
  configuration_receive(self, response);
  show_receive(self, response);
  consents_receive(&self->consents, response.id, response.result);
  VEC_EACH (job, &self->jobs)
    progress_receive(&(*job)->progress, &self->outbox, response);
}

static bool has_member(const Json *object, const char *key) {
  return cJSON_IsObject(object) && cJSON_GetObjectItemCaseSensitive(object, key);
}

static void handle_message(Server *self, const Message *message) {
  const Json *json = message->json, *id = json_get(json, "id");
  const char *name = json_get_string(json, "method");
  if (!json)
    outbox_error(&self->outbox, NULL, ERROR_PARSE, message->problem);
  else if (!has_member(json, "method") && (has_member(json, "result") || has_member(json, "error")))
    handle_response(self, json);
  else if (has_member(json, "id") && !cJSON_IsNumber(id) && !cJSON_IsString(id))
    outbox_error(&self->outbox, NULL, ERROR_INVALID_REQUEST, "an id must be a number or a string");
  else if (!name)
    outbox_error(&self->outbox, id, ERROR_INVALID_REQUEST,
                 "a message must be an object with a 'method'");
  else if (!id && strcmp(name, "exit") == 0)
    self->must_exit = true;
  else
    handle_call(self, json, message->is_cancelled, false);
}

// Diagnostics wait for the edits that have arrived, and for a client that is behind: by the time
// it reads on, only the latest are of use.
static OpenFile *file_to_publish(const Server *self) {
  if (self->state != SERVER_SERVING || self->inbox.waiting_edits ||
      outbox_unwritten(&self->outbox).length)
    return NULL;
  VEC_EACH (file, &self->files)
    if (!(*file)->is_published && !(*file)->dialects.hold)
      return *file;
  return NULL;
}

static bool may_take_message(const Server *self) {
  return self->inbox.first && !self->must_exit &&
         outbox_unwritten(&self->outbox).length < LARGEST_BACKLOG;
}

bool server_has_work(const Server *self) {
  return may_take_message(self) || file_to_publish(self);
}

void server_step(Server *self) {
  OpenFile *file = file_to_publish(self);
  if (file) {
    publish_diagnostics(self, file);
    return;
  }
  // After a request the loop reads again, so that a cancellation can overtake the next one.
  for (bool goes_on = true; goes_on && may_take_message(self);) {
    Message *message = inbox_take(&self->inbox);
    handle_message(self, message);
    goes_on = !json_get(message->json, "id") && self->inbox.waiting_edits;
    message_delete(message);
  }
}

Registry *server_registry(Server *self) {
  if (!self->registry)
    self->registry = dialects_new_registry();
  return self->registry;
}
