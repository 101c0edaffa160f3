#include "front/toy/format.h"
#include "ide/place.h"
#include "support/unicode.h"

// Editors take long over many small edits, and then send each of them back.
enum { MOST_EDITS = 1000 };

static size_t skip_space(Str text, size_t offset) {
  while (char_is_space(str_at(text, offset)))
    offset++;
  return offset;
}

// The white space to write for a gap, given what the formatter wants there.
static Str styled_gap(Arena *arena, FormatStyle style, Str old, Str wanted, bool is_last) {
  size_t trailing = line_end_after(old, 0);
  bool ended_line = trailing < old.length;
  if (is_last && !ended_line && style.keeps_missing_line_end)
    wanted = str_from("");
  if (is_last && ended_line && style.keeps_final_blank_lines)
    wanted = str_after(old, trailing);
  bool stays_trailing = is_last || (ended_line && char_is_line_end(str_at(wanted, 0)));
  if (!style.keeps_trailing_space || !stays_trailing)
    return wanted;
  return str_from(arena_printf(arena, "%.*s%.*s", (int)trailing, old.data, STR_ARG(wanted)));
}

// The formatter changes only white space. An edit for each gap keeps the cursor where it was.
static void add_differences(Edits *edits, Arena *arena, Range range, FormatStyle style, Str before,
                            Str after) {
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
    } else if (gap.start) {
      wanted = styled_gap(arena, style, str_range(before, gap), wanted, old == before.length);
    }
    if (range_touches(range, gap.end) && !str_equal(str_range(before, gap), wanted))
      arena_push(arena, edits, (Edit){gap, arena_string(arena, wanted)});
  }
}

static void join_edits(Edits *edits, Arena *arena, Str before) {
  Range whole = range_at(edits->items[0].range.start);
  Text text = {0};
  VEC_EACH (edit, edits) {
    text_add_str(&text, str_slice(before, whole.end, edit->range.start));
    text_add(&text, edit->text);
    whole.end = edit->range.end;
  }
  // A comment may hold any bytes, but an edit only UTF-8 without NULs.
  Text valid = {0};
  unicode_add_valid(&valid, text_str(&text));
  if (valid.count == text.count) {
    edits->items[0] = (Edit){whole, arena_string(arena, text_str(&text))};
    edits->count = 1;
  }
  text_free(&valid);
  text_free(&text);
}

bool ide_format(const Unit *unit, Arena *arena, Range range, FormatStyle style, Edits *edits) {
  if (!unit_is_toy(unit) || diagnostics_first_error(&unit->document->diagnostics, PHASE_SYNTAX))
    return false;
  Text formatted = {0};
  toy_format_indented(&formatted, source_str(unit_source(unit)),
                      style.indent ? style.indent : TOY_INDENT);
  add_differences(edits, arena, range, style, source_str(unit_source(unit)), text_str(&formatted));
  text_free(&formatted);
  if (edits->count > MOST_EDITS)
    join_edits(edits, arena, source_str(unit_source(unit)));
  return true;
}
