#include "ir/attr_info.h"
#include "ir/rewriter.h"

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
  VEC_EACH (field, &op->info->attrs) {
    const Attr *attr = field->info->kind == ATTR_SYMBOL ? op_attr(op, field->name) : NULL;
    if (attr && attr->kind == ATTR_SYMBOL)
      return attr->string;
  }
  return str_from("");
}

bool symbol_is_private(const Op *op) {
  return str_is(string_attr(op, "sym_visibility"), "private");
}

void symbol_set_private(Builder *builder, Op *op, bool is_private) {
  rewrite_set_attr(builder, op, "sym_visibility",
                   is_private ? attr_string(builder->arena, "private") : NULL);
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
  Op *callee =
      op_has_trait(call, OP_CALL) ? symbol_table_find(self, symbol_referenced(call)) : NULL;
  return op_has_trait(callee, OP_FUNCTION) ? callee : NULL;
}

void symbol_table_add(SymbolTable *self, Builder *builder, Op *op, const char *wanted) {
  const char *name = wanted;
  while (symbol_table_find(self, str_from(name)))
    name = arena_printf(builder->arena, "%s_%zu", wanted, self->next_suffix++);
  rewrite_set_attr(builder, op, "sym_name", attr_string(builder->arena, name));
  map_put(&self->ops, symbol_name(op), op);
}

const Type *function_type(const Op *function) {
  return op_attr(function, "function_type")->type;
}

void function_set_results(Builder *builder, Op *function, Types results) {
  Type type = *function_type(function);
  if (op_body(function))
    type.members = values_types(builder->arena, VALUES_OF(op_body(function)->arguments));
  if (results.count != type.results.count)
    rewrite_set_attr(builder, function, "res_attrs", NULL);
  type.results = results;
  rewrite_set_attr(builder, function, "function_type",
                   attr_type(builder->arena, type_get(builder->context, type)));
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
