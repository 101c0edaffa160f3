#include "dialects/arith.h"
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/llvm.h"
#include "dialects/memref.h"
#include "dialects/vector.h"
#include "passes/pass.h"

// The last check of an index.
typedef struct {
  const Block *block;
  const Value *memref;
  size_t dimension;
} Checked;

static bool covers(const Checked *earlier, Checked later) {
  if (!earlier || earlier->block != later.block)
    return false;
  int64_t size = earlier->memref->type->dims[earlier->dimension];
  return size == DYNAMIC ? earlier->memref == later.memref && earlier->dimension == later.dimension
                         : size == later.memref->type->dims[later.dimension];
}

static void check_access(Builder *builder, Map *checks, const Op *hook, Op *op) {
  size_t position = !op->result_count;
  Value *memref = op_operand(op, position);
  builder_move_before(builder, op);
  rewrite_under(builder, "check-indices", op);
  for (size_t i = 0; i < memref->type->rank; i++) {
    Value *index = op_operand(op, position + 1 + i);
    Checked check = {op->block, memref, i};
    if (covers(map_get_pointer(checks, index), check))
      continue;
    map_put_pointer(checks, index, ARENA_COPY(builder->arena, &check, 1));
    Value *size = build_dim(builder, memref, i), *dimension = build_index(builder, (int64_t)i);
    build_call(builder, &FUNC_CALL, hook, VALUES(index, size, dimension));
  }
}

static bool check_indices(PassRun *run) {
  Builder builder = builder_new(run->module);
  OpList ops = op_collect(run->module->root, NULL);
  Map checks = {0};
  const Type *index = type_index(builder.context);
  rewrite_under(&builder, "check-indices", run->module->root);
  Op *hook =
      build_declaration(&builder, RUNTIME_CHECK_INDEX, TYPES(index, index, index), (Types){0});
  VEC_EACH (op, &ops)
    if ((op_is(*op, &MEMREF_LOAD) || op_is(*op, &MEMREF_STORE) || op_is(*op, &VECTOR_LOAD) ||
         op_is(*op, &VECTOR_STORE)) &&
        op_enclosing(*op, OP_MODULE) == run->module->root)
      check_access(&builder, &checks, hook, *op);
  map_free(&checks);
  vec_free(&ops);
  return true;
}

// Only the interpreter has the function that it calls, so it cannot be asked for by name.
const Pass CHECK_INDICES = {
    .name = "check-indices",
    .summary = "Has each index of a load or store compared with its dimension's size.",
    .run = check_indices,
};
