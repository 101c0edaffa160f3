// A request or notification while it is being handled.
#pragma once

#include "server.h"

// What is read from the parameters before the handler runs. Each includes the ones it needs.
typedef enum {
  NEEDS_NOTHING,
  NEEDS_TEXT,     // `textDocument`
  NEEDS_STAGES,   // the same, but it may be a large log or a folder, which is not read
  NEEDS_ANALYSIS, // the same, with its unit updated
  NEEDS_POSITION, // `position` too
  NEEDS_RANGE,    // `range` too
  NEEDS_ITEM,     // the file and offset of a call hierarchy's `item`
} Needs;

typedef struct {
  Server *server;
  const Json *message, *id, *params; // a notification has no id
  bool has_waited;                   // for a job, and so must be answered now
  Arena arena;

  OpenFile *file;
  bool owns_file; // it is not open, and was read for this request
  const Unit *unit;
  size_t offset;
  Range range; // all of the text, unless the method has one

  const char *error;
  ErrorCode error_code;
  bool is_deferred; // a job will reply
} Request;

// Returns the result, or NULL for null.
typedef Json *Handler(Request *request);

void request_free(Request *self);

// These two return false when they have failed the request.
bool request_prepare(Request *self, Needs needs);
bool request_find_file(Request *self, const char *uri);

// Returns NULL, for the handler to return.
Json *request_fail(Request *self, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);
// The same for a parameter that is missing or malformed.
Json *request_expect(Request *self, const char *parameter, const char *to_be);

// Sets a member to a range of the request's file.
void request_set_range(const Request *self, Json *object, const char *key, Range range);
// One of a command's arguments. NULL if it is absent or null.
const Json *request_argument(const Request *self, int index);
