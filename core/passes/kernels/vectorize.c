// for each of the outer loops:
//   for each full vector along the innermost, and once more under a mask:
//     the body, on vectors
//
// A reduction along the innermost loop carries a vector of totals, whose lanes are joined at the
// end. Short rows are mostly that, so several are joined at once.
#include "dialects/arith.h"
#include "dialects/linalg.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "dialects/vector.h"
#include "passes/kernels/kernel.h"
#include "passes/vectors.h"

// A vector here is several of the processor's, so that their chains of latencies overlap.
enum { PARALLEL_REGISTERS = 2, REDUCING_REGISTERS = 4, WIDEST = 64, ELEMENTS_AHEAD = 1024 };
enum { MOST_LIGHT_OPS = 4 };

typedef struct {
  const Kernel *kernel;
  size_t inner;
  const Type *type;
  Combiner combiner; // if the innermost loop reduces
  Value *counters[LIMIT_RANK];
  Value **invariants; // of the operands that the innermost loop does not move along
  Value *held;        // what the output holds, if that is in registers
} Vectorizer;

static Values indices_of(const Vectorizer *self, Builder *builder, KernelOperand operand) {
  ValueList indices = {0};
  for (size_t i = 0; i < operand.value->type->rank; i++) {
    bool moves = operand.value->type->dims[i] > 1;
    Value *index = moves ? self->counters[__builtin_ctz(operand.loops)] : build_index(builder, 0);
    operand.loops &= moves ? operand.loops - 1 : operand.loops;
    arena_push(builder->arena, &indices, index);
  }
  return VALUES_OF(indices);
}

static Value *widen(const Vectorizer *self, Builder *builder, const Map *vectors, Value *value) {
  Value *vector = map_get_pointer(vectors, value);
  if (vector)
    return vector;
  const Type *type = type_with_element(builder->context, self->type, value->type);
  const Attr *constant = value_constant(value);
  return constant ? build_constant(builder, attr_dense(builder->arena, type, &constant->number, 1))
                  : build_value(builder, &VECTOR_BROADCAST, type, VALUES(value));
}

static bool computes_long(const Kernel *kernel) {
  EACH_OP (op, op_body(kernel->op))
    if (op_is(op, &ARITH_DIVF) || op_has_fastmath(op, "afn"))
      return true;
  return false;
}

// A tile's kernels would wait for memory and compute by turns. So one that computes long fetches
// what follows its part of a large buffer, which is the next tile's.
static void prefetch_next_tile(Vectorizer *self, Builder *builder, Value *position) {
  const Kernel *kernel = self->kernel;
  int64_t per_line = LINE_BYTES / type_byte_size(self->type->element);
  for (int64_t lane = 0; computes_long(kernel) && lane < self->type->dims[0]; lane += per_line) {
    self->counters[self->inner] =
        build_arithmetic(builder, '+', position, build_index(builder, ELEMENTS_AHEAD + lane));
    VEC_EACH (operand, &kernel->operands)
      if (loops_have(operand->loops, self->inner) &&
          type_layout(operand->value->type).offset == DYNAMIC &&
          !op_attr(kernel->op, KERNEL_EPILOGUE))
        build_prefetch(builder, operand->value, indices_of(self, builder, *operand), false, TO_L2);
  }
}

static void load_invariants(Vectorizer *self, Builder *builder) {
  for (size_t i = 0; i + 1 < self->kernel->operands.count; i++) {
    KernelOperand operand = self->kernel->operands.items[i];
    if (!loops_have(operand.loops, self->inner))
      self->invariants[i] = build_load(builder, operand.value, indices_of(self, builder, operand));
  }
}

static Value *build_body(const Vectorizer *self, Builder *builder, Lanes lanes, Value *totals) {
  const Kernel *kernel = self->kernel;
  const Block *body = op_body(kernel->op);
  Map vectors = {0};
  for (size_t i = 0; i < kernel->operands.count; i++) {
    KernelOperand operand = kernel->operands.items[i];
    if (block_argument(body, i)->uses)
      map_put_pointer(
          &vectors, block_argument(body, i),
          self->held && operand.value == kernel_output(kernel)->value ? self->held
          : loops_have(operand.loops, self->inner)
              ? build_vector_load(builder, operand.value, indices_of(self, builder, operand), lanes)
          : i + 1 < kernel->operands.count ? widen(self, builder, &vectors, self->invariants[i])
                                           : totals);
  }
  for (const Op *op = body->first; op != body->last; op = op->next) {
    if (op_has_trait(op, OP_CONSTANT))
      continue;
    ValueList operands = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
      Value *operand = widen(self, builder, &vectors, op_operand(op, i));
      arena_push(builder->arena, &operands, operand);
    }
    const Type *type = type_with_element(builder->context, self->type, op_result(op)->type);
    builder->range = op->range;
    map_put_pointer(&vectors, op_result(op),
                    build_value_with(builder, op->info, type, VALUES_OF(operands), op->attrs));
  }
  builder->range = kernel->op->range;
  Value *result = widen(self, builder, &vectors, op_operand(body->last, 0));
  map_free(&vectors);
  return result;
}

// Returns the new totals, if there are any.
static Value *build_step(Vectorizer *self, Builder *builder, Value *position, int64_t used,
                         Value *totals) {
  const Kernel *kernel = self->kernel;
  Lanes lanes = {self->type->dims[0], used};
  self->counters[self->inner] = position;
  Value *result = build_body(self, builder, lanes, totals);
  if (!totals)
    build_vector_store(builder, result, kernel_output(kernel)->value,
                       indices_of(self, builder, *kernel_output(kernel)), lanes);
  else if (used < lanes.count)
    result = build_select(builder, build_lane_mask(builder, lanes), result, totals);
  return totals ? result : NULL;
}

static Value *join_lanes(const Vectorizer *self, Builder *builder, Value *vector, int64_t left) {
  for (int64_t half = vector->type->dims[0] / 2; half >= left; half /= 2) {
    Value *halves[2];
    for (int64_t side = 0; side < 2; side++) {
      int64_t mask[WIDEST];
      for (int64_t lane = 0; lane < half; lane++)
        mask[lane] = side * half + lane;
      halves[side] =
          build_value_with(builder, &VECTOR_SHUFFLE, NULL, VALUES(vector, vector),
                           NAMED({"mask", build_integers_attr(builder, 64, mask, (size_t)half)}));
    }
    vector = build_value(builder, self->combiner.op, NULL, (Values){halves, 2});
  }
  return vector;
}

// Returns the totals, if there are any.
static Value *build_innermost(Vectorizer *self, Builder *builder) {
  const Kernel *kernel = self->kernel;
  int64_t lanes = self->type->dims[0], size = kernel->sizes.dims[self->inner],
          full = size - size % lanes;
  load_invariants(self, builder);
  Value *totals = self->combiner.op ? build_float(builder, self->type, self->combiner.start) : NULL;
  if (full) {
    Value *start = build_index(builder, 0), *end = build_index(builder, full);
    Op *loop = build_for(builder, start, end, build_index(builder, lanes),
                         (Values){&totals, totals != NULL});
    Builder body = builder_at_end(builder, op_body(loop));
    prefetch_next_tile(self, &body, block_argument(body.block, 0));
    Value *next = build_step(self, &body, block_argument(body.block, 0), lanes,
                             totals ? block_argument(body.block, 1) : NULL);
    if (totals)
      build_effect(&body, &SCF_YIELD, VALUES(next));
    totals = totals ? op_result(loop) : NULL;
  }
  while (!totals && self->type->dims[0] / 2 >= size - full && full < size)
    self->type = vector_type(builder->context, self->type->element, self->type->dims[0] / 2);
  if (full < size)
    totals = build_step(self, builder, build_index(builder, full), size - full, totals);
  return totals;
}

static void build_row(Vectorizer *self, Builder *builder) {
  Value *totals = build_innermost(self, builder), *output = kernel_output(self->kernel)->value;
  if (!totals)
    return;
  Value *total = build_vector_extract(builder, join_lanes(self, builder, totals, 1), 0);
  Values place = indices_of(self, builder, *kernel_output(self->kernel));
  Value *before = build_load(builder, output, place);
  build_store(builder, build_value(builder, self->combiner.op, NULL, VALUES(before, total)), output,
              place);
}

static void build_rows_at_once(Vectorizer *self, Builder *builder, Value *first, int64_t count) {
  Value *rows[MOST_LANES], *output = kernel_output(self->kernel)->value;
  for (int64_t row = count; row--;) {
    self->counters[self->inner - 1] =
        build_arithmetic(builder, '+', first, build_index(builder, row));
    rows[row] = join_lanes(self, builder, build_innermost(self, builder), count);
  }
  Value *totals = build_lane_totals(builder, self->combiner.op, rows, count);
  Values place = indices_of(self, builder, *kernel_output(self->kernel));
  Lanes lanes = {count, count};
  Value *before = build_vector_load(builder, output, place, lanes);
  build_vector_store(builder, build_value(builder, self->combiner.op, NULL, VALUES(before, totals)),
                     output, place, lanes);
}

// Whether each row is one vector, and the totals of neighbouring rows are neighbours.
static bool has_short_rows(const Vectorizer *self) {
  const Kernel *kernel = self->kernel;
  const Type *output = kernel_output(kernel)->value->type;
  return self->combiner.op && !loops_have(kernel->reduced, self->inner - 1) &&
         kernel->sizes.dims[self->inner] <= self->type->dims[0] && !computes_long(kernel) &&
         output->dims[output->rank - 1] > 1 && type_layout(output).strides[output->rank - 1] == 1;
}

static void build_rows(Vectorizer *self, Builder builder, int64_t in_register) {
  int64_t rows = self->kernel->sizes.dims[self->inner - 1],
          at_once = MIN(in_register, self->type->dims[0]),
          done = has_short_rows(self) ? rows - rows % at_once : 0;
  if (done) {
    Builder inside = builder;
    Value *first = enter_for(&inside, build_index(&inside, done), at_once);
    build_rows_at_once(self, &inside, first, at_once);
  }
  if (done == rows)
    return;
  Value *start = build_index(&builder, done), *end = build_index(&builder, rows);
  Op *loop = build_for(&builder, start, end, build_index(&builder, 1), NO_VALUES);
  self->counters[self->inner - 1] = block_argument(op_body(loop), 0);
  builder = builder_at_end(&builder, op_body(loop));
  build_row(self, &builder);
}

static const char *obstacle(const Vectorizer *self) {
  VEC_EACH (operand, &self->kernel->operands) {
    const Type *type = operand->value->type;
    if (type->kind != TYPE_MEMREF)
      return "it works on tensors";
    if (loops_have(operand->loops, self->inner) &&
        (type->dims[type->rank - 1] == 1 || type_layout(type).strides[type->rank - 1] != 1))
      return "its innermost loop does not run along an operand's last dimension";
  }
  return loops_have(self->kernel->reduced, self->inner) && !self->combiner.op
             ? "its sum must go in index order"
             : NULL;
}

bool kernel_is_light(const Kernel *kernel) {
  size_t count = 0;
  for (const Op *op = op_body(kernel->op)->first; op->next; op = op->next) {
    if (!op_in_dialect(op, "arith"))
      return false;
    count += !op_has_trait(op, OP_CONSTANT);
  }
  return count <= MOST_LIGHT_OPS && !kernel->reduced &&
         !obstacle(&(Vectorizer){kernel, .inner = kernel->sizes.rank - 1});
}

Value *build_kernel_vector(Builder *builder, const Kernel *kernel, Values counters, int64_t used,
                           Value *output) {
  Vectorizer self = {kernel, kernel->sizes.rank - 1, output->type, .held = output,
                     .invariants = ARENA_ARRAY(builder->arena, Value *, kernel->operands.count)};
  memory_copy(self.counters, counters.items, counters.count * sizeof(Value *));
  load_invariants(&self, builder);
  return build_body(&self, builder, (Lanes){output->type->dims[0], used}, NULL);
}

static void vectorize(Builder *builder, const Kernel *kernel, const Target *target) {
  Vectorizer self = {kernel, .inner = kernel->sizes.rank - 1,
                     .invariants = ARENA_ARRAY(builder->arena, Value *, kernel->operands.count)};
  if (loops_have(kernel->reduced, self.inner))
    self.combiner = kernel_combiner(kernel);
  rewrite_under(builder, "vectorize-kernel", kernel->op);
  if (obstacle(&self)) {
    rewrite_refuse(builder, kernel->op, "not vectorized: %s", obstacle(&self));
    return;
  }
  const Type *element = kernel_output(kernel)->value->type->element;
  int64_t in_register = target->vector_bytes / type_byte_size(element);
  int64_t lanes =
      MIN(WIDEST, in_register * (self.combiner.op ? REDUCING_REGISTERS : PARALLEL_REGISTERS));
  // A short row takes one vector if that is one register, or if its lanes are to be joined.
  int64_t size = kernel->sizes.dims[self.inner];
  while (lanes / 2 >= size || (!self.combiner.op && lanes > size && lanes > in_register))
    lanes /= 2;
  self.type = vector_type(builder->context, element, lanes);
  rewrite_remark(builder, "%d elements at a time", (int)lanes);
  builder_move_before(builder, kernel->op);
  Builder inside = *builder;
  for (size_t i = 0; i + 1 < self.inner; i++)
    self.counters[i] = enter_for(&inside, build_index(&inside, kernel->sizes.dims[i]), 1);
  if (self.inner)
    build_rows(&self, inside, in_register);
  else
    build_row(&self, &inside);
  rewrite_erase(builder, kernel->op);
}

static bool vectorize_kernels(PassRun *run) {
  Builder builder = builder_new(run->module);
  OpList ops = op_collect(run->module->root, &LINALG_GENERIC);
  Kernel kernel;
  VEC_EACH (op, &ops)
    if (kernel_match(builder.arena, *op, &kernel) && kernel.sizes.rank)
      vectorize(&builder, &kernel, &run->settings->target);
  vec_free(&ops);
  rewrite_greedily(run->module, false);
  return true;
}

const Pass LINALG_VECTORIZE = {
    .name = "linalg-vectorize",
    .summary =
        "Turns each of Toy's kernels on buffers into loops whose innermost works on vectors.",
    .run = vectorize_kernels,
};
