#include "ir/text/later_names.h"

// Positions among the tokens.
typedef struct {
  size_t region, block; // of the `{` and of the label before a definition, or 0
} Place;

typedef struct Definition {
  Place place;
  size_t position;
  struct Definition *next;
} Definition;

// Results stand before an `=`, and the arguments of a block in the parentheses after its label.
static void index_definitions(Reader *self) {
  Reader cursor = *self;
  Vec(Place) outer = {0};
  Place place = {0};
  int closes_list = TOKEN_END;
  for (cursor.next = 0; cursor.tokens[cursor.next].kind != TOKEN_END; cursor.next++) {
    const Token *token = &cursor.tokens[cursor.next];
    if (token->kind == '{') {
      vec_push(&outer, place);
      place = (Place){cursor.next, 0};
    } else if (token->kind == '}' && outer.count) {
      place = vec_pop(&outer);
    } else if (reader_at_block_label(&cursor)) {
      place.block = cursor.next;
      closes_list = token[1].kind == '(' ? ')' : TOKEN_END;
    } else if (token->kind == ')' && token[1].kind == ':') {
      closes_list = TOKEN_END;
    } else if (token->kind == TOKEN_VALUE && (closes_list || reader_at_operation(&cursor))) {
      Str name = reader_text(&cursor);
      Definition added = {place, cursor.next, map_get(&self->later_names, name)};
      map_put(&self->later_names, name, ARENA_COPY(self->builder.arena, &added, 1));
    }
  }
  vec_free(&outer);
}

bool reader_defines_later(Reader *self, bool in_later_block) {
  if (!self->knows_later_names)
    index_definitions(self);
  self->knows_later_names = true;
  Str name = reader_text(self);
  name.length = str_find(name, "#");
  for (const Definition *definition = map_get(&self->later_names, name);
       definition && definition->position > self->next; definition = definition->next)
    if (definition->place.region < self->next &&
        (!in_later_block || definition->place.block > self->next))
      return true;
  return false;
}
