// Functions, calls and branches. A function that is only declared is called as MLIR would call it,
// so that libraries made for mlir-runner work.
#include "dialects/cf.h"
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/toy.h"
#include "passes/llvm/to_llvm.h"

#define C_INTERFACE "llvm.emit_c_interface"

// LLVM's functions have one result at most.
static Types packed_results(Conversion *conversion, Types results) {
  Types converted = conversion_types(conversion, results);
  const Type *packed =
      converted.count > 1 ? llvm_struct_type(conversion->builder.context, converted) : NULL;
  return packed ? (Types){ARENA_COPY(conversion->builder.arena, &packed, 1), 1} : converted;
}

static const char *c_interface_name(Conversion *conversion, const Op *function) {
  return arena_printf(conversion->builder.arena, "_mlir_ciface_%s", symbol_name(function).data);
}

static void add_external_parameter(Conversion *conversion, const Op *function, const Type *type,
                                   TypeList *parameters) {
  Context *context = conversion->builder.context;
  Arena *arena = conversion->builder.arena;
  const Type *pointer = llvm_pointer_type(context), *integer = type_integer(context, 64);
  if (type->kind != TYPE_MEMREF || op_attr(function, C_INTERFACE)) {
    arena_push(arena, parameters,
               type->kind == TYPE_MEMREF ? pointer : conversion_type(conversion, type));
    return;
  }
  arena_push(arena, parameters, type->is_unranked ? integer : pointer);
  arena_push(arena, parameters, pointer);
  for (size_t i = 0; !type->is_unranked && i < 1 + 2 * type->rank; i++)
    arena_push(arena, parameters, integer);
}

static void add_external_argument(Conversion *conversion, bool by_pointer, Value *value,
                                  ValueList *arguments) {
  Builder *builder = &conversion->builder;
  const Type *type = value->type;
  Value *whole = conversion_value(conversion, value);
  if (memref_is_bare(type)) {
    Descriptor descriptor = descriptor_of(conversion, value);
    whole = descriptor_build_struct(builder, &descriptor, type->rank);
  }
  if (type->kind != TYPE_MEMREF || by_pointer) {
    arena_push(builder->arena, arguments,
               type->kind == TYPE_MEMREF ? build_on_stack(builder, whole) : whole);
    return;
  }
  for (int64_t i = 0; i < (int64_t)whole->type->members.count; i++) {
    bool is_list = whole->type->members.items[i]->info == &LLVM_ARRAY_TYPE;
    for (int64_t j = 0; j < (is_list ? (int64_t)type->rank : 1); j++)
      arena_push(builder->arena, arguments,
                 build_llvm_extract(builder, whole, is_list ? SHAPE(i, j) : SHAPE(i)));
  }
}

static bool check_results(Conversion *conversion, const Op *function) {
  VEC_EACH (type, &function_type(function)->results)
    if ((*type)->kind == TYPE_MEMREF && ((*type)->is_unranked || !op_body(function)))
      return conversion_fail(conversion, function, "%s cannot return %s",
                             op_body(function) ? "a function" : "a function with no body",
                             (*type)->name);
  return true;
}

static bool lower_declaration(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  TypeList parameters = {0};
  VEC_EACH (type, &function_type(op)->members)
    add_external_parameter(conversion, op, *type, &parameters);
  const Type *type =
      llvm_function_type(builder->context, TYPES_OF(parameters),
                         packed_results(conversion, function_type(op)->results), false);
  if (op_attr(op, C_INTERFACE))
    symbol_table_rename(&conversion->symbols, builder, op, c_interface_name(conversion, op));
  rewrite_set_record(builder, op, &LLVM_FUNC);
  rewrite_set_attr(builder, op, "function_type", attr_type(builder->arena, type));
  rewrite_set_attr(builder, op, "arg_attrs", NULL);
  rewrite_set_attr(builder, op, "res_attrs", NULL);
  return true;
}

// For C: each memref is a pointer to its descriptor, and a memref result is the first of them.
static void add_c_interface(Conversion *conversion, const Op *function, const Type *source) {
  Builder builder = conversion->builder;
  const Type *pointer = llvm_pointer_type(builder.context);
  bool returns_struct = source->results.count > 1 ||
                        (source->results.count && source->results.items[0]->kind == TYPE_MEMREF);
  TypeList parameters = {0};
  if (returns_struct)
    arena_push(builder.arena, &parameters, pointer);
  VEC_EACH (type, &source->members)
    add_external_parameter(conversion, function, *type, &parameters);
  Types results = returns_struct ? (Types){0} : function_type(function)->results;
  Op *wrapper = build_function(
      &builder, &LLVM_FUNC, c_interface_name(conversion, function),
      llvm_function_type(builder.context, TYPES_OF(parameters), results, false), true);
  builder = builder_at_end(&builder, op_body(wrapper));
  ValueList arguments = {0};
  VEC_EACH (type, &source->members) {
    Value *argument = block_argument(builder.block, returns_struct + arguments.count);
    if ((*type)->kind == TYPE_MEMREF) {
      const Type *whole = memref_is_bare(*type) ? descriptor_type(builder.context, (*type)->rank)
                                                : conversion_type(conversion, *type);
      argument = descriptor_adapt(
          &builder, build_value(&builder, &LLVM_LOAD, whole, VALUES(argument)), *type);
    }
    arena_push(builder.arena, &arguments, argument);
  }
  Values returned =
      op_results(builder.arena, build_llvm_call(&builder, function, VALUES_OF(arguments)));
  Op *exit = build_effect(&builder, &LLVM_RETURN, returns_struct ? NO_VALUES : returned);
  if (!returns_struct)
    return;
  builder_move_before(&conversion->builder, exit);
  Value *result = returned.items[0];
  if (source->results.count == 1 && memref_is_bare(source->results.items[0])) {
    const Type *type = source->results.items[0];
    Descriptor descriptor = descriptor_of(
        conversion, build_value(&conversion->builder, conversion->target->cast, type, returned));
    result = descriptor_build_struct(&conversion->builder, &descriptor, type->rank);
  }
  build_effect(&conversion->builder, &LLVM_STORE, VALUES(result, block_argument(builder.block, 0)));
}

static bool lower_function(Conversion *conversion, Op *op) {
  if (!check_results(conversion, op))
    return false;
  if (!op_body(op))
    return lower_declaration(conversion, op);
  Builder *builder = &conversion->builder;
  const Type *source = function_type(op);
  if (op_attr(op, TOY_EXPORT) && source->results.count)
    return conversion_fail(conversion, op, "an exported function can return only tensors");
  Types results = op_attr(op, TOY_EXPORT) ? TYPES(type_integer(builder->context, 32))
                                          : packed_results(conversion, source->results);
  Op before = *op;
  conversion_retype_blocks(conversion, op);
  const Type *type = llvm_function_type(
      builder->context, conversion_types(conversion, source->members), results, false);
  rewrite_set_record(builder, op, &LLVM_FUNC);
  rewrite_set_attr(builder, op, "function_type", attr_type(builder->arena, type));
  rewrite_set_attr(builder, op, "arg_attrs", NULL);
  rewrite_set_attr(builder, op, "res_attrs", NULL);
  for (size_t i = 0; i < source->members.count; i++)
    if (memref_is_bare(source->members.items[i]) && function_has_noalias(&before, i))
      function_set_noalias(builder, op, i);
  if (symbol_is_private(op))
    llvm_set_linkage(builder, op, "internal");
  symbol_set_private(builder, op, false);
  if (op_attr(op, C_INTERFACE))
    add_c_interface(conversion, op, source);
  rewrite_set_attr(builder, op, C_INTERFACE, NULL);
  return true;
}

static bool lower_call(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Op *callee = symbol_table_callee(&conversion->symbols, op);
  bool by_pointer = op_attr(callee, C_INTERFACE) != NULL;
  ValueList arguments = {0};
  for (size_t i = 0; i < op->operand_count; i++) {
    if (op_body(callee))
      arena_push(builder->arena, &arguments, conversion_operand(conversion, op, i));
    else
      add_external_argument(conversion, by_pointer, op_operand(op, i), &arguments);
  }
  Op *call = build_llvm_call(builder, callee, VALUES_OF(arguments));
  ValueList results = {0};
  for (int64_t i = 0; i < op->result_count; i++)
    arena_push(builder->arena, &results,
               op->result_count > 1 ? build_llvm_extract(builder, op_result(call), SHAPE(i))
                                    : op_result(call));
  conversion_replace(conversion, op, VALUES_OF(results));
  return true;
}

static bool lower_return(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Values results = conversion_operands(conversion, op);
  Value *result = results.count ? results.items[0] : NULL;
  if (op_attr(op_parent(op), TOY_EXPORT)) {
    result = build_llvm_integer(builder, 32, 0);
  } else if (results.count > 1) {
    result = build_llvm_poison(builder, function_type(op_parent(op))->results.items[0]);
    for (size_t i = 0; i < results.count; i++)
      result = build_llvm_insert(builder, result, results.items[i], SHAPE((int64_t)i));
  }
  build_effect(builder, &LLVM_RETURN, (Values){&result, result != NULL});
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

static bool lower_assert(Conversion *conversion, Op *op) {
  build_check(conversion, conversion_operand(conversion, op, 0), op_attr(op, "msg")->string);
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

// `void (void *arguments, int64_t index, void *scratch)`, as the run-time library calls a task.
static Op *build_thread_entry(Conversion *conversion, const Op *call, const Type *arguments) {
  const Op *task = symbol_table_find(&conversion->symbols, symbol_referenced(call));
  Context *context = conversion->builder.context;
  Builder body;
  Op *entry = helper_function(
      conversion,
      arena_printf(conversion->builder.arena, "%s_entry%s", symbol_name(task).data,
                   op_attr(call, "scratch") ? "_with_scratch" : ""),
      TYPES(llvm_pointer_type(context), type_integer(context, 64), llvm_pointer_type(context)),
      &body);
  if (!body.block)
    return entry;
  Value *packed = build_value(&body, &LLVM_LOAD, arguments, VALUES(block_argument(body.block, 0)));
  ValueList unpacked = {0};
  for (int64_t i = 0; i < call->operand_count; i++)
    arena_push(body.arena, &unpacked,
               i == 0 || (i == 1 && op_attr(call, "scratch"))
                   ? block_argument(body.block, (size_t)i + 1)
                   : build_llvm_extract(&body, packed, SHAPE(i)));
  build_llvm_call(&body, task, VALUES_OF(unpacked));
  return entry;
}

static bool lower_parallel_call(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Values operands = conversion_operands(conversion, op);
  const Type *type = llvm_struct_type(builder->context, values_types(builder->arena, operands));
  Value *packed = build_llvm_poison(builder, type);
  for (size_t i = 0; i < operands.count; i++)
    packed = build_llvm_insert(builder, packed, operands.items[i], SHAPE((int64_t)i));
  Value *arguments = build_on_stack(builder, packed);
  Value *entry = build_llvm_address(builder, build_thread_entry(conversion, op, type));
  bool has_scratch = op_attr(op, "scratch") != NULL;
  Value *threads = build_i64(builder, op_integer_attr(op, "threads", 0));
  Value *bytes = build_i64(builder, has_scratch ? type_byte_size(op_operand_type(op, 1)) : 0);
  build_library_call(conversion, builder, RUNTIME_PARALLEL_FOR, (Types){0},
                     VALUES(entry, arguments, operands.items[0], threads,
                            has_scratch ? operands.items[1] : arguments, bytes),
                     SIZE_MAX);
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

const Pattern LLVM_FUNCTION_PATTERNS[] = {
    {"lower-function", &FUNC_FUNC, lower_function, NULL},
    {"lower-call", &FUNC_CALL, lower_call, NULL},
    {"lower-return", &FUNC_RETURN, lower_return, NULL},
    {"lower-return", &TOY_RETURN, lower_return, NULL},
    {"lower-return", &TOY_RET, lower_return, NULL},
    {"lower-parallel-call", &TOY_PARALLEL_CALL, lower_parallel_call, NULL},
    {"convert-in-place", &CF_BR, convert_in_place, &LLVM_BR},
    {"convert-in-place", &CF_COND_BR, convert_in_place, &LLVM_COND_BR},
    {"lower-assert", &CF_ASSERT, lower_assert, NULL},
    {0},
};
