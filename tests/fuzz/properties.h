// What must hold of any text at all. A fuzz target aborts when one of these checks fails.
#pragma once

#include "../unit/snapshot.h"
#include "analysis/values.h"
#include "ir/verifier.h"

// The input's own hash picks an edit: a piece is cut out, and then put back.
static inline void check_edit(Unit *unit, Str text) {
  uint64_t seed = str_hash(text);
  size_t start = random_below(&seed, text.length + 1), length = random_below(&seed, 8);
  Range cut = range_new(start, MIN(start + length, text.length));
  unit_edit(unit, cut, str_from(""));
  unit_update(unit);
  equals_fresh_open(unit);
  unit_edit(unit, range_at(start), str_range(text, cut));
  unit_update(unit);
  equals_fresh_open(unit);
}

static inline void compute_values(const Unit *unit) {
  VEC_EACH (function, &unit->shapes.functions) {
    if (!(*function)->source.is_valid)
      continue;
    const Instance *last = (*function)->base ? *vec_last(&(*function)->instances) : NULL;
    Arena arena = {0};
    KnownValues values =
        known_values_new(unit->document->context, &arena, (*function)->source.op, last);
    known_values_free(&values);
    arena_free(&arena);
  }
}

static inline bool has_opaque_op(const Module *module) {
  EACH_NESTED_OP (op, module->root)
    if (op_has_trait(op, OP_OPAQUE))
      return true;
  return false;
}

// Where an unknown op ends is a guess, so only IR that is all known must read back the same.
static inline void check_reads_back(Module *module, bool generic) {
  Text printed = {0}, again = {0};
  print_ir(&printed, module->context, module->root, (PrintOptions){.generic = generic});
  Unit *unit = unit_open(LANGUAGE_MLIR, text_str(&printed));
  const Diagnostic *error = diagnostics_first_error(&unit->diagnostics, PHASE_NAMES);
  if (error)
    add_diagnostics(&again, unit);
  else
    add_ir(&again, unit, generic);
  if (!has_opaque_op(module) && !(error && error->code == CODE_LIMIT))
    CHECK_TEXT(text_string(&again), text_string(&printed));
  unit_delete(unit);
  text_free(&printed);
  text_free(&again);
}

static inline void check_module(Module *module) {
  Diagnostics diagnostics = {0};
  if (verify_module(module, &diagnostics)) {
    check_reads_back(module, false);
    check_reads_back(module, true);
  } else {
    CHECK_TEXT(diagnostics.list.items[0]->message, "");
  }
  diagnostics_free(&diagnostics);
}

// The caller deletes the unit.
static inline Unit *check_front_end(Language language, Str text) {
  Unit *unit = unit_open(language, text);
  VEC_EACH (diagnostic, &unit->diagnostics.list)
    CHECK((*diagnostic)->range.start <= (*diagnostic)->range.end &&
          (*diagnostic)->range.end <= text.length);
  compute_values(unit);
  check_edit(unit, text);
  // A dump may lack the functions that it calls.
  if (!diagnostics_error_count(&unit->diagnostics) && !unit->document->has_dumps) {
    Module *module = document_module(unit->document, 0);
    check_module(module);
    module_delete(module);
  }
  return unit;
}
