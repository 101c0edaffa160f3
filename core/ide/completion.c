#include "ide/completion.h"

#include "ide/brackets.h"

#include "support/spelling.h"

// Nobody reads far down a long list; they type on, and then the editor asks again.
enum { MOST_COMPLETIONS = 300, MOST_TOY_COMPLETIONS = 100, MOST_DESCRIBED = 60 };

bool completer_wants(Completer *self, Str label) {
  if (!label.length || !name_has_letters(label, self->typed) || map_get(&self->offered, label))
    return false;
  self->result.is_incomplete |= self->result.list.count >=
                                (unit_is_toy(self->unit) ? MOST_TOY_COMPLETIONS : MOST_COMPLETIONS);
  return !self->result.is_incomplete;
}

Completion *completer_add(Completer *self, CompletionKind kind, Str label) {
  Str copy = arena_str(self->arena, label);
  map_put(&self->offered, copy, self);
  arena_push(self->arena, &self->result.list, (Completion){.kind = kind, .label = copy.data});
  return vec_last(&self->result.list);
}

// Whether what a snippet would add is there already, as in `de|f f()` or `tens|<2xf32>`.
static bool is_continued(Str after) {
  size_t at = 0;
  while (str_at(after, at) == ' ')
    at++;
  return char_is_word(str_at(after, at)) || str_at(after, at) == '<';
}

Completions ide_completions(const Unit *unit, Arena *arena, size_t offset) {
  Str text = source_str(unit_source(unit));
  bool is_toy = unit_is_toy(unit);
  size_t start = offset;
  while (start && (char_is_word(text.data[start - 1]) ||
                   (!is_toy && char_is_one_of(text.data[start - 1], ".$"))))
    start--;
  start -= start && !is_toy && char_is_one_of(text.data[start - 1], "%@^#!");
  size_t dot = str_find(str_slice(text, start, offset), ".");
  Completer self = {.unit = unit,
                    .arena = arena,
                    .item = place_at(unit, start ? start - 1 : 0).item,
                    .before = str_slice(text, 0, start),
                    .typed = str_slice(text, start, offset),
                    .result.range = range_new(start, offset)};
  if (!marks_hide(unit, offset) && !char_is_digit(str_at(self.typed, 0))) {
    (is_toy ? complete_toy : complete_mlir)(&self);
    if (dot && dot < self.typed.length && !char_is_one_of(self.typed.data[0], "%@^"))
      self.result.dialect = str_slice(self.typed, !char_is_letter(self.typed.data[0]), dot);
  }
  if (is_continued(str_after(text, offset)))
    VEC_EACH (entry, &self.result.list)
      entry->snippet = NULL;
  for (size_t i = MOST_DESCRIBED; i < self.result.list.count; i++) {
    self.result.list.items[i].detail = self.result.list.items[i].documentation = NULL;
    self.result.is_incomplete = true;
  }
  map_free(&self.offered);
  return self.result;
}
