#include "ir/symbol.h"

void module_delete(Module *self) {
  if (!self)
    return;
  arena_free(&self->arena);
  free(self);
}

static Str string_attr(const Op *op, const char *name) {
  const Attr *attr = op_attr(op, name);
  return attr && attr->kind == ATTR_STRING ? attr->string : str_from("");
}

Str symbol_name(const Op *op) {
  return string_attr(op, "sym_name");
}

Str symbol_referenced(const Op *op) {
  for (const AttrInfo *info = op->info->attrs; info && info->name; info++) {
    const Attr *attr = info->kind == ATTR_SYMBOL ? op_attr(op, info->name) : NULL;
    if (attr && attr->kind == ATTR_SYMBOL)
      return attr->string;
  }
  return str_from("");
}

bool symbol_is_private(const Op *op) {
  return str_is(string_attr(op, "sym_visibility"), "private");
}

void symbol_set_private(Arena *arena, Op *op, bool is_private) {
  op_set_attr(arena, op, "sym_visibility", is_private ? attr_string(arena, "private") : NULL);
}

SymbolTable symbol_table_new(Op *module) {
  SymbolTable self = {.module = module};
  EACH_OP (op, op_body(module)) {
    // That an opaque op defines a name is only a guess, so a known op takes its place.
    const Op *first = symbol_table_find(&self, symbol_name(op));
    if (symbol_name(op).length && (!first || op_has_trait(first, OP_OPAQUE)))
      map_put(&self.ops, symbol_name(op), op);
  }
  return self;
}

void symbol_table_free(SymbolTable *self) {
  map_free(&self->ops);
}

Op *symbol_table_find(const SymbolTable *self, Str name) {
  Op *op = map_get(&self->ops, name);
  return op && op->block ? op : NULL;
}

Op *symbol_table_callee(const SymbolTable *self, const Op *call) {
  return op_has_trait(call, OP_CALL) ? symbol_table_find(self, symbol_referenced(call)) : NULL;
}

void symbol_table_add(SymbolTable *self, Arena *arena, Op *op, const char *wanted) {
  const char *name = wanted;
  while (symbol_table_find(self, str_from(name)))
    name = arena_printf(arena, "%s_%zu", wanted, self->next_suffix++);
  op_set_attr(arena, op, "sym_name", attr_string(arena, name));
  map_put(&self->ops, symbol_name(op), op);
}

void symbol_table_rename(SymbolTable *self, Arena *arena, Op *op, const char *wanted) {
  Str old = symbol_name(op);
  symbol_table_add(self, arena, op, wanted);
  map_put(&self->ops, old, NULL);
  const Attr *reference = attr_text(arena, ATTR_SYMBOL, symbol_name(op));
  EACH_NESTED_OP (user, self->module) {
    NamedAttrs attrs = user->attrs;
    VEC_EACH (attr, &attrs)
      if (attr->value->kind == ATTR_SYMBOL && str_equal(attr->value->string, old))
        op_set_attr(arena, user, attr->name, reference);
  }
}

typedef struct {
  const SymbolTable *table;
  Map reached;
  OpList pending;
} Reach;

static void reach(Reach *self, Op *op) {
  if (op && !map_get_pointer(&self->reached, op)) {
    map_put_pointer(&self->reached, op, op);
    vec_push(&self->pending, op);
  }
}

static void reach_from_attr(Reach *self, const Attr *attr) {
  if (attr->kind == ATTR_SYMBOL)
    reach(self, symbol_table_find(self->table, attr->string));
  for (size_t i = 0; attr->kind == ATTR_ARRAY && i < attr->count; i++)
    reach_from_attr(self, attr->items[i]);
}

void symbol_table_erase_unused(SymbolTable *self) {
  Reach live = {.table = self};
  EACH_OP (op, op_body(self->module))
    if (!op_has_trait(op, OP_FUNCTION) || !symbol_is_private(op))
      reach(&live, op);
  while (live.pending.count) {
    Op *root = vec_pop(&live.pending);
    for (Op *op = root; op; op = op_walk_next(op, root))
      VEC_EACH (attr, &op->attrs)
        reach_from_attr(&live, attr->value);
  }
  EACH_OP (op, op_body(self->module))
    if (!map_get_pointer(&live.reached, op))
      op_erase(op);
  map_free(&live.reached);
  vec_free(&live.pending);
}

const Type *function_type(const Op *function) {
  return op_attr(function, "function_type")->type;
}

void function_set_results(Module *module, Op *function, Types results) {
  Type type = *function_type(function);
  if (op_body(function))
    type.members = values_types(&module->arena, VALUES_OF(op_body(function)->arguments));
  if (results.count != type.results.count)
    op_set_attr(&module->arena, function, "res_attrs", NULL);
  type.results = results;
  op_set_attr(&module->arena, function, "function_type",
              attr_type(&module->arena, type_get(module->context, type)));
}

size_t function_number_values(Op *function) {
  uint32_t count = 0;
  for (Op *op = function; op; op = op_walk_next(op, function)) {
    for (size_t i = 0; i < op->result_count; i++)
      op->results[i].id = count++;
    for (size_t i = 0; i < op->region_count; i++)
      EACH_BLOCK (block, op->regions[i])
        VEC_EACH (argument, &block->arguments)
          (*argument)->id = count++;
  }
  return count;
}
