// A structured op is a loop for each dimension of its maps, around a copy of its body.
#include "dialects/affine.h"
#include "dialects/arith.h"
#include "dialects/linalg.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "ir/conversion.h"
#include "passes/decompose.h"
#include "passes/kernels/kernel.h"
#include "passes/loops/affine_expand.h"
#include "passes/matmul/matmul.h"

typedef struct {
  Builder body;
  const Op *op;
  const AffineMap *const *maps;
  bool is_affine;
  ValueList counters;
} Nest;

// The verifier has made sure that some operand is indexed by each loop alone.
static Value *loop_size(Nest *self, size_t loop) {
  Value *source = NULL;
  size_t dimension = 0;
  for (size_t i = 0; i < self->op->operand_count; i++) {
    for (size_t j = 0; j < self->maps[i]->result_count; j++) {
      const AffineExpr *index = self->maps[i]->results[j];
      if (index->kind == AFFINE_DIM && (size_t)index->value == loop &&
          (!source || source->type->dims[dimension] == DYNAMIC)) {
        source = op_operand(self->op, i);
        dimension = j;
      }
    }
  }
  return build_dim(&self->body, source, dimension);
}

static void enter_loops(Nest *self) {
  Arena *arena = self->body.arena;
  size_t count = self->maps[0]->dim_count;
  Value **sizes = ARENA_ARRAY(arena, Value *, count);
  int64_t *constants = ARENA_ARRAY(arena, int64_t, count);
  for (size_t i = 0; i < count; i++) {
    sizes[i] = loop_size(self, i);
    self->is_affine &= value_is_integer(sizes[i], &constants[i]);
  }
  for (size_t i = 0; i < count; i++)
    arena_push(arena, &self->counters,
               self->is_affine ? enter_affine_for(&self->body, constants[i])
                               : enter_for(&self->body, sizes[i], 1));
  // A size may be a constant that the program has other uses for, or that several loops share.
  for (size_t i = 0; self->is_affine && i < count; i++)
    if (sizes[i]->op->block && !sizes[i]->uses)
      rewrite_erase(&self->body, sizes[i]->op);
}

static Value *load_operand(Nest *self, size_t index) {
  Value *operand = op_operand(self->op, index);
  if (operand->type->kind != TYPE_MEMREF || !block_argument(op_body(self->op), index)->uses)
    return operand;
  Values counters = VALUES_OF(self->counters);
  return self->is_affine ? build_affine_load(&self->body, operand, self->maps[index], counters)
                         : build_load(&self->body, operand,
                                      expand_affine_map(&self->body, self->maps[index], counters));
}

static void store_operand(Nest *self, size_t index, Value *element) {
  Value *operand = op_operand(self->op, index);
  Values counters = VALUES_OF(self->counters);
  if (self->is_affine)
    build_affine_store(&self->body, element, operand, self->maps[index], counters);
  else
    build_store(&self->body, element, operand,
                expand_affine_map(&self->body, self->maps[index], counters));
}

static bool lower_structured(Conversion *conversion, Op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    if (op_operand_type(op, i)->kind == TYPE_TENSOR)
      return conversion_fail(conversion, op, "it works on tensors; run one-shot-bufferize first");
  Arena *arena = conversion->builder.arena;
  Nest self = {conversion->builder, op, linalg_indexing_maps(arena, op),
               .is_affine = conversion->state != &CONVERT_LINALG_TO_LOOPS};
  enter_loops(&self);
  OpList indices = op_collect(op, &LINALG_INDEX);
  VEC_EACH (index, &indices) {
    if (op_enclosing(*index, OP_STRUCTURED) == op)
      rewrite_replace(&self.body, *index,
                      VALUES(self.counters.items[op_integer_attr(*index, "dim", 0)]));
  }
  vec_free(&indices);
  ValueList elements = {0};
  for (size_t i = 0; i < op->operand_count; i++)
    arena_push(arena, &elements, load_operand(&self, i));
  Values results = build_clone_body(&self.body, op_body(op), VALUES_OF(elements));
  for (size_t i = 0; i < results.count; i++)
    store_operand(&self, linalg_input_count(op) + i, results.items[i]);
  rewrite_erase(&conversion->builder, op);
  return true;
}

// The zeros that a product starts from stay with it: its kernel does without them.
static bool is_illegal(Conversion *conversion, const Op *op) {
  bool is_left_to_tuning =
      conversion->state == &LINALG_ELEMENTWISE_TO_AFFINE &&
      (op_is(op, &LINALG_MATMUL) || op_attr(op, KERNEL_TILE) || op_fills_next_product(op));
  return op_has_trait(op, OP_STRUCTURED) && !is_left_to_tuning;
}

static bool lower_linalg(PassRun *run) {
  static const Pattern PATTERNS[] = {{"lower-structured", NULL, lower_structured, NULL}, {0}};
  ConversionTarget target = {run->pass->name, is_illegal,
                             .pattern_sets = (const Pattern *const[]){PATTERNS, NULL}};
  return decompose(run, DECOMPOSE_LINALG) &&
         conversion_apply(run->module, &target, (void *)run->pass, run->diagnostics);
}

const Pass CONVERT_LINALG_TO_LOOPS = {
    .name = "convert-linalg-to-loops",
    .summary = "Lowers linalg ops on buffers to nests of `scf.for`.",
    .run = lower_linalg,
};

const Pass CONVERT_LINALG_TO_AFFINE_LOOPS = {
    .name = "convert-linalg-to-affine-loops",
    .summary =
        "Lowers linalg ops on buffers to nests of `affine.for`; with dynamic sizes, of `scf.for`.",
    .run = lower_linalg,
};

const Pass LINALG_ELEMENTWISE_TO_AFFINE = {
    .name = "linalg-elementwise-to-affine",
    .summary = "Like convert-linalg-to-affine-loops, but leaves `linalg.matmul` and Toy's tiled "
               "kernels to the passes that tune them.",
    .run = lower_linalg,
};
