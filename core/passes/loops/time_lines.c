#include "dialects/arith.h"
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/linalg.h"
#include "dialects/memref.h"
#include "passes/census.h"
#include "passes/kernels/kernel.h"
#include "passes/loops/work.h"
#include "passes/profile.h"

// Outside `main`, less work than this may be called too often to be timed.
enum { LEAST_TIMED_WORK = 1000 };

static bool is_flop(const Op *op) {
  if (!op_is_pure(op) || op->result_count != 1 || !op->operand_count ||
      !op_has_trait(op, OP_SAME_TYPE))
    return false;
  const Type *type = op_result(op)->type;
  return (type_is_shaped(type) ? type->element : type)->kind == TYPE_FLOAT;
}

// UNKNOWN_WORK if that cannot be told.
static int64_t count_flops(const Op *op) {
  if (op_has_trait(op, OP_CALL))
    return UNKNOWN_WORK;
  if (op_has_trait(op, OP_PRODUCT))
    return work_multiply(2, op_repetitions(op));
  if (is_flop(op))
    return type_is_shaped(op_result(op)->type) ? type_element_count(op_result(op)->type) : 1;
  int64_t inside = 0;
  for (size_t i = 0; i < op->region_count; i++)
    EACH_BLOCK (block, op->regions[i])
      EACH_OP (inner, block)
        inside = work_add(inside, count_flops(inner));
  if (inside && op->region_count > 1) // it is not known which branch is taken
    return UNKNOWN_WORK;
  return inside == UNKNOWN_WORK ? inside : work_multiply(inside, op_repetitions(op));
}

static bool is_worth_timing(const Op *op, bool is_in_main) {
  if (!op->region_count &&
      !(op_has_trait(op, OP_STRUCTURED | OP_CALL | OP_PRINTS) || op_is(op, &MEMREF_COPY)))
    return false;
  return range_length(op->range) && (is_in_main || op_work(op) >= LEAST_TIMED_WORK);
}

static Value *build_i64(Builder *builder, int64_t number) {
  return build_constant(builder, build_i64_attr(builder, number));
}

static Value *call_hook(Builder *builder, const Op *hook, const Profile *profile, Value *site,
                        int64_t runs) {
  Value *address = build_i64(builder, (int64_t)(intptr_t)profile);
  return op_result(
      build_call(builder, &FUNC_CALL, hook, VALUES(address, site, build_i64(builder, runs))));
}

static void time_op(Builder *builder, const Op *hook, Profile *profile, Op *op) {
  int64_t flops = count_flops(op);
  rewrite_under(builder, "time-op", op);
  // A product is tuned together with the fill before it.
  bool has_fill = op_is(op, &LINALG_MATMUL) && op_is(op->previous, &LINALG_FILL);
  builder_move_before(builder, has_fill ? op->previous : op);
  Value *outer =
      call_hook(builder, hook, profile, build_i64(builder, (int64_t)profile->sites.count), 1);
  builder_move_after(builder, op_attr(op->next, KERNEL_EPILOGUE) ? op->next : op);
  call_hook(builder, hook, profile, outer, 0);
  vec_push(&profile->sites, (Site){op->range, .flops = flops == UNKNOWN_WORK ? -1 : flops});
}

static bool is_due(const Module *module, const PassSettings *settings) {
  return settings->profile && !settings->profile->is_placed &&
         !census_has(&(Census){.module = module}, HAS_TOY_TENSORS | HAS_TENSORS);
}

static bool time_lines(PassRun *run) {
  Profile *profile = run->settings->profile;
  OpList functions = pass_functions(run);
  Builder builder = builder_new(run->module);
  const Type *i64 = type_integer(builder.context, 64);
  profile->is_placed = true;
  rewrite_under(&builder, "time-op", run->module->root);
  Op *hook = build_declaration(&builder, PROFILE_HOOK, TYPES(i64, i64, i64), TYPES(i64));
  VEC_EACH (function, &functions)
    EACH_BLOCK (block, (*function)->regions[0])
      EACH_OP (op, block)
        if (is_worth_timing(op, str_is(symbol_name(*function), "main") && !block->next) &&
            !op_attr(op, KERNEL_EPILOGUE) && !str_is(symbol_referenced(op), PROFILE_HOOK) &&
            !(op_is(op, &LINALG_FILL) && op_is(op->next, &LINALG_MATMUL)))
          time_op(&builder, hook, profile, op);
  vec_free(&functions);
  return true;
}

// It is of use only to a program that runs in this process, so it cannot be asked for by name.
const Pass TIME_LINES = {
    .name = "time-lines",
    .summary = "Puts calls to a clock around each loop nest, product and call.",
    .run = time_lines,
    .is_needed = is_due,
};
