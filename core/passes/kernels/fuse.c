#include "dialects/linalg.h"
#include "passes/kernels/kernel.h"

enum { LONGEST_BODY = 96, MOST_OPERANDS = 16 };

static size_t body_length(const Op *op) {
  size_t length = 0;
  EACH_OP (inner, op_body(op))
    length += inner->next && !op_has_trait(inner, OP_CONSTANT);
  return length;
}

// The producer's loops are, in order, those that the consumer reads its result with.
static LoopSet translate(LoopSet producers, LoopSet reading) {
  LoopSet loops = 0;
  for (; producers; producers >>= 1, reading &= reading - 1)
    loops |= producers & 1 ? reading & -reading : 0;
  return loops;
}

static size_t position_of(Arena *arena, Kernel *kernel, KernelOperand operand) {
  VEC_EACH (other, &kernel->operands)
    if (other->value == operand.value && other->loops == operand.loops)
      return (size_t)(other - kernel->operands.items);
  arena_push(arena, &kernel->operands, operand);
  return kernel->operands.count - 1;
}

// The consumer without the producer's result, and where each one's old operands are among its own.
typedef struct {
  Kernel kernel;
  size_t of_producer[MOST_OPERANDS], of_consumer[MOST_OPERANDS];
} Fusion;

#define FUSED SIZE_MAX

static Fusion plan(Arena *arena, const Kernel *consumer, KernelOperand fused,
                   const Kernel *producer) {
  Fusion self = {.kernel = {.sizes = consumer->sizes, .reduced = consumer->reduced}};
  for (size_t i = 0; i + 1 < producer->operands.count; i++) {
    KernelOperand operand = producer->operands.items[i];
    operand.loops = translate(operand.loops, fused.loops);
    self.of_producer[i] = position_of(arena, &self.kernel, operand);
  }
  size_t last = consumer->operands.count - 1;
  for (size_t i = 0; i < last; i++) {
    KernelOperand operand = consumer->operands.items[i];
    bool is_fused = operand.value == fused.value && operand.loops == fused.loops;
    self.of_consumer[i] = is_fused ? FUSED : position_of(arena, &self.kernel, operand);
  }
  self.of_consumer[last] = self.kernel.operands.count;
  arena_push(arena, &self.kernel.operands, *kernel_output(consumer));
  return self;
}

// Copying an element costs nothing wherever it is done, and however often.
static const char *obstacle(const Builder *builder, const Kernel *consumer, KernelOperand fused,
                            const Kernel *producer, const Kernel *result) {
  LoopSet covered = 0;
  VEC_EACH (operand, &result->operands)
    covered |= operand->loops;
  if (covered != all_loops(result->sizes.rank))
    return "no operand would be left to give a loop its size";
  if (result->operands.count > MOST_OPERANDS ||
      body_length(consumer->op) + body_length(producer->op) > LONGEST_BODY)
    return "the kernel would grow too long";
  if (!body_length(producer->op))
    return NULL;
  EACH_USE (use, fused.value)
    if (use->user != consumer->op)
      return arena_printf(builder->arena, "it is also used on line %zu",
                          rewrite_line_of(builder, use->user));
  return fused.loops != covered || producer->op->block != consumer->op->block
             ? "each of its elements would be computed many times"
             : NULL;
}

static Op *build_fused(Builder *builder, const Kernel *consumer, const Kernel *producer,
                       const Fusion *fusion) {
  Op *op = build_kernel(builder, &fusion->kernel);
  Builder body = builder_at_end(builder, op_body(op));
  Value *arguments[MOST_OPERANDS] = {0};
  for (size_t i = 0; i + 1 < producer->operands.count; i++)
    arguments[i] = block_argument(body.block, fusion->of_producer[i]);
  Value *element =
      build_clone_body(&body, op_body(producer->op), (Values){arguments, producer->operands.count})
          .items[0];
  for (size_t i = 0; i < consumer->operands.count; i++)
    arguments[i] = fusion->of_consumer[i] == FUSED
                       ? element
                       : block_argument(body.block, fusion->of_consumer[i]);
  build_effect(&body, &LINALG_YIELD,
               build_clone_body(&body, op_body(consumer->op),
                                (Values){arguments, consumer->operands.count}));
  return op;
}

static bool reads_output(const Kernel *kernel) {
  return (*vec_last(&op_body(kernel->op)->arguments))->uses;
}

static bool match(Arena *arena, Op *op, Kernel *kernel) {
  return op && op->result_count == 1 && op->operand_count <= MOST_OPERANDS &&
         kernel_match(arena, op, kernel);
}

// Returns the kernel that stands for the consumer now, or NULL if nothing was fused.
static Op *fuse_one(Builder *builder, const Kernel *consumer, bool explains) {
  for (size_t i = 0; i + 1 < consumer->operands.count; i++) {
    KernelOperand operand = consumer->operands.items[i];
    Kernel producer;
    if (!match(builder->arena, operand.value->op, &producer) || reads_output(&producer))
      continue;
    Fusion fusion = plan(builder->arena, consumer, operand, &producer);
    const char *why = obstacle(builder, consumer, operand, &producer, &fusion.kernel);
    size_t line = rewrite_line_of(builder, producer.op);
    rewrite_under(builder, "fuse-producer", consumer->op);
    if (why && explains)
      rewrite_refuse(builder, consumer->op, "the tensor of line %zu stays: %s", line, why);
    if (why)
      continue;
    rewrite_remark(builder, "the elements of line %zu are computed where they are used", line);
    builder_move_before(builder, consumer->op);
    Op *fused = build_fused(builder, consumer, &producer, &fusion);
    rewrite_replace(builder, consumer->op, VALUES(op_result(fused)));
    if (!operand.value->uses)
      rewrite_erase(builder, producer.op);
    return fused;
  }
  return NULL;
}

// Bufferization then gives the two one buffer, and the product's tiling can take the kernel in.
static void overwrite_product(Builder *builder, Kernel kernel) {
  size_t at = 0, last = kernel.operands.count - 1;
  for (; at < last; at++) {
    const Value *value = kernel.operands.items[at].value;
    if (op_is(value->op, &LINALG_MATMUL) && value_has_one_use(value) &&
        value->op->block == kernel.op->block && value->type == op_result(kernel.op)->type)
      break;
  }
  if (at == last || reads_output(&kernel))
    return;
  builder_move_before(builder, kernel.op);
  rewrite_under(builder, "overwrite-product", kernel.op);
  kernel.operands.items[last] = kernel.operands.items[at];
  memmove(&kernel.operands.items[at], &kernel.operands.items[at + 1],
          (last - at) * sizeof(KernelOperand));
  kernel.operands.count--;
  Op *op = build_kernel(builder, &kernel);
  Builder body = builder_at_end(builder, op_body(op));
  Value *arguments[MOST_OPERANDS];
  for (size_t i = 0; i <= last; i++)
    arguments[i] = block_argument(body.block, i == at ? last - 1 : i - (i > at));
  build_effect(&body, &LINALG_YIELD,
               build_clone_body(&body, op_body(kernel.op), (Values){arguments, last + 1}));
  rewrite_replace(builder, kernel.op, VALUES(op_result(op)));
}

// A sweep in order fuses each chain. A producer whose several users have become one needs another.
static bool sweep(Builder *builder, const Module *module, bool is_last) {
  OpList ops = op_collect(module->root, &LINALG_GENERIC);
  bool has_fused = false;
  VEC_EACH (each, &ops) {
    Kernel kernel = {0};
    Op *op = (*each)->block ? *each : NULL;
    while (match(builder->arena, op, &kernel) && (op = fuse_one(builder, &kernel, is_last)))
      has_fused = true;
    if (is_last && !op && kernel.op)
      overwrite_product(builder, kernel);
  }
  vec_free(&ops);
  return has_fused;
}

static bool fuse_elementwise(PassRun *run) {
  enum { MOST_SWEEPS = 4 };
  Builder builder = builder_new(run->module);
  for (size_t i = 0; i < MOST_SWEEPS && sweep(&builder, run->module, false); i++)
    continue;
  sweep(&builder, run->module, true);
  erase_dead_ops(run->module, NULL);
  return true;
}

const Pass LINALG_FUSE_ELEMENTWISE = {
    .name = "linalg-fuse-elementwise-ops",
    .summary = "Computes the elements of one of Toy's kernels inside the kernel that uses them, so "
               "that no tensor holds them. One that follows a product overwrites its result.",
    .run = fuse_elementwise,
};
