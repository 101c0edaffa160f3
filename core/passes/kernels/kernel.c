#include "passes/kernels/kernel.h"

#include "dialects/arith.h"
#include "dialects/linalg.h"
#include "dialects/memref.h"

#include <math.h>

static bool match_operand(Kernel *self, KernelOperand *operand, const AffineMap *map) {
  const Type *type = operand->value->type;
  if (!type_is_static(type) || type->element->kind != TYPE_FLOAT || type->element->width != 64)
    return false;
  for (size_t i = 0; i < map->result_count; i++) {
    const AffineExpr *index = map->results[i];
    if (type->dims[i] == 1 && index->kind == AFFINE_CONSTANT && !index->value)
      continue;
    if (type->dims[i] < 2 || index->kind != AFFINE_DIM || operand->loops >> index->value)
      return false;
    operand->loops |= 1u << index->value;
    self->sizes.dims[index->value] = type->dims[i];
  }
  return true;
}

static bool has_plain_body(const Op *op) {
  EACH_OP (inner, op_body(op))
    if (inner->next && !(op_is_pure(inner) && op_has_trait(inner, OP_ELEMENTWISE | OP_CONSTANT) &&
                         inner->result_count == 1))
      return false;
  return true;
}

bool kernel_match(Arena *arena, Op *op, Kernel *kernel) {
  if (!op_is(op, &LINALG_GENERIC) || !op_attr(op, KERNEL) ||
      op->operand_count != linalg_input_count(op) + 1 || !has_plain_body(op))
    return false;
  const Attr *iterators = op_attr(op, "iterator_types");
  if (iterators->count > LIMIT_RANK)
    return false;
  *kernel = (Kernel){op, .sizes.rank = iterators->count};
  for (size_t i = 0; i < iterators->count; i++)
    kernel->reduced |= (LoopSet)str_is(iterators->items[i]->string, "reduction") << i;
  const AffineMap *const *maps = linalg_indexing_maps(arena, op);
  for (size_t i = 0; i < op->operand_count; i++) {
    arena_push(arena, &kernel->operands, (KernelOperand){op_operand(op, i), 0});
    if (!match_operand(kernel, vec_last(&kernel->operands), maps[i]))
      return false;
  }
  return kernel_output(kernel)->loops == (all_loops(iterators->count) & ~kernel->reduced);
}

// `kept` has the loops that stay, which are numbered anew.
static const AffineMap *map_of(Arena *arena, KernelOperand operand, LoopSet kept) {
  const Type *type = operand.value->type;
  AffineMap *map = affine_map_new(arena, (size_t)__builtin_popcount(kept), 0, type->rank);
  LoopSet rest = operand.loops & kept;
  for (size_t i = 0; i < type->rank; i++) {
    LoopSet before = (rest & -rest) - 1;
    map->results[i] = type->dims[i] == 1
                          ? affine_leaf(arena, AFFINE_CONSTANT, 0)
                          : affine_leaf(arena, AFFINE_DIM, __builtin_popcount(kept & before));
    rest &= type->dims[i] == 1 ? rest : rest - 1;
  }
  return map;
}

Op *build_kernel(Builder *builder, const Kernel *kernel) {
  Arena *arena = builder->arena;
  LoopSet kept = 0;
  bool is_reduced[LIMIT_RANK];
  size_t count = 0;
  for (size_t i = 0; i < kernel->sizes.rank; i++) {
    if (kernel->sizes.dims[i] == 1)
      continue;
    kept |= 1u << i;
    is_reduced[count++] = loops_have(kernel->reduced, i);
  }
  ValueList operands = {0};
  const AffineMap **maps = ARENA_ARRAY(arena, const AffineMap *, kernel->operands.count);
  VEC_EACH (operand, &kernel->operands) {
    maps[operands.count] = map_of(arena, *operand, kept);
    arena_push(arena, &operands, operand->value);
  }
  Op *op = build_linalg_generic(builder, (Values){operands.items, operands.count - 1},
                                *vec_last(&operands), maps, is_reduced);
  rewrite_set_attr(builder, op, KERNEL, attr_unit());
  return op;
}

Op *build_kernel_copy(Builder *builder, const Kernel *kernel) {
  Op *op = build_kernel(builder, kernel);
  Builder body = builder_at_end(builder, op_body(op));
  build_effect(&body, &LINALG_YIELD,
               build_clone_body(&body, op_body(kernel->op), VALUES_OF(body.block->arguments)));
  return op;
}

Op *build_fill_kernel(Builder *builder, Value *output, double number) {
  Kernel kernel = {.sizes = type_shape(output->type)};
  arena_push(builder->arena, &kernel.operands,
             (KernelOperand){output, all_loops(kernel.sizes.rank)});
  Op *op = build_kernel(builder, &kernel);
  Builder body = builder_at_end(builder, op_body(op));
  build_effect(&body, &LINALG_YIELD, VALUES(build_float(&body, output->type->element, number)));
  return op;
}

static Value *slice_operand(Builder *builder, const Kernel *kernel, KernelOperand operand,
                            size_t loop, Value *start, int64_t size) {
  const Type *type = operand.value->type;
  int earlier = 0;
  for (size_t i = 0; i < loop; i++)
    earlier += loops_have(operand.loops, i) && kernel->sizes.dims[i] > 1;
  Value *offsets[LIMIT_RANK], *sizes[LIMIT_RANK];
  for (size_t i = 0; i < type->rank; i++) {
    bool is_cut = type->dims[i] > 1 && !earlier--;
    offsets[i] = is_cut ? start : build_index(builder, 0);
    sizes[i] = build_index(builder, is_cut ? size : type->dims[i]);
  }
  return build_subview(builder, operand.value, (Values){offsets, type->rank},
                       (Values){sizes, type->rank});
}

Kernel kernel_slice(Builder *builder, const Kernel *kernel, size_t loop, Value *start,
                    int64_t size) {
  Kernel part = *kernel;
  if (size == kernel->sizes.dims[loop])
    return part;
  part.sizes.dims[loop] = size;
  part.operands.items = ARENA_COPY(builder->arena, part.operands.items, part.operands.count);
  part.operands.capacity = part.operands.count;
  VEC_EACH (operand, &part.operands)
    if (loops_have(operand->loops, loop) && operand->value)
      operand->value = slice_operand(builder, kernel, *operand, loop, start, size);
  return part;
}

Combiner kernel_combiner(const Kernel *kernel) {
  const Block *body = op_body(kernel->op);
  const Value *total = *vec_last(&body->arguments), *result = op_operand(body->last, 0);
  const Op *op = result->op;
  if (!value_has_one_use(total) || total->uses->user != op || !value_has_one_use(result))
    return (Combiner){0};
  if (op_is(op, &ARITH_MAXIMUMF))
    return (Combiner){op->info, -INFINITY};
  return op_is(op, &ARITH_ADDF) && op_has_fastmath(op, "reassoc") ? (Combiner){op->info, 0}
                                                                  : (Combiner){0};
}
