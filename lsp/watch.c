// Notices that what an open file depends on has changed on the disk. It looks for itself, since not
// every editor can be asked to.
#include "methods.h"
#include "platform/clock.h"
#include "platform/folder.h"

enum { INTERVAL_MICROSECONDS = 500000 };

int64_t watch_next_moment(const Server *server) {
  int64_t moment = INT64_MAX;
  for (size_t i = 0; server->state == SERVER_SERVING && i < server->files.count; i++) {
    const OpenFile *file = server->files.items[i];
    if (file->tool || file->dialects.facts.watched.count)
      moment = MIN(moment, server->next_watch);
    if (file->dialects.hold)
      moment = MIN(moment, file->dialects.hold);
  }
  return moment;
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

// Open files mostly depend on the same ones, so `stamps` keeps what has been looked up.
static bool has_changed(const Bundle *facts, Map *stamps, Arena *arena) {
  VEC_EACH (file, &facts->watched) {
    const uint64_t *stamp = map_get(stamps, str_from(file->path));
    if (!stamp) {
      stamp = ARENA_COPY(arena, &(uint64_t){folder_file_stamp(file->path)}, 1);
      map_put(stamps, str_from(file->path), stamp);
    }
    if (*stamp != file->stamp)
      return true;
  }
  return false;
}

void watch_advance(Server *server) {
  int64_t now = clock_microseconds();
  VEC_EACH (file, &server->files)
    if (now >= (*file)->dialects.hold)
      dialects_stop_holding(*file);
  if (now < server->next_watch || server->state != SERVER_SERVING)
    return;
  server->next_watch = now + INTERVAL_MICROSECONDS;
  Arena arena = {0};
  Map stamps = {0};
  VEC_EACH (each, &server->files) {
    OpenFile *file = *each;
    if (file->tool)
      watch_tool(server, file);
    if (!file->dialects.gathering && has_changed(&file->dialects.facts, &stamps, &arena)) {
      file->dialects.facts.watched.count = 0; // so that a gathering that fails is not repeated
      file->dialects.is_stale = true;
      dialects_update(server, file);
    }
  }
  map_free(&stamps);
  arena_free(&arena);
}
