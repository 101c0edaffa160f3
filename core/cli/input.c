#include "cli/input.h"

#include "cli/dialects.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "support/render.h"
#include "support/unicode.h"

#include <errno.h>
#include <unistd.h>

// No Toy starts like this, so one toyc can be piped into the next.
static bool looks_like_mlir(Str text) {
  static const char *const STARTS[] = {"//",   "\"",    "%",      "module ", "module{", "func.",
                                       "toy.", "llvm.", "#map =", "#set =",  "#loc"};
  text = str_trim(str_after(text, unicode_bom_length(text)));
  for (size_t i = 0; i < COUNT_OF(STARTS); i++)
    if (str_starts_with(text, STARTS[i]))
      return true;
  return false;
}

static Language language_of(const Options *options, Str name, Str text) {
  if (options->language)
    return strcmp(options->language, "mlir") == 0 ? LANGUAGE_MLIR : LANGUAGE_TOY;
  bool is_mlir = options_name_tool(options) || looks_like_mlir(text);
  return !str_ends_with(name, ".toy") && is_mlir ? LANGUAGE_MLIR : language_of_path(name);
}

const char *input_name(const Options *options, const char *path) {
  return strcmp(path, "-") != 0 ? path : options->stdin_name ? options->stdin_name : "<stdin>";
}

bool input_read(const Options *options, const char *path, size_t limit, Text *out) {
  bool is_read = strcmp(path, "-") == 0 ? file_read_all(STDIN_FILENO, limit, out)
                                        : file_read(path, limit, out);
  return is_read || complain("cannot read '%s': %s", input_name(options, path), strerror(errno));
}

static bool wants_colour(void) {
  const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return isatty(STDERR_FILENO) && !(refusal && *refusal) &&
         !(terminal && strcmp(terminal, "dumb") == 0);
}

void report_diagnostics(const char *path, const Source *source, const Diagnostics *diagnostics) {
  Text text = {0};
  VEC_EACH (each, &diagnostics->list)
    render_diagnostic(&text, *each, &(RenderOptions){source, path, wants_colour()});
  file_write_all(STDERR_FILENO, text_str(&text));
  text_free(&text);
}

// Only reading tells which of upstream's dialects a file uses. Their ops may hide yet others.
static void add_upstream(Input *self, const Options *options) {
  Arena arena = {0};
  Words wanted = {0};
  while (unit_add_wanted_dialects(self->unit, &arena, &wanted)) {
    Library *larger = dialects_for_file(options, self->name, wanted, true, &(bool){true});
    if (!larger || larger->dialects.count == self->library->dialects.count) {
      library_delete(larger);
      break;
    }
    unit_set_registry(self->unit, larger->registry);
    library_delete(self->library);
    self->library = larger;
  }
  arena_free(&arena);
}

bool input_analyse(Input *self, const Options *options, const char *name, Str text) {
  int64_t start = clock_microseconds();
  bool asks_upstream = false;
  // Formatting is the same whatever functions there are.
  Library *library = options->command == COMMAND_FORMAT
                         ? library_new(&(Bundle){0})
                         : dialects_for_file(options, name, (Words){0}, false, &asks_upstream);
  if (!library)
    return false;
  *self = (Input){
      name, library,
      .unit = unit_new(library->registry, language_of(options, str_from(name), text), text)};
  unit_update(self->unit);
  if (asks_upstream)
    add_upstream(self, options);
  self->microseconds = clock_microseconds() - start;
  size_t parts = document_section_count(self->unit->document);
  self->range = options->part && options->part <= parts
                    ? document_section_range(self->unit->document, options->part - 1)
                    : range_new(0, UINT32_MAX);
  if (options->part <= parts)
    return true;
  input_close(self);
  return complain("there is no part %zu: '%s' has %zu", options->part, name, parts);
}

bool input_open(Input *self, const Options *options, const char *path) {
  Text text = {0};
  bool is_open = input_read(options, path, LIMIT_SOURCE_BYTES, &text) &&
                 input_analyse(self, options, input_name(options, path), text_str(&text));
  text_free(&text);
  return is_open;
}

void input_close(Input *self) {
  unit_delete(self->unit);
  library_delete(self->library);
}

void input_report(const Input *self, const Diagnostics *diagnostics, Phase last_phase) {
  RenderOptions options = {unit_source(self->unit), self->name, wants_colour()};
  Text text = {0};
  VEC_EACH (each, &diagnostics->list)
    if (!(*each)->is_echo && diagnostic_phase(*each) <= last_phase &&
        range_touches(self->range, (*each)->range.start))
      render_diagnostic(&text, *each, &options);
  file_write_all(STDERR_FILENO, text_str(&text));
  text_free(&text);
}
