#include "ide/fixes.h"

// Each trial analyses the file twice more, so a selection full of errors gets only its first fixes.
enum { MOST_TRIALS = 16 };

typedef struct {
  const Unit *unit;
  Unit *copy; // made at the first trial, and restored after each
  size_t count;
} Trials;

static size_t count_like(const Diagnostics *diagnostics, const Diagnostic *wanted, Range range) {
  size_t count = 0;
  VEC_EACH (each, &diagnostics->list)
    count += (*each)->code == wanted->code && range_overlaps((*each)->range, range);
  return count;
}

static size_t count_errors(const Diagnostics *diagnostics, Phase last_phase) {
  size_t count = 0;
  VEC_EACH (each, &diagnostics->list)
    count += diagnostic_severity(*each) == SEVERITY_ERROR && diagnostic_phase(*each) <= last_phase;
  return count;
}

// A mended syntax error or name may bring to light a mistake of a later phase, which is no fault.
static bool is_better(const Diagnostics *before, const Diagnostics *after, const Diagnostic *fixed,
                      size_t growth) {
  bool is_error = fixed && diagnostic_severity(fixed) == SEVERITY_ERROR;
  Phase phase = is_error ? diagnostic_phase(fixed) : PHASE_SHAPES;
  if (count_errors(after, phase) + is_error > count_errors(before, phase))
    return false;
  return !fixed || is_error ||
         count_like(after, fixed, range_new(fixed->range.start, fixed->range.end + growth)) <
             count_like(before, fixed, fixed->range) ||
         after->counts[SEVERITY_WARNING] < before->counts[SEVERITY_WARNING];
}

static bool works(Trials *self, const Action *action) {
  if (!action->edits.count || self->count++ >= MOST_TRIALS)
    return false;
  Str text = source_str(unit_source(self->unit));
  if (!self->copy)
    self->copy = unit_new(self->unit->document->language, text);
  size_t growth = 0;
  for (size_t i = action->edits.count; i--;) {
    const Edit *edit = &action->edits.items[i];
    unit_edit(self->copy, edit->range, str_from(edit->text));
    growth += strlen(edit->text);
  }
  unit_update(self->copy);
  bool helps = is_better(&self->unit->diagnostics, &self->copy->diagnostics, action->fixes, growth);
  unit_edit(self->copy, range_new(0, unit_source(self->copy)->text.count), text);
  return helps;
}

// These need no trial: a shape that is the same in every instance reshapes nothing.
static void add_shape_declarations(Actions *actions, const Unit *unit, Arena *arena, Range range) {
  Place name = place_of_name(unit, range.start);
  if (!name.mention || !name.mention->defines)
    return;
  Hints hints = ide_hints(unit, arena, range_at(place_range(name).end), true, false);
  VEC_EACH (hint, &hints) {
    if (!hint->is_insertable)
      continue;
    Action action = {.title = arena_printf(arena, "Declare '%.*s' with its shape %s",
                                           STR_ARG(place_text(name)), hint->label)};
    arena_push(arena, &action.edits, (Edit){range_at(hint->offset), hint->label});
    arena_push(arena, actions, action);
  }
}

Actions ide_actions(const Unit *unit, Arena *arena, Range range) {
  Actions actions = {0};
  Trials trials = {.unit = unit};
  VEC_EACH (diagnostic, &unit->diagnostics.list) {
    if (!range_overlaps((*diagnostic)->range, range))
      continue;
    Actions guesses = fixes_guess(unit, arena, *diagnostic);
    VEC_EACH (guess, &guesses)
      if (works(&trials, guess))
        arena_push(arena, &actions, *guess);
  }
  unit_delete(trials.copy);
  add_shape_declarations(&actions, unit, arena, range);
  return actions;
}
