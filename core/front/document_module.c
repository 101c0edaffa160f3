// Joins a document's items into a module that passes can change.
#include "dialects/builtin.h"
#include "front/language.h"
#include "ir/mutation.h"

size_t document_section_count(const Document *self) {
  return self->items.count ? (*vec_last(&self->items))->section + 1 : 1;
}

static size_t first_item_of(const Document *self, size_t section) {
  size_t low = 0, high = self->items.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (self->items.items[middle]->section < section)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Range document_section_range(const Document *self, size_t section) {
  size_t first = first_item_of(self, section), end = first_item_of(self, section + 1);
  return range_new(section ? self->items.items[first]->range.start : 0,
                   end < self->items.count ? self->items.items[end]->range.start
                                           : self->source.text.count);
}

static Op *copy_op(Builder *builder, const Op *op, const Item *item, Map *mapping) {
  Op *copy = build_clone(builder, op, mapping);
  for (Op *inner = copy; inner; inner = op_walk_next(inner, copy))
    inner->range = range_shift(inner->range, item->range.start);
  return copy;
}

// Directly in a module, an op may use a value before the op that defines it has been copied.
static void mend_early_uses(Op *first, const Map *mapping) {
  for (Op *root = first; root; root = root->next)
    for (Op *op = root; op; op = op_walk_next(op, root))
      for (size_t i = 0; i < op->operand_count; i++)
        op_set_operand(op, i, mapping_value(mapping, op_operand(op, i)));
}

// The file's sections of resources, one after another. NULL if it has none.
static const Attr *join_resources(const Document *self, size_t section, Arena *arena) {
  Text text = {0};
  for (size_t i = first_item_of(self, section);
       i < self->items.count && self->items.items[i]->section == section; i++) {
    Str own = item_text(self, self->items.items[i]);
    if (self->items.items[i]->kind == ITEM_RESOURCES)
      text_printf(&text, "%.*s#-}\n", (int)str_find(own, "#-}"), own.data);
  }
  const Attr *resources = text.count ? attr_text(arena, ATTR_STRING, text_str(&text)) : NULL;
  text_free(&text);
  return resources;
}

Module *document_module(const Document *self, size_t section) {
  Module *module = module_new(self->context);
  Builder builder = builder_new(module);
  for (size_t i = first_item_of(self, section);
       i < self->items.count && self->items.items[i]->section == section; i++) {
    const Item *item = self->items.items[i];
    if (item->kind == ITEM_MODULE_CLOSE) {
      VEC_EACH (attr, &item->holder->attrs) // which the generic form has after the region
        rewrite_set_attr(&builder, builder.block->region->op, attr->name, attr->value);
      builder.block = op_body(module->root);
    }
    if (!item->holder)
      continue;
    Map mapping = {0};
    const Block *block = builder.block;
    const Op *before = block->last;
    EACH_OP (op, op_body(item->holder)) {
      Op *copy = copy_op(&builder, op, item, &mapping);
      if (item->kind == ITEM_MODULE_OPEN && op_is(copy, &BUILTIN_MODULE))
        builder.block = op_body(copy);
      if (front_end(self)->prepare)
        front_end(self)->prepare(&builder, copy);
    }
    if (op_body(item->holder)->first != op_body(item->holder)->last)
      mend_early_uses(before ? before->next : block->first, &mapping);
    map_free(&mapping);
  }
  Block *body = op_body(module->root);
  if (body->first == body->last && op_is(body->first, &BUILTIN_MODULE)) {
    module->root = body->first;
    module->root->block = NULL;
  }
  rewrite_set_attr(&builder, module->root, MODULE_RESOURCES,
                   join_resources(self, section, builder.arena));
  return module;
}
