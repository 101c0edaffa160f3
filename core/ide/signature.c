#include "ide/brackets.h"
#include "ide/describe.h"

typedef struct {
  size_t offset, commas;
} OpenBracket;

// The name is looked up by its text, since a half-typed call has no mention.
static Signature signature_of(const Unit *unit, Arena *arena, const Item *item, size_t bracket) {
  Str text = source_str(unit_source(unit));
  size_t end = bracket;
  while (end && char_is_space(text.data[end - 1]))
    end--;
  size_t start = end;
  while (start && (char_is_word(text.data[start - 1]) ||
                   (!unit_is_toy(unit) && char_is_one_of(text.data[start - 1], "@$."))))
    start--;
  if (text.data[bracket] != '(' || start == end || start < item->range.start ||
      (!unit_is_toy(unit) && text.data[start] != '@'))
    return (Signature){0};
  const Mention *written = place_at(unit, start).mention;
  if (written && written->defines)
    return (Signature){0};
  const ToyBuiltin *builtin =
      unit_is_toy(unit) ? toy_find_builtin(unit->document, str_slice(text, start, end)) : NULL;
  if (builtin)
    return describe_builtin(builtin, arena);
  Mention name = {.kind = MENTION_FUNCTION,
                  .range = range_new(start - item->range.start, end - item->range.start)};
  Place definition = place_definition((Place){unit, item, &name});
  return place_function(definition) ? describe_function(definition, arena) : (Signature){0};
}

// Its parameters are the operands, in the order of its syntax.
static Signature signature_of_op(const Unit *unit, Arena *arena, size_t offset) {
  TypedOp typed = op_being_typed(unit, offset);
  const OpInfo *op = typed.info;
  if (!op || !op->example)
    return (Signature){0};
  Signature self = {strstr(op->example, op->name),
                    .documentation =
                        arena_printf(arena, "%s%s%s", op->summary ? op->summary : "",
                                     op->summary ? "\n\n" : "", describe_fields(op, arena)),
                    .active = typed.operands};
  for (const char *at = self.label; (at = strchr(at, '%')); at++) {
    size_t start = (size_t)(at - self.label), end = start + 1;
    while (char_is_word(self.label[end]))
      end++;
    if (self.label[end] == '.') // a run of them
      self.active = MIN(self.active, self.parameters.count);
    arena_push(arena, &self.parameters, range_new(start, end));
  }
  return self;
}

Signature ide_signature(const Unit *unit, Arena *arena, size_t offset) {
  Signature found = {0};
  const Item *item = place_at(unit, offset ? offset - 1 : 0).item;
  if (!item || offset < item->range.start || marks_hide(unit, offset))
    return found;
  Vec(OpenBracket) open = {0};
  MarkScanner scanner = marks_start(unit, range_new(item->range.start, offset));
  for (char mark; (mark = marks_next(&scanner));) {
    if (mark_opens(mark))
      vec_push(&open, (OpenBracket){scanner.range.start, 0});
    else if (mark == ',' && open.count)
      vec_last(&open)->commas++;
    else if (mark == ';')
      open.count = 0;
    else if (mark_closes(mark) && open.count)
      open.count--;
  }
  while (open.count && !found.label) {
    OpenBracket bracket = vec_pop(&open);
    found = signature_of(unit, arena, item, bracket.offset);
    found.active = bracket.commas;
  }
  vec_free(&open);
  return found.label || unit_is_toy(unit) ? found : signature_of_op(unit, arena, offset);
}
