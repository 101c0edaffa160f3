// Notices that what an open file depends on has changed on the disk. It looks for itself, since not
// every editor can be asked to.
#include "methods.h"
#include "platform/clock.h"
#include "platform/folder.h"

enum { INTERVAL_MICROSECONDS = 500000 };

bool watch_is_needed(const Server *server) {
  VEC_EACH (file, &server->files)
    if ((*file)->tool)
      return true;
  return false;
}

void notify_of_file(Server *server, const char *method, const OpenFile *file) {
  Json *params = cJSON_CreateObject();
  json_set_string(params, "uri", file->uri);
  outbox_notify(&server->outbox, method, params);
}

// A linker writes for a while, so a tool counts as rebuilt once it has stopped changing.
static void watch_tool(Server *server, OpenFile *file) {
  uint64_t stamp = folder_file_stamp(file->tool);
  bool is_settled = stamp && stamp == file->latest_tool_stamp;
  file->latest_tool_stamp = stamp;
  if (!is_settled || stamp == file->tool_stamp)
    return;
  file->tool_stamp = stamp;
  notify_of_file(server, "toy/stagesChanged", file);
}

void watch_advance(Server *server) {
  int64_t now = clock_microseconds();
  if (now < server->next_watch || server->state != SERVER_SERVING)
    return;
  server->next_watch = now + INTERVAL_MICROSECONDS;
  VEC_EACH (file, &server->files)
    if ((*file)->tool)
      watch_tool(server, *file);
}
