// Uses a library of loaded records as toyc and the server do.
#pragma once

#include "../unit/harness.h"
#include "ide/ide.h"
#include "ir/greedy.h"
#include "ir/verifier.h"
#include "tablegen/library.h"

static inline Unit *unit_open_with(const Library *library, Str text) {
  Unit *unit = unit_new(library->registry, LANGUAGE_MLIR, text);
  unit_update(unit);
  VEC_EACH (diagnostic, &unit->diagnostics.list)
    CHECK((*diagnostic)->range.start <= (*diagnostic)->range.end &&
          (*diagnostic)->range.end <= text.length);
  return unit;
}

// A user's format may be ambiguous, so what is printed need not read back the same.
static inline void print_and_read(const Library *library, const Module *module, bool generic) {
  Text printed = {0};
  print_ir(&printed, module->context, module->root, (PrintOptions){.generic = generic});
  unit_delete(unit_open_with(library, text_str(&printed)));
  text_free(&printed);
}

static inline void ask_as_editor(const Unit *unit) {
  Arena arena = {0};
  Str text = source_str(unit_source(unit));
  uint64_t seed = str_hash(text);
  size_t at = random_below(&seed, text.length + 1);
  at = MIN(at + str_find(str_after(text, at), ".") + 1, text.length);
  ide_hover(unit, &arena, at);
  ide_completions(unit, &arena, at);
  arena_free(&arena);
}

static inline void use_library(const Library *library, Str text) {
  Unit *unit = unit_open_with(library, text);
  ask_as_editor(unit);
  if (!diagnostics_error_count(&unit->diagnostics)) {
    Module *module = document_module(unit->document, 0);
    Diagnostics diagnostics = {0};
    if (!verify_module(module, &diagnostics))
      CHECK_TEXT(diagnostics.list.items[0]->message, "");
    print_and_read(library, module, false);
    print_and_read(library, module, true);
    if (library->registry->patterns.count) {
      rewrite_by_patterns(module);
      if (verify_module(module, &diagnostics))
        print_and_read(library, module, false);
    }
    diagnostics_free(&diagnostics);
    module_delete(module);
  }
  unit_delete(unit);
}
