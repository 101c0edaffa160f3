// What the unit tests share. Each test file is a program; it exits with 1 if a check fails.
#pragma once

#include "dialects/dialect.h"
#include "driver/unit.h"
#include "ir/text/printer.h"
#include "platform/file.h"
#include "support/render.h"

#include <stdio.h>

static int failed_checks;

static inline bool check_at(const char *file, int line, bool holds, const char *what) {
  if (!holds)
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
  failed_checks += !holds;
  return holds;
}

static inline bool check_text_at(const char *file, int line, const char *got, const char *wanted) {
  if (check_at(file, line, strcmp(got, wanted) == 0, "the texts differ"))
    return true;
  fprintf(stderr, "--- got\n%s\n--- wanted\n%s\n", got, wanted);
  return false;
}

#define CHECK(...) check_at(__FILE__, __LINE__, (__VA_ARGS__), #__VA_ARGS__)
#define CHECK_TEXT(got, wanted) check_text_at(__FILE__, __LINE__, got, wanted)

static inline int test_status(void) {
  return failed_checks > 0;
}

// The same seed gives the same series on every machine.
static inline size_t random_below(uint64_t *seed, size_t bound) {
  *seed = *seed * 6364136223846793005u + 1442695040888963407u;
  return (size_t)(*seed >> 33) % bound;
}

static inline Text read_sample(const char *path) {
  Text text = {0};
  if (!file_read(path, LIMIT_SOURCE_BYTES, &text)) {
    perror(path);
    exit(2);
  }
  return text;
}

// It stays reachable to the end, so it is no leak.
static inline Registry *test_registry(void) {
  static Registry *registry;
  return registry ? registry : (registry = dialects_new_registry());
}

static inline Unit *unit_open(Language language, Str text) {
  Unit *unit = unit_new(test_registry(), language, text);
  unit_update(unit);
  return unit;
}

static inline void add_diagnostics(Text *out, const Unit *unit) {
  VEC_EACH (diagnostic, &unit->diagnostics.list)
    render_diagnostic(out, *diagnostic, &(RenderOptions){unit_source(unit), "text", false});
}

// The unit must have no errors but in shapes.
static inline void add_ir(Text *out, const Unit *unit, bool generic) {
  for (size_t section = 0; section < document_section_count(unit->document); section++) {
    Module *module = document_module(unit->document, section);
    text_add(out, section ? "// -----\n" : "");
    print_ir(out, module->context, module->root, (PrintOptions){.generic = generic});
    module_delete(module);
  }
}
