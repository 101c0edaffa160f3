#include "passes/decompose.h"

#include "dialects/arith.h"
#include "dialects/linalg.h"
#include "dialects/math.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "dialects/slice_like.h"
#include "dialects/tensor.h"
#include "ir/conversion.h"

#include <math.h>

static Values sizes_for(Arena *arena, const Type *type, Value *const *all) {
  ValueList sizes = {0};
  for (size_t i = 0; i < type->rank; i++)
    if (type->dims[i] == DYNAMIC)
      arena_push(arena, &sizes, all[i]);
  return VALUES_OF(sizes);
}

// All of `part`, from these offsets on.
static Value *build_insertion(Builder *builder, Value *part, Value *whole, Value *const *offsets) {
  size_t rank = part->type->rank;
  int64_t starts[LIMIT_RANK], strides[LIMIT_RANK];
  ValueList dynamic = {0};
  for (size_t i = 0; i < rank; i++) {
    strides[i] = 1;
    if (value_is_integer(offsets[i], &starts[i]) && starts[i] >= 0)
      continue;
    starts[i] = DYNAMIC;
    arena_push(builder->arena, &dynamic, offsets[i]);
  }
  Values sizes = build_dynamic_dims(builder, part, part->type);
  return build_value_with(
      builder, &TENSOR_INSERT_SLICE, whole->type,
      values_join(builder->arena, VALUES(part, whole),
                  values_join(builder->arena, VALUES_OF(dynamic), sizes)),
      NAMED({SLICE_LISTS[0], build_integers_attr(builder, 64, starts, rank)},
            {SLICE_LISTS[1], build_integers_attr(builder, 64, part->type->dims, rank)},
            {SLICE_LISTS[2], build_integers_attr(builder, 64, strides, rank)},
            SEGMENTS(builder, 1, 1, (int64_t)dynamic.count, (int64_t)sizes.count, 0)));
}

static bool decompose_pad(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *source = op_operand(op, 0), *sizes[LIMIT_RANK];
  const Type *type = op_result(op)->type;
  Values low = build_list_values(builder, op, op_attr(op, "static_low"), 1);
  Values high = build_list_values(builder, op, op_attr(op, "static_high"), op_segment(op, 2).first);
  for (size_t i = 0; i < type->rank; i++) {
    int64_t amounts[2] = {0, 0};
    value_is_integer(low.items[i], &amounts[0]);
    value_is_integer(high.items[i], &amounts[1]);
    if (amounts[0] < 0 || amounts[1] < 0)
      return conversion_fail(conversion, op, "its padding is negative");
    sizes[i] = build_arithmetic(builder, '+', build_dim(builder, source, i),
                                build_arithmetic(builder, '+', low.items[i], high.items[i]));
  }
  Value *border =
      build_value(builder, &TENSOR_GENERATE, type, sizes_for(builder->arena, type, sizes));
  rewrite_take_blocks(builder, border->op->regions[0], op->regions[0], NULL);
  rewrite_replace(builder, op, VALUES(build_insertion(builder, source, border, low.items)));
  return true;
}

static bool decompose_concat(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_result(op)->type;
  size_t along = (size_t)op_integer_attr(op, "dim", 0);
  Value *sizes[LIMIT_RANK], *offsets[LIMIT_RANK];
  for (size_t i = 0; i < type->rank; i++) {
    offsets[i] = build_index(builder, 0);
    sizes[i] = i == along ? offsets[i] : build_dim(builder, op_operand(op, 0), i);
  }
  Value **starts = ARENA_ARRAY(builder->arena, Value *, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++) {
    starts[i] = sizes[along];
    sizes[along] =
        build_arithmetic(builder, '+', sizes[along], build_dim(builder, op_operand(op, i), along));
  }
  Value *whole = build_value(builder, &TENSOR_EMPTY, type, sizes_for(builder->arena, type, sizes));
  for (size_t i = 0; i < op->operand_count; i++) {
    offsets[along] = starts[i];
    whole = build_insertion(builder, op_operand(op, i), whole, offsets);
  }
  rewrite_replace(builder, op, VALUES(whole));
  return true;
}

// A softmax is four loop nests over all elements. Two of them give a number for each row.
typedef struct {
  Builder *builder;
  Value *input;
  size_t along;
  const AffineMap *all, *rows;
} Softmax;

// A structured op on buffers leaves its result in its output.
static Value *result_of(const Op *op) {
  return op->result_count ? op_result(op) : op_operand(op, op->operand_count - 1);
}

static Value *reduce_rows(const Softmax *self, Value *elements, const OpInfo *combine,
                          double start) {
  Builder *builder = self->builder;
  const Type *whole = self->input->type;
  Shape shape = {0};
  Value *sizes[LIMIT_RANK];
  bool is_reduced[LIMIT_RANK];
  for (size_t i = 0; i < whole->rank; i++) {
    is_reduced[i] = i == self->along;
    sizes[shape.rank] = whole->dims[i] == DYNAMIC ? build_dim(builder, self->input, i) : NULL;
    shape.dims[shape.rank] = whole->dims[i];
    shape.rank += !is_reduced[i];
  }
  const Type *type = type_shaped(builder->context, whole->kind, shape, whole->element);
  Values dynamic = sizes_for(builder->arena, type, sizes);
  Value *totals = type->kind == TYPE_TENSOR ? build_value(builder, &TENSOR_EMPTY, type, dynamic)
                                            : build_sized_alloc(builder, type, dynamic);
  totals = result_of(build_linalg(builder, &LINALG_FILL,
                                  VALUES(build_float(builder, type->element, start)), totals));
  Op *loops = build_linalg_generic(builder, VALUES(elements), totals,
                                   (const AffineMap *[]){self->all, self->rows}, is_reduced);
  Builder inside = builder_at_end(builder, op_body(loops));
  build_effect(&inside, &LINALG_YIELD,
               VALUES(build_value(&inside, combine, NULL, VALUES_OF(inside.block->arguments))));
  return result_of(loops);
}

// Subtracts a row's number and takes the exponential, or divides by it.
static Value *apply_to_rows(const Softmax *self, char sign, Value *elements, Value *rows,
                            Value *output) {
  Op *loops = build_linalg_generic(self->builder, VALUES(elements, rows), output,
                                   (const AffineMap *[]){self->all, self->rows, self->all}, NULL);
  Builder inside = builder_at_end(self->builder, op_body(loops));
  Value *element = build_arithmetic(&inside, sign, block_argument(inside.block, 0),
                                    block_argument(inside.block, 1));
  build_effect(
      &inside, &LINALG_YIELD,
      VALUES(sign == '-' ? build_value(&inside, &MATH_EXP, NULL, VALUES(element)) : element));
  if (rows->type->kind == TYPE_MEMREF)
    build_effect(self->builder, &MEMREF_DEALLOC, VALUES(rows));
  return result_of(loops);
}

static bool decompose_softmax(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Softmax self = {builder, op_operand(op, 0), .along = (size_t)op_integer_attr(op, "dimension", 0)};
  size_t rank = self.input->type->rank, kept[LIMIT_RANK];
  for (size_t i = 0; i + 1 < rank; i++)
    kept[i] = i + (i >= self.along);
  self.all = affine_map_of_dims(builder->arena, rank, NULL, rank);
  self.rows = affine_map_of_dims(builder->arena, rank, kept, rank - 1);
  Value *largest = reduce_rows(&self, self.input, &ARITH_MAXNUMF, -INFINITY);
  Value *powers = apply_to_rows(&self, '-', self.input, largest, op_operand(op, 1));
  Value *sums = reduce_rows(&self, powers, &ARITH_ADDF, 0);
  Value *result = apply_to_rows(&self, '/', powers, sums, powers);
  rewrite_replace(builder, op, (Values){&result, op->result_count});
  return true;
}

// One order in which the iterations of a parallel loop may run is that of plain loops.
static ForNest serialize(Builder *builder, Op *op, Bounds bounds, Values initial) {
  Block *body = op_body(op);
  ForNest nest = enter_for_nest(builder, bounds, initial);
  for (size_t i = 0; i < bounds.lower.count; i++)
    rewrite_replace_uses(builder, block_argument(body, i), nest.counters.items[i]);
  rewrite_move_body(builder, body, builder->block, builder->before);
  return nest;
}

static bool finish_loops(Builder *builder, Op *op, ForNest nest, Value **carried) {
  if (op->result_count)
    build_effect(builder, &SCF_YIELD, (Values){carried, op->result_count});
  rewrite_replace(builder, op, nest.results);
  return true;
}

static bool serialize_parallel(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Op *reduce = op_body(op)->last;
  if (!op_is(reduce, &SCF_REDUCE))
    return conversion_fail(conversion, reduce, "%s", opaque_op_obstacle(builder->context, reduce));
  Values lists[4];
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    lists[i] = op_operands(builder->arena, op, op_segment(op, i).first, op_segment(op, i).count);
  ForNest nest = serialize(builder, op, (Bounds){lists[0], lists[1], lists[2]}, lists[3]);
  Value **totals = ARENA_ARRAY(builder->arena, Value *, op->result_count);
  for (size_t i = 0; i < op->result_count; i++)
    totals[i] = build_clone_body(builder, reduce->regions[i]->first,
                                 VALUES(nest.carried.items[i], op_operand(reduce, i)))
                    .items[0];
  return finish_loops(builder, op, nest, totals);
}

static bool serialize_forall(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Block *body = op_body(op), *writes = op_body(body->last);
  EACH_OP (write, writes)
    if (op_has_trait(write, OP_FOREIGN))
      return conversion_fail(conversion, write, "%s", opaque_op_obstacle(builder->context, write));
  Values lists[3];
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    lists[i] =
        build_list_values(builder, op, op_attr(op, FORALL_LISTS[i]), op_segment(op, i).first);
  size_t rank = lists[0].count;
  ForNest nest = serialize(builder, op, (Bounds){lists[0], lists[1], lists[2]},
                           op_operands_from(builder->arena, op, op_segment(op, 3).first));
  Value **tensors = ARENA_COPY(builder->arena, nest.carried.items, op->result_count);
  EACH_OP (write, writes) {
    Value **tensor = &tensors[op_operand(write, 1)->index - rank];
    Values operands = values_join(builder->arena, VALUES(op_operand(write, 0), *tensor),
                                  op_operands_from(builder->arena, write, 2));
    *tensor =
        build_value_with(builder, &TENSOR_INSERT_SLICE, (*tensor)->type, operands, write->attrs);
  }
  for (size_t i = 0; i < op->result_count; i++)
    rewrite_replace_uses(builder, block_argument(body, rank + i), nest.carried.items[i]);
  return finish_loops(builder, op, nest, tensors);
}

static bool inline_region(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Block *body = op_body(op);
  rewrite_move_body(builder, body, op->block, op);
  rewrite_replace(builder, op, op_operands_from(builder->arena, body->last, 0));
  return true;
}

static const Pattern PATTERNS[] = {
    {"decompose-pad", &TENSOR_PAD, decompose_pad, NULL},
    {"decompose-concat", &TENSOR_CONCAT, decompose_concat, NULL},
    {"decompose-softmax", &LINALG_SOFTMAX, decompose_softmax, NULL},
    {"serialize-parallel-loop", &SCF_PARALLEL, serialize_parallel, NULL},
    {"serialize-parallel-loop", &SCF_FORALL, serialize_forall, NULL},
    {"inline-region", &SCF_EXECUTE_REGION, inline_region, NULL},
    {0},
};

static bool has_tensor_result(const Op *op) {
  for (size_t i = 0; i < op->result_count; i++)
    if (op->results[i].type->kind == TYPE_TENSOR)
      return true;
  return false;
}

static bool is_wanted(const Op *op, Decomposition which) {
  const Pattern *pattern = PATTERNS;
  while (pattern->op && pattern->op != op->info)
    pattern++;
  if (!pattern->op || op_has_unknown_type(op) ||
      (op_is(op, &SCF_EXECUTE_REGION) &&
       (op_body(op)->next || !op_is(op_body(op)->last, &SCF_YIELD))))
    return false;
  return which == DECOMPOSE_TENSORS
             ? has_tensor_result(op)
             : op_in_dialect(op, which == DECOMPOSE_LINALG ? "linalg" : "scf");
}

static bool is_illegal(Conversion *conversion, const Op *op) {
  return is_wanted(op, *(const Decomposition *)conversion->state);
}

bool decompose(PassRun *run, Decomposition which) {
  ConversionTarget target = {run->pass->name, is_illegal,
                             .pattern_sets = (const Pattern *const[]){PATTERNS, NULL}};
  EACH_NESTED_OP (op, run->module->root)
    if (is_wanted(op, which))
      return conversion_apply(run->module, &target, &which, run->diagnostics);
  return true;
}
