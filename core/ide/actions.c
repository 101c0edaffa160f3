#include "ide/all_sizes.h"
#include "ide/fixes.h"

// Each trial is an edit to analyse, so a selection full of errors gets only its first fixes.
enum { MOST_TRIALS = 16 };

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

static bool works(Unit *unit, Arena *arena, const Diagnostics *before, const Action *action) {
  Str *replaced = ARENA_ARRAY(arena, Str, action->edits.count);
  size_t growth = 0;
  for (size_t i = action->edits.count; i--;) {
    const Edit *edit = &action->edits.items[i];
    replaced[i] = arena_str(arena, str_range(source_str(unit_source(unit)), edit->range));
    unit_edit(unit, edit->range, str_from(edit->text));
    growth += strlen(edit->text);
  }
  unit_update(unit);
  bool helps = is_better(before, &unit->diagnostics, action->fixes, growth);
  for (size_t i = 0; i < action->edits.count; i++) {
    const Edit *edit = &action->edits.items[i];
    unit_edit(unit, range_shift(range_new(0, strlen(edit->text)), edit->range.start), replaced[i]);
  }
  return helps;
}

// The guesses point to the unit's diagnostics, so those are set aside and put back.
static Actions keep_working(Unit *unit, Arena *arena, Actions guesses) {
  Actions kept = {0};
  Diagnostics before = unit->diagnostics;
  unit->diagnostics = (Diagnostics){0};
  VEC_EACH (guess, &guesses)
    if (works(unit, arena, &before, guess))
      arena_push(arena, &kept, *guess);
  unit_update(unit);
  diagnostics_free(&unit->diagnostics);
  unit->diagnostics = before;
  return kept;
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

// From a function's name, or one of its parameters.
static void add_named_shapes(Actions *actions, const Unit *unit, Arena *arena, Range range) {
  Place name = place_of_name(unit, range.start);
  if (!name.mention || !name.mention->defines || !unit_is_toy(unit) ||
      (name.mention->kind != MENTION_FUNCTION && name.mention->kind != MENTION_PARAMETER))
    return;
  name.mention = name.item->mentions.items[0];
  Demands demands = name.mention->kind == MENTION_FUNCTION ? demands_of(name, arena) : (Demands){0};
  if (demands.edits.count)
    arena_push(arena, actions,
               (Action){.title = arena_printf(arena, "Write the shapes down: %s", demands.label),
                        .edits = demands.edits});
}

Actions ide_actions(Unit *unit, Arena *arena, Range range) {
  Actions guesses = {0};
  VEC_EACH (diagnostic, &unit->diagnostics.list) {
    if (!range_overlaps((*diagnostic)->range, range) || guesses.count == MOST_TRIALS)
      continue;
    Actions more = fixes_guess(unit, arena, *diagnostic);
    VEC_EACH (guess, &more)
      if (guess->edits.count && guesses.count < MOST_TRIALS)
        arena_push(arena, &guesses, *guess);
  }
  Actions actions = keep_working(unit, arena, guesses);
  add_shape_declarations(&actions, unit, arena, range);
  add_named_shapes(&actions, unit, arena, range);
  return actions;
}
