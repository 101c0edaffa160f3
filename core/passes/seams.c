#include "passes/seams.h"

#include "dialects/builtin.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "ir/rewriter.h"

// Whoever is given a buffer may own it, so it must not be the tensor's.
static Value *convert(Builder *builder, Value *value, const Type *type) {
  Value *cast = build_value(builder, &BUILTIN_CAST, type, VALUES(value));
  if (type->kind != TYPE_MEMREF || !type_is_static(type))
    return cast;
  Value *copy = build_alloc(builder, &MEMREF_ALLOC, type);
  build_effect(builder, &MEMREF_COPY, VALUES(cast, copy));
  return copy;
}

static bool is_seam(const Type *a, const Type *b) {
  return a->kind != b->kind && a->kind != TYPE_UNKNOWN && b->kind != TYPE_UNKNOWN;
}

// The types are those of its last operands.
static void fit_operands(Builder *builder, Op *op, Types types) {
  builder_move_before(builder, op);
  for (size_t i = 0; types.count <= op->operand_count && i < types.count; i++) {
    size_t index = op->operand_count - types.count + i;
    if (is_seam(op_operand_type(op, index), types.items[i]))
      rewrite_set_operand(builder, op, index,
                          convert(builder, op_operand(op, index), types.items[i]));
  }
}

static void fit_results(Builder *builder, Op *op, Types types) {
  builder_move_after(builder, op);
  for (size_t i = 0; types.count == op->result_count && i < types.count; i++) {
    Value *result = &op->results[i];
    const Type *used = result->type;
    if (!is_seam(used, types.items[i]))
      continue;
    Value *stand_in = build_value(builder, &BUILTIN_CAST, used, NO_VALUES);
    rewrite_replace_uses(builder, result, stand_in);
    rewrite_set_type(builder, result, types.items[i]);
    rewrite_replace(builder, stand_in->op, VALUES(convert(builder, result, used)));
  }
}

static void close_seams_in(Builder *builder, Op *module) {
  Arena *arena = builder->arena;
  SymbolTable symbols = symbol_table_new(module);
  OpList ops = op_collect(module, NULL);
  VEC_EACH (each, &ops) {
    Op *op = *each, *parent = op_parent(op);
    const Op *callee = symbol_table_callee(&symbols, op);
    if (op_enclosing(op, OP_MODULE) != module || op_has_trait(op, OP_FOREIGN))
      continue;
    if (op_has_trait(op, OP_MODULE)) {
      close_seams_in(builder, op);
    } else if (callee && !function_type(callee)->is_variadic) {
      fit_operands(builder, op, function_type(callee)->members);
      fit_results(builder, op, function_type(callee)->results);
    } else if (op_has_trait(op, OP_RETURN) && op_has_trait(parent, OP_FUNCTION)) {
      fit_operands(builder, op, function_type(parent)->results);
    } else if (op_has_trait(op, OP_TERMINATOR) &&
               (op_in_dialect(parent, "scf") || op_in_dialect(parent, "affine"))) {
      bool repeats = op_is(parent, &SCF_WHILE) && op_is(op, &SCF_YIELD);
      fit_operands(builder, op,
                   values_types(arena, repeats ? op_operands_from(arena, parent, 0)
                                               : op_results(arena, parent)));
    }
  }
  vec_free(&ops);
  symbol_table_free(&symbols);
}

void module_close_seams(Module *module) {
  Builder builder = {.context = module->context, .arena = &module->arena};
  close_seams_in(&builder, module->root);
}
