#include "ir/context.h"

#include "ir/op_info.h"

static void register_names(Context *self, const OpInfo *info, const char *names) {
  while (names && *names) {
    size_t length = strcspn(names, " ");
    map_put(&self->ops, (Str){names, length}, info);
    names += length + (names[length] == ' ');
  }
}

Context *context_new(const Dialect *const *dialects) {
  Context *self = NEW(Context);
  self->dialects = dialects;
  for (; *dialects; dialects++) {
    for (const OpInfo *const *info = (*dialects)->ops; *info; info++) {
      register_names(self, *info, (*info)->name);
      register_names(self, *info, (*info)->short_name);
      register_names(self, *info, (*info)->old_names);
    }
  }
  return self;
}

void context_delete(Context *self) {
  arena_free(&self->arena);
  map_free(&self->types);
  map_free(&self->ops);
  text_free(&self->spelling);
  free(self);
}

const OpInfo *context_find_op(const Context *self, Str name) {
  // In 2020 the ops with bare names belonged to a dialect called `std`.
  return map_get(&self->ops, str_starts_with(name, "std.") ? str_after(name, 4) : name);
}
