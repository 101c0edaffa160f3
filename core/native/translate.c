// Functions and globals.
#include "dialects/function_like.h"
#include "dialects/llvm.h"

#include "native/translator.h"

#include <llvm-c/Support.h>

// Code without loops gains little from optimization, and a long run of it takes LLVM very long. So
// does what `split-functions` could not cut.
enum { LONGEST_OPTIMIZED_BLOCK = 3000, MOST_OPTIMIZED_BLOCKS = 1000, MOST_INLINED_LOOPS = 16 };

void translator_fail(Translator *self, const Op *op, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *reason = arena_vprintf(&self->native->arena, format, arguments);
  va_end(arguments);
  if (!self->failed)
    diagnostics_add(self->diagnostics, CODE_CANNOT_COMPILE, op->range,
                    "cannot translate '%s' to LLVM IR: %s", op->info->name, reason);
  self->failed = true;
}

LLVMValueRef translator_symbol(Translator *self, const Op *user) {
  return map_get_pointer(&self->globals,
                         symbol_table_find(&self->symbols, symbol_referenced(user)));
}

LLVMAttributeRef translator_attribute(Translator *self, const char *name, uint64_t value) {
  return LLVMCreateEnumAttribute(self->native->context,
                                 LLVMGetEnumAttributeKindForName(name, strlen(name)), value);
}

// C's `main` returns a status.
LLVMTypeRef translate_function_type(Translator *self, const Op *function) {
  const Type *type = function_type(function);
  LLVMContextRef context = self->native->context;
  LLVMTypeRef *parameters = ARENA_ARRAY(&self->native->arena, LLVMTypeRef, type->members.count);
  for (size_t i = 0; i < type->members.count; i++)
    parameters[i] = translate_type(self, function, type->members.items[i]);
  LLVMTypeRef result = type->results.count ? translate_type(self, function, type->results.items[0])
                       : str_is(symbol_name(function), "main") ? LLVMInt32TypeInContext(context)
                                                               : LLVMVoidTypeInContext(context);
  return LLVMFunctionType(result, parameters, (unsigned)type->members.count, type->is_variadic);
}

static bool is_local(const Translator *self, const Op *op) {
  return self->is_library ||
         (str_is_one_of(llvm_linkage(op), "private internal") && !str_is(symbol_name(op), "main"));
}

static void set_linkage(Translator *self, const Op *op, LLVMValueRef symbol, bool is_defined) {
  Native *native = self->native;
  if (is_defined || str_is(llvm_linkage(op), "extern_weak"))
    translate_linkage(op, symbol, is_defined && is_local(self, op));
  else if (!self->is_library)
    arena_push(&native->arena, &native->imports,
               (Import){arena_string(&native->arena, symbol_name(op)), op->range});
}

// LLVM takes a function with a name of the C library for that one: it folds calls of it, and adds
// new ones. So such a function gets another name, or if others must find it, LLVM is told.
static const char *name_for_llvm(Translator *self, const Op *op) {
  Native *native = self->native;
  const char *name = symbol_name(op).data;
  if (self->is_library || !op_body(op) || strcmp(name, "main") == 0 || !native_process_has(name))
    return name;
  if (native->options.is_program || is_local(self, op))
    return arena_printf(&native->arena, "%s.own", name);
  arena_push(&native->arena, &native->own_builtins,
             arena_printf(&native->arena, "no-builtin-%s", name));
  return name;
}

static LLVMValueRef declare_function(Translator *self, const Op *op) {
  LLVMTypeRef type = translate_function_type(self, op);
  const char *name = name_for_llvm(self, op);
  if (str_starts_with(symbol_name(op), "llvm.") && op_body(op))
    translator_fail(self, op, "names that start with 'llvm.' are reserved");
  // The library's own helpers get new names; the rest meets what the program has declared.
  bool is_shared = self->is_library && str_is(llvm_linkage(op), "external");
  LLVMValueRef function = is_shared ? LLVMGetNamedFunction(self->native->module, name) : NULL;
  function = function ? function : LLVMAddFunction(self->native->module, name, type);
  translate_function_conventions(self, op, function);
  set_linkage(self, op, function, op_body(op) != NULL);
  return function;
}

static LLVMValueRef declare_global(Translator *self, const Op *op) {
  const Type *type = op_attr(op, "global_type")->type;
  LLVMTypeRef translated = translate_type(self, op, type);
  const Attr *value = op_attr(op, "value");
  bool is_defined = llvm_global_is_defined(op);
  bool is_per_thread = op_attr(op, "thread_local_") != NULL;
  if (is_per_thread && !is_defined && self->native->options.runs_in_process)
    translator_fail(self, op, "another library's thread-local variable needs 'toyc build'");
  LLVMValueRef initial =
      value ? translate_initializer(self, op, value, type) : LLVMConstNull(translated);
  LLVMValueRef global =
      LLVMAddGlobal(self->native->module, LLVMTypeOf(initial), symbol_name(op).data);
  if (is_defined)
    LLVMSetInitializer(global, initial);
  LLVMSetGlobalConstant(global, op_attr(op, "constant") != NULL);
  LLVMSetThreadLocal(global, is_per_thread && !self->native->options.runs_in_process);
  unsigned alignment = op_alignment(op);
  if (!alignment)
    alignment = LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(self->native->module), translated);
  LLVMSetAlignment(global, alignment);
  set_linkage(self, op, global, is_defined);
  return global;
}

static bool is_cold(const Translator *self, const Op *op, size_t values) {
  size_t blocks = 0;
  EACH_BLOCK (block, op->regions[0])
    blocks++;
  return self->is_library || op_attr(op, MARK_COLD) || blocks > MOST_OPTIMIZED_BLOCKS ||
         (blocks <= 3 && values > LONGEST_OPTIMIZED_BLOCK);
}

static bool has_loop(Region *region) {
  uint32_t order = 0;
  EACH_BLOCK (block, region)
    block->order = order++;
  EACH_BLOCK (block, region)
    for (size_t i = 0; i < block->last->successor_count; i++)
      if (block->last->successors[i]->order <= block->order)
        return true;
  return false;
}

static void set_attributes(Translator *self, const Op *op, LLVMValueRef function, bool cold) {
  Native *native = self->native;
  const unsigned whole = (unsigned)LLVMAttributeFunctionIndex;
  LLVMAddAttributeAtIndex(function, whole, translator_attribute(self, "nounwind", 0));
  VEC_EACH (name, &native->own_builtins)
    LLVMAddTargetDependentFunctionAttr(function, *name, "");
  if (native->options.optimize && (cold || op_attr(op, "no_inline")))
    LLVMAddAttributeAtIndex(function, whole, translator_attribute(self, "noinline", 0));
  if (native->options.optimize && cold)
    LLVMAddAttributeAtIndex(function, whole, translator_attribute(self, "optnone", 0));
  if (native->options.optimize && !cold) {
    native->has_hot_code |= range_length(op->range) > 0; // a helper alone is no reason to optimize
    if (op_attr(op, MARK_TUNED) && op_attr(op, "no_inline"))
      arena_push(&native->arena, &native->tuned,
                 arena_string(&native->arena, str_from(LLVMGetValueName2(function, &(size_t){0}))));
    else
      native->has_untuned_loops |= has_loop(op->regions[0]);
    LLVMAddTargetDependentFunctionAttr(
        function, "prefer-vector-width",
        arena_printf(&native->arena, "%d", (int)native->options.processor.target.vector_bytes * 8));
  }
  for (unsigned i = 0; i < function_type(op)->members.count; i++)
    if (function_has_noalias(op, i) &&
        function_type(op)->members.items[i]->info == &LLVM_POINTER_TYPE)
      LLVMAddAttributeAtIndex(function, i + 1, translator_attribute(self, "noalias", 0));
}

typedef Vec(const Block *) Blocks;

// Each block comes after one that leads to it, and so after all that dominate it.
static Blocks reachable_blocks(const Region *region, Map *reached) {
  Blocks order = {0};
  vec_push(&order, region->first);
  map_put_pointer(reached, region->first, region);
  for (size_t i = 0; i < order.count; i++) {
    const Op *terminator = order.items[i]->last;
    for (size_t j = 0; j < terminator->successor_count; j++) {
      if (!map_get_pointer(reached, terminator->successors[j])) {
        map_put_pointer(reached, terminator->successors[j], region);
        vec_push(&order, terminator->successors[j]);
      }
    }
  }
  return order;
}

static void add_block(Translator *self, const Block *block, LLVMValueRef function) {
  LLVMBasicBlockRef translated = LLVMAppendBasicBlockInContext(self->native->context, function, "");
  map_put_pointer(&self->blocks, block, translated);
  LLVMPositionBuilderAtEnd(self->builder, translated);
  VEC_EACH (each, &block->arguments) {
    const Value *argument = *each;
    self->values[argument->id] =
        block == block->region->first
            ? LLVMGetParam(function, argument->index)
            : LLVMBuildPhi(self->builder, translate_type(self, block->last, argument->type), "");
  }
}

static void translate_body(Translator *self, const Op *op, LLVMValueRef function) {
  Blocks order = reachable_blocks(op->regions[0], &self->blocks);
  // This rule of the register coalescer takes quadratic time in a block's predecessors.
  if (order.count > MOST_OPTIMIZED_BLOCKS)
    LLVMParseCommandLineOptions(2, (const char *[]){"toyc", "-terminal-rule=false"}, "");
  EACH_BLOCK (block, op->regions[0])
    if (map_get_pointer(&self->blocks, block))
      add_block(self, block, function);
  VEC_EACH (block, &order) {
    LLVMPositionBuilderAtEnd(self->builder, map_get_pointer(&self->blocks, *block));
    for (const Op *inner = (*block)->first; inner && !self->failed; inner = inner->next)
      translate_op(self, inner);
  }
  vec_free(&order);
  map_free(&self->blocks);
}

// The builder folds the ops, which are all of constants; a function lends it a place to stand.
static void translate_initial_region(Translator *self, const Op *op, LLVMValueRef global) {
  LLVMTypeRef type = LLVMFunctionType(LLVMGlobalGetValueType(global), NULL, 0, false);
  LLVMValueRef stand_in = LLVMAddFunction(self->native->module, "", type);
  translate_body(self, op, stand_in);
  LLVMValueRef exit =
      self->failed ? NULL : LLVMGetFirstInstruction(LLVMGetFirstBasicBlock(stand_in));
  if (exit && LLVMIsAReturnInst(exit) &&
      LLVMTypeOf(LLVMGetOperand(exit, 0)) == LLVMGlobalGetValueType(global))
    LLVMSetInitializer(global, LLVMGetOperand(exit, 0));
  else
    translator_fail(self, op, "its value is not a constant of its type");
  LLVMDeleteFunction(stand_in);
}

static void define(Translator *self, Op *op) {
  LLVMValueRef symbol = map_get_pointer(&self->globals, op);
  size_t values = function_number_values(op);
  self->values = NEW_ARRAY(LLVMValueRef, values);
  lines_enter_function(self, op, op_is(op, &LLVM_FUNC) ? symbol : NULL);
  if (op_is(op, &LLVM_GLOBAL)) {
    translate_initial_region(self, op, symbol);
  } else if (LLVMGlobalGetValueType(symbol) == translate_function_type(self, op)) {
    set_attributes(self, op, symbol, is_cold(self, op, values));
    translate_body(self, op, symbol);
  } else {
    Op declaration = *op;
    VEC_EACH (import, &self->native->imports)
      declaration.range = str_is(symbol_name(op), import->name) ? import->range : declaration.range;
    translator_fail(self, &declaration, "the built-in '%s' has another type: %s",
                    symbol_name(op).data, function_type(op)->name);
  }
  free((void *)self->values);
}

// Each copy of a loop would be unrolled and vectorized anew.
static void limit_inlining(Translator *self, const Op *op) {
  LLVMValueRef function = map_get_pointer(&self->globals, op);
  size_t uses = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
    uses++;
  if (uses > MOST_INLINED_LOOPS && has_loop(op->regions[0]))
    LLVMAddAttributeAtIndex(function, (unsigned)LLVMAttributeFunctionIndex,
                            translator_attribute(self, "noinline", 0));
}

void translate_module(Translator *self, const Module *module) {
  self->symbols = symbol_table_new(module->root);
  EACH_OP (op, op_body(module->root)) {
    if (op_is(op, &LLVM_FUNC) || op_is(op, &LLVM_GLOBAL))
      map_put_pointer(&self->globals, op,
                      op_is(op, &LLVM_FUNC) ? declare_function(self, op)
                                            : declare_global(self, op));
    else
      translator_fail(self, op,
                      op_has_trait(op, OP_MODULE) ? "only one module can be compiled at a time"
                                                  : "it is neither a function nor a global");
  }
  EACH_OP (op, op_body(module->root))
    if (!self->failed && op_body(op))
      define(self, op);
  EACH_OP (op, op_body(module->root))
    if (self->native->options.optimize && op_is(op, &LLVM_FUNC) && op_body(op) && !self->failed)
      limit_inlining(self, op);
  symbol_table_free(&self->symbols);
}
