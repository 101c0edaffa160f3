// libFuzzer target: logs of IR dumps.
#include "driver/log_stages.h"
#include "mutator.h"

typedef struct {
  StageSink sink;
  StageNeed need;
  Str log;
  size_t previous_end;
  Text names;
} LogChecker;

static StageNeed need_as_told(const StageSink *sink, const char *name) {
  (void)name;
  return ((const LogChecker *)sink)->need;
}

// The stages are pieces of the log, in its order, and each op's origin is in its own piece.
static bool check_stage(StageSink *sink, const Stage *stage) {
  LogChecker *self = (LogChecker *)sink;
  text_printf(&self->names, "%s: %s\n", stage->name, stage->error ? stage->error : "");
  if (!stage->text.length)
    return CHECK(!stage->origins.count);
  size_t start = (size_t)(stage->text.data - self->log.data), end = start + stage->text.length;
  CHECK(!stage->error && self->previous_end < start && end <= self->log.length);
  CHECK(stage->origins.count == (self->need == NEEDS_ORIGINS ? stage->operations : 0));
  VEC_EACH (origin, &stage->origins) {
    CHECK(start <= origin->range.start && origin->range.start < origin->range.end &&
          origin->range.end <= end);
    start = origin->range.end;
  }
  self->previous_end = end;
  return true;
}

static const char *list_stages(Arena *arena, Str log, StageNeed need) {
  LogChecker checker = {{need_as_told, check_stage}, need, .log = log};
  CHECK(!log_provide_stages(arena, "log", log, &checker.sink));
  return text_finish(&checker.names, arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str log = {(const char *)data, size};
  Arena arena = {0};
  const char *names = list_stages(&arena, log, NEEDS_ORIGINS);
  CHECK(log_has_dumps(log) == (*names != '\0'));
  CHECK_TEXT(list_stages(&arena, log, NEEDS_TEXT), names);
  CHECK_TEXT(list_stages(&arena, log, NEEDS_NAME), names);
  log_stage_name(&arena, log);
  arena_free(&arena);
  if (failed_checks)
    abort();
  return 0;
}
