#include "ir/context.h"

Context *context_new(Registry *registry) {
  Context *self = NEW(Context);
  self->registry = registry;
  return self;
}

void context_delete(Context *self) {
  arena_free(&self->arena);
  map_free(&self->types);
  map_free(&self->plain_types);
  text_free(&self->spelling);
  free(self);
}
