#include "driver/log_stages.h"

#include "platform/file.h"
#include "platform/folder.h"
#include "support/unicode.h"

#include <errno.h>

#define HEADER " IR Dump "

// The start of the next line that heads a dump, in today's form or that of before 2021.
static size_t next_header(Str text, size_t from) {
  static const char *const OPENINGS[] = {"// -----//", "// ***"};
  for (size_t at = from; (at += str_find(str_after(text, at), HEADER)) < text.length; at++) {
    for (size_t i = 0; i < COUNT_OF(OPENINGS); i++) {
      size_t start = at - MIN(strlen(OPENINGS[i]), at);
      if (str_is(str_slice(text, start, at), OPENINGS[i]) &&
          (start == unicode_bom_length(text) || (start && char_is_line_end(text.data[start - 1]))))
        return start;
    }
  }
  return text.length;
}

bool log_has_dumps(Str text) {
  return next_header(text, 0) < text.length;
}

// A log is large, and line_end_after goes byte by byte.
static size_t next_line(Str text, size_t at) {
  const char *end = memchr(text.data + at, '\n', text.length - at);
  return end ? (size_t)(end - text.data) + 1 : text.length;
}

// `After CSE (cse) ('func.func' operation: @f) //----- //` gives `cse`. Older tools, and toyc, have
// only the first of the names.
const char *log_stage_name(Arena *arena, Str header) {
  header = str_after(header, MIN(str_find(header, HEADER) + strlen(HEADER), header.length));
  bool is_before = str_starts_with(header, "Before ");
  Str name = str_after(header, MIN(str_find(header, " ") + 1, header.length));
  name.length = MIN(MIN(str_find(name, " ('"), str_find(name, " //")), line_end_after(name, 0));
  name.length = str_find(name, " ***");
  size_t open = name.length;
  while (open && name.data[open - 1] != '(')
    open--;
  if (open && str_ends_with(name, ")"))
    name = str_slice(name, open, name.length - 1);
  name.length = MIN(str_find(name, " Failed"), str_find(name, "{"));
  return arena_printf(arena, "%s%.*s", is_before ? "before-" : "", STR_ARG(name));
}

// A pass says what is wrong before its dump.
static const char *last_error_in(Arena *arena, Str text) {
  size_t last = text.length;
  for (size_t at = 0; (at += str_find(str_after(text, at), "error: ")) < text.length; at++)
    last = at;
  if (last == text.length)
    return "the pass failed";
  return arena_string(arena,
                      str_slice(text, line_start_before(text, last), line_end_after(text, last)));
}

// A blank line after the first op ends a dump, unless resources follow it. Messages may come next.
// The log is cut off at the next header.
static void read_dump(Stage *stage, Str log, size_t start, bool wants_origins) {
  size_t at = start;
  bool has_begun = false;
  for (size_t line = 0, end; at < log.length; at = end, line++) {
    end = next_line(log, at);
    size_t first = at;
    while (first < end && log.data[first] == ' ')
      first++;
    char c = str_at(log, first);
    if (has_begun && char_is_line_end(c) && !str_starts_with(str_after(log, end), "{-#"))
      break;
    bool is_module = first == at && str_starts_with(str_after(log, at), "module ");
    bool is_op = char_is_letter(c) || c == '%' || c == '"';
    has_begun |= is_op;
    if (is_module || !is_op)
      continue;
    stage->operations++;
    if (wants_origins)
      vec_push(&stage->origins, (Origin){line, range_new(first, line_end_after(log, first))});
  }
  stage->text = str_slice(log, start, at);
}

// The log is cut off at the header of the failed pass. `previous` is where the dump before starts.
static const char *failure_in(Arena *arena, Str log, size_t previous) {
  Stage dump = {0};
  if (previous)
    read_dump(&dump, log, previous, false);
  return last_error_in(arena, str_after(log, previous + dump.text.length));
}

// Says whether the sink wants more.
static bool provide(Str text, StageSink *sink, bool has_origins) {
  Arena arena = {0};
  bool wants_more = true;
  for (size_t at = next_header(text, 0), previous = 0; wants_more && at < text.length;) {
    size_t start = next_line(text, at), next = next_header(text, start);
    Str header = str_slice(text, at, start);
    Stage stage = {log_stage_name(&arena, header), .language = "mlir"};
    StageNeed need = sink->need(sink, stage.name);
    if (str_find(header, " Failed") < header.length)
      stage.error = failure_in(&arena, str_slice(text, 0, at), previous);
    else if (need != NEEDS_NAME)
      read_dump(&stage, str_slice(text, 0, next), start, has_origins && need == NEEDS_ORIGINS);
    wants_more = sink->take(sink, &stage) && !stage.error;
    vec_free(&stage.origins);
    previous = start;
    at = next;
  }
  arena_free(&arena);
  return wants_more;
}

static const char *check_size(Arena *arena, const char *path, Str text) {
  return text.length > LIMIT_LOG_BYTES
             ? arena_printf(arena, "'%s' is past the limit of %d MiB for a log", path,
                            LIMIT_LOG_BYTES >> 20)
             : NULL;
}

const char *log_provide_stages(Arena *arena, const char *path, Str text, StageSink *sink) {
  const char *error = check_size(arena, path, text);
  if (!error)
    provide(text, sink, true);
  return error;
}

static void collect_dumps(Arena *arena, const char *path, size_t depth, Words *paths) {
  Folder *folder = folder_open(path);
  if (!folder)
    return;
  for (FolderEntry entry; (entry = folder_next(folder)).name;) {
    const char *inner = arena_printf(arena, "%s/%s", path, entry.name);
    FileFacts facts;
    if (entry.is_folder && depth < LIMIT_NESTING)
      collect_dumps(arena, inner, depth + 1, paths);
    else if (char_is_digit(entry.name[0]) && str_ends_with(str_from(inner), ".mlir") &&
             folder_examine_file(inner, &facts) && facts.is_regular)
      arena_push(arena, paths, inner);
  }
  folder_close(folder);
}

// `1_4_cse.mlir` counts the passes on each enclosing op, and then those on its own. An op that has
// had none counts as -1, written without its sign; adding one puts that first. 0 is for the end.
static uint64_t next_counter(const char **name) {
  char *end;
  uint32_t counter = (uint32_t)strtoull(*name, &end, 10);
  if (!char_is_digit(**name) || *end != '_')
    return 0;
  *name = end + 1;
  return (uint64_t)(uint32_t)(counter + 1) + 1;
}

static int compare_dumps(const void *a, const void *b) {
  const char *first = *(const char *const *)a, *second = *(const char *const *)b;
  const char *first_name = strrchr(first, '/') + 1, *second_name = strrchr(second, '/') + 1;
  for (;;) {
    uint64_t x = next_counter(&first_name), y = next_counter(&second_name);
    if (x != y)
      return x < y ? -1 : 1;
    if (!x)
      return strcmp(first, second);
  }
}

const char *log_folder_provide_stages(Arena *arena, const char *path, StageSink *sink) {
  Words paths = {0};
  collect_dumps(arena, path, 0, &paths);
  if (!paths.count)
    return arena_printf(arena, "'%s' is a folder, and has no dumps such as 0_cse.mlir", path);
  vec_sort(&paths, compare_dumps);
  const char *error = NULL;
  for (size_t i = 0, wants_more = true; i < paths.count && wants_more && !error; i++) {
    Text text = {0};
    if (!file_read(paths.items[i], LIMIT_LOG_BYTES, &text))
      error = arena_printf(arena, "cannot read '%s': %s", paths.items[i], strerror(errno));
    else
      error = check_size(arena, paths.items[i], text_str(&text));
    wants_more = !error && provide(text_str(&text), sink, false);
    text_free(&text);
  }
  return error;
}
