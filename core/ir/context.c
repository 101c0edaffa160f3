#include "ir/context.h"

Context *context_new(Registry *registry) {
  Context *self = NEW(Context);
  self->registry = registry;
  return self;
}

void context_want_dialect(Context *self, Str name) {
  enum { MOST_WANTED = 64 };
  bool is_new = name.length && self->wanted_dialects.count < MOST_WANTED;
  for (size_t i = 0; is_new && i < name.length; i++)
    is_new = char_is_word(name.data[i]);
  for (size_t i = self->wanted_dialects.count; is_new && i--;)
    is_new = !str_is(name, self->wanted_dialects.items[i]);
  if (is_new)
    arena_push(&self->arena, &self->wanted_dialects, arena_string(&self->arena, name));
}

void context_delete(Context *self) {
  arena_free(&self->arena);
  map_free(&self->types);
  map_free(&self->plain_types);
  map_free(&self->opaque_ops);
  text_free(&self->spelling);
  free(self);
}
