#include "front/toy_format.h"
#include "ide/place.h"

static size_t skip_space(Str text, size_t offset) {
  while (char_is_space(str_at(text, offset)))
    offset++;
  return offset;
}

// The formatter changes only white space. An edit for each gap keeps the cursor where it was.
static void add_differences(Edits *edits, Arena *arena, Str before, Str after) {
  for (size_t old = 0, fresh = 0; old <= before.length; old++, fresh++) {
    Range gap = range_new(old, skip_space(before, old));
    Str wanted = str_slice(after, fresh, skip_space(after, fresh));
    old = gap.end;
    fresh += wanted.length;
    if (str_at(before, old) != str_at(after, fresh) ||
        (old == before.length) != (fresh == after.length)) {
      gap.end = (uint32_t)before.length;
      wanted = str_after(after, fresh - wanted.length);
      old = before.length;
    }
    if (!str_equal(str_range(before, gap), wanted))
      arena_push(arena, edits, (Edit){gap, arena_string(arena, wanted)});
  }
}

bool ide_format(const Unit *unit, Arena *arena, Edits *edits) {
  if (!unit_is_toy(unit) || diagnostics_first_error(&unit->document->diagnostics, PHASE_SYNTAX))
    return false;
  Text formatted = {0};
  toy_format(&formatted, source_str(unit_source(unit)));
  add_differences(edits, arena, source_str(unit_source(unit)), text_str(&formatted));
  text_free(&formatted);
  return true;
}
