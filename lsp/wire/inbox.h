// Cuts the client's bytes into messages, which wait here for their turn. A zeroed inbox is empty.
#pragma once

#include "support/map.h"
#include "wire/json.h"

typedef struct Message {
  Json *json;
  const char *problem; // why there is no JSON
  size_t size;
  bool is_cancelled;
  struct Message *next;
} Message;

typedef struct {
  Text unread;
  uint64_t bytes_to_skip; // of a message that is too large
  Message *first, *last;
  Map requests; // the waiting ones, by a hash of their ids
  size_t waiting_bytes, waiting_edits;
} Inbox;

void inbox_free(Inbox *self);
// A cancellation marks its request at once, if that is still waiting.
void inbox_add(Inbox *self, Str bytes);
// The caller deletes the message. NULL if none is waiting.
Message *inbox_take(Inbox *self);
void message_delete(Message *self);
