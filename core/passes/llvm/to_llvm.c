#include "passes/llvm/to_llvm.h"

#include "dialects/arith.h"
#include "dialects/builtin.h"
#include "dialects/math.h"
#include "dialects/memref.h"
#include "ir/greedy.h"
#include "passes/pass.h"

// What the lowered code, or LLVM's own, may call in the C library.
#define LIBRARY_NAMES \
  "printf dprintf fflush putchar puts exit malloc calloc aligned_alloc free memcpy memmove memset"

static bool is_illegal(Conversion *conversion, const Op *op) {
  (void)conversion;
  return !op_in_dialect(op, "llvm") && !op_has_trait(op, OP_MODULE);
}

static bool check_ops(PassRun *run) {
  EACH_NESTED_OP (op, run->module->root) {
    if (op_has_trait(op, OP_FOREIGN))
      return pass_fail(run, op, "%s", opaque_op_obstacle(run->module->context, op));
    bool is_symbol = op_has_trait(op, OP_FUNCTION | OP_MODULE | OP_GLOBAL);
    if (is_symbol != op_has_trait(op_parent(op), OP_MODULE))
      return pass_fail(run, op, "it must stand %s",
                       is_symbol ? "directly in a module" : "in a function");
    if (op_is(op_parent(op), &LLVM_GLOBAL) && !op_in_dialect(op, "llvm"))
      return pass_fail(run, op, "a global's value must be made of llvm ops");
  }
  return true;
}

static void free_name(Module *module, SymbolTable *symbols, Op *op) {
  if (!op || (op_has_trait(op, OP_FUNCTION) && !op_body(op)))
    return;
  Builder builder = builder_new(module);
  rewrite_under(&builder, "free-library-name", op);
  symbol_table_rename(symbols, &builder, op, symbol_name(op).data);
}

// The C function that may come to compute the op on f64, or NULL. That for f32 ends with `f`.
static const char *math_function(const Op *op) {
  return op_is(op, &ARITH_REMF)      ? "fmod"
         : op_is(op, &MATH_POWF)     ? "pow"
         : op_in_dialect(op, "math") ? op->info->name + strlen("math.")
                                     : NULL;
}

// A program's own `@tanh` would otherwise be what `math.tanh` calls.
static void free_library_names(Module *module) {
  SymbolTable symbols = symbol_table_new(module->root);
  EACH_OP (op, op_body(module->root))
    if (str_is_one_of(symbol_name(op), LIBRARY_NAMES))
      free_name(module, &symbols, op);
  EACH_NESTED_OP (op, module->root) {
    if (op_is(op, &MATH_SINCOS))
      for (const char *names = "sin sinf cos cosf"; *names;)
        free_name(module, &symbols, symbol_table_find(&symbols, str_next_word(&names)));
    if (!math_function(op))
      continue;
    Str single = str_from(arena_printf(&module->arena, "%sf", math_function(op)));
    free_name(module, &symbols, symbol_table_find(&symbols, single));
    free_name(module, &symbols, symbol_table_find(&symbols, str_from(math_function(op))));
  }
  symbol_table_free(&symbols);
}

// mlir-opt's partial conversions cast every memref to or from a descriptor, even one that is a
// bare pointer here. Such a cast gets a step between: a memref that needs its descriptor.
static void bridge_descriptor_cast(Builder builder, Op *cast) {
  if (cast->operand_count != 1 || cast->result_count != 1)
    return;
  Value *source = op_operand(cast, 0);
  bool is_to_memref = memref_is_bare(op_result(cast)->type);
  const Type *memref = is_to_memref ? op_result(cast)->type : source->type;
  const Type *other = is_to_memref ? source->type : op_result(cast)->type;
  if (!memref_is_bare(memref) || other != descriptor_type(builder.context, memref->rank))
    return;
  Layout layout = type_layout(memref);
  layout.offset = DYNAMIC;
  const Type *strided = type_strided(builder.context, type_shape(memref), memref->element, &layout);
  builder_move_before(&builder, cast);
  rewrite_under(&builder, "bridge-descriptor-cast", cast);
  rewrite_set_operand(
      &builder, cast, 0,
      build_value(&builder, is_to_memref ? &BUILTIN_CAST : &MEMREF_CAST, strided, VALUES(source)));
  rewrite_set_record(&builder, cast, is_to_memref ? &MEMREF_CAST : &BUILTIN_CAST);
  // Only the descriptor knows where the allocation starts.
  for (Use *use = op_result(cast)->uses, *next; is_to_memref && use; use = next) {
    next = use->next;
    if (op_is(use->user, &MEMREF_DEALLOC))
      rewrite_set_operand(&builder, use->user, 0, op_operand(cast, 0));
  }
}

static bool is_unconverted_symbol(Conversion *conversion, const Op *op) {
  return op_has_trait(op, OP_FUNCTION | OP_GLOBAL) && is_illegal(conversion, op);
}

static bool depends_on_signature(Conversion *conversion, const Op *op) {
  return (symbol_referenced(op).length || op_has_trait(op, OP_RETURN) || op->successor_count) &&
         is_illegal(conversion, op);
}

// Calls need their callees' new forms, and only with them is the IR valid again.
static bool convert_signatures(PassRun *run, ConversionTarget target, LlvmSupport *support) {
  Builder builder = builder_new(run->module);
  rewrite_under(&builder, "lower-signatures", run->module->root);
  rewrite_remark(&builder, "functions and globals get the llvm dialect's types, and with them "
                           "all calls, returns and branches");
  rename_c_declarations(&builder, run->module->root);
  target.is_one_step = true;
  target.is_illegal = is_unconverted_symbol;
  if (!conversion_apply(run->module, &target, support, run->diagnostics))
    return false;
  target.is_illegal = depends_on_signature;
  return conversion_apply(run->module, &target, support, run->diagnostics);
}

static bool convert_to_llvm(PassRun *run) {
  if (!check_ops(run))
    return false;
  free_library_names(run->module);
  OpList casts = op_collect(run->module->root, &BUILTIN_CAST);
  VEC_EACH (cast, &casts)
    bridge_descriptor_cast(builder_new(run->module), *cast);
  vec_free(&casts);
  LlvmSupport support = {.is_interpreted = run->settings->is_interpreted};
  ConversionTarget target = {run->pass->name, is_illegal, llvm_type_of, &BUILTIN_CAST,
                             .pattern_sets = (const Pattern *const[]){
                                 LLVM_ARITH_PATTERNS, LLVM_MEMREF_PATTERNS, LLVM_FUNCTION_PATTERNS,
                                 LLVM_VIEW_PATTERNS, LLVM_VECTOR_PATTERNS, LLVM_TRANSFER_PATTERNS,
                                 LLVM_PRINT_PATTERNS, LLVM_VECTOR_BLOCK_PATTERNS,
                                 LLVM_EXPANSION_PATTERNS, NULL}};
  bool succeeded = convert_signatures(run, target, &support) &&
                   conversion_apply(run->module, &target, &support, run->diagnostics);
  map_free(&support.helpers);
  map_free(&support.strings);
  map_free(&support.allocating);
  if (!succeeded)
    return false;
  erase_dead_ops(run->module, op_is_pure);
  EACH_NESTED_OP (op, run->module->root)
    if (op_is(op, &BUILTIN_CAST))
      return pass_fail(run, op, "no conversion is left that it could stand for");
  return true;
}

const Pass CONVERT_TO_LLVM = {
    .name = "convert-to-llvm",
    .summary = "Lowers func, cf, arith, math, index, ub, memref, vector and the ops that print to "
               "the llvm dialect. "
               "Anything else that is left is an error.",
    .run = convert_to_llvm,
};
