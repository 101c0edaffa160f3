#include "ir/text/value_names.h"

#include "ir/text/opaque.h"

static const char *numbered(NameScope *self, const char *prefix, size_t number) {
  Text name = {0};
  text_add(&name, prefix);
  text_add_integer(&name, (int64_t)number);
  return text_finish(&name, &self->arena);
}

static const char *result_name(NameScope *self, const Op *op) {
  Text hint = {0};
  if (op->info->name_result) {
    text_add_char(&hint, '%');
    op->info->name_result(&hint, op);
  }
  if (hint.count <= 1) {
    text_free(&hint);
    return numbered(self, "%", self->next_number++);
  }
  for (size_t length = hint.count; map_get(&self->taken, text_str(&hint));) {
    text_truncate(&hint, length);
    text_printf(&hint, "_%zu", self->next_suffix++);
  }
  const char *name = text_finish(&hint, &self->arena);
  map_put(&self->taken, str_from(name), name);
  return name;
}

static void name_results(NameScope *self, const Op *op) {
  size_t shown = op_shown_result_count(op);
  const char *name = shown ? result_name(self, op) : NULL;
  for (size_t i = 0; i < op->result_count; i++) {
    const char *own = i >= shown   ? numbered(self, "%arg", self->next_argument++)
                      : shown == 1 ? name
                                   : arena_printf(&self->arena, "%s#%zu", name, i);
    map_put_pointer(&self->names, &op->results[i], own);
  }
}

static void name_regions(NameScope *self, const Op *parent) {
  for (size_t i = 0; i < parent->region_count; i++) {
    size_t block_count = 0;
    EACH_BLOCK (block, parent->regions[i]) {
      map_put_pointer(&self->names, block, numbered(self, "^bb", block_count++));
      VEC_EACH (argument, &block->arguments)
        map_put_pointer(&self->names, *argument,
                        block_count == 1 ? numbered(self, "%arg", self->next_argument++)
                                         : numbered(self, "%", self->next_number++));
      EACH_OP (op, block) {
        name_results(self, op);
        if (!op_has_trait(op, OP_FUNCTION | OP_MODULE))
          name_regions(self, op);
      }
    }
  }
}

void name_scope_init(NameScope *self, const Op *op, const NameScope *outer) {
  *self = (NameScope){.outer = outer};
  name_regions(self, op);
}

void name_scope_free(NameScope *self) {
  arena_free(&self->arena);
  map_free(&self->names);
  map_free(&self->taken);
}

const char *name_scope_find(const NameScope *self, const void *value_or_block) {
  for (; self; self = self->outer) {
    const char *name = map_get_pointer(&self->names, value_or_block);
    if (name)
      return name;
  }
  return "%undefined";
}
