// Functions, calls and branches.
#include "dialects/arith.h"
#include "dialects/cf.h"
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/toy.h"
#include "passes/llvm/to_llvm.h"

const Type *packed_type(Context *context, Types types) {
  return types.count > 1 ? llvm_struct_type(context, types) : types.count ? types.items[0] : NULL;
}

Value *build_packed(Builder *builder, Values values) {
  if (values.count < 2)
    return values.count ? values.items[0] : NULL;
  Value *packed = build_llvm_poison(
      builder, packed_type(builder->context, values_types(builder->arena, values)));
  for (size_t i = 0; i < values.count; i++)
    packed = build_llvm_insert(builder, packed, values.items[i], SHAPE((int64_t)i));
  return packed;
}

Values build_unpacked(Builder *builder, Value *packed, size_t count) {
  Value **values = ARENA_ARRAY(builder->arena, Value *, count);
  for (size_t i = 0; i < count; i++)
    values[i] = count > 1 ? build_llvm_extract(builder, packed, SHAPE((int64_t)i)) : packed;
  return (Values){values, count};
}

const Attr *scalar_result_attrs(const Op *function, const Type *source) {
  return source->results.count == 1 && source->results.items[0]->kind != TYPE_MEMREF
             ? op_attr(function, "res_attrs")
             : NULL;
}

// What is said of a memref does not hold for its descriptor, and only `noalias` for its pointer.
static void convert_argument_attrs(Builder *builder, Op *function, const Op *before) {
  Types types = function_type(before)->members;
  const Attr **items = ARENA_ARRAY(builder->arena, const Attr *, types.count);
  bool has_attrs = false;
  for (size_t i = 0; op_attr(before, "arg_attrs") && i < types.count; i++) {
    NamedAttrs attrs = signature_attrs(before, "arg_attrs", i);
    items[i] = attr_dictionary(builder->arena,
                               types.items[i]->kind == TYPE_MEMREF ? (NamedAttrs){0} : attrs);
    has_attrs |= items[i]->count > 0;
  }
  rewrite_set_attr(builder, function, "arg_attrs",
                   has_attrs ? attr_array(builder->arena, items, types.count) : NULL);
  for (size_t i = 0; i < types.count; i++)
    if (memref_is_bare(types.items[i]) && function_has_noalias(before, i))
      function_set_noalias(builder, function, i);
}

static bool lower_function(Conversion *conversion, Op *op) {
  if (!op_body(op)) {
    lower_declaration(conversion, op);
    return true;
  }
  Builder *builder = &conversion->builder;
  const Type *source = function_type(op);
  if (op_attr(op, TOY_EXPORT) && source->results.count)
    return conversion_fail(conversion, op, "an exported function can return only tensors");
  const Type *result =
      op_attr(op, TOY_EXPORT)
          ? type_integer(builder->context, 32)
          : packed_type(builder->context, conversion_types(conversion, source->results));
  Op before = *op;
  conversion_retype_blocks(conversion, op);
  const Type *type =
      llvm_function_type(builder->context, conversion_types(conversion, source->members),
                         (Types){&result, result != NULL}, false);
  rewrite_set_record(builder, op, &LLVM_FUNC);
  rewrite_set_attr(builder, op, "function_type", attr_type(builder->arena, type));
  rewrite_set_attr(builder, op, "res_attrs", scalar_result_attrs(&before, source));
  convert_argument_attrs(builder, op, &before);
  if (symbol_is_private(op))
    llvm_set_linkage(builder, op, "internal");
  symbol_set_private(builder, op, false);
  if (op_attr(op, C_INTERFACE))
    add_c_interface(conversion, op, &before);
  rewrite_set_attr(builder, op, C_INTERFACE, NULL);
  return true;
}

// The descriptor of an unranked memref lies on the stack of the function that made it. To outlive
// a return, it goes to the heap, and from there to the caller's stack.
static Value *move_descriptor(Conversion *conversion, Value *pair, bool to_heap) {
  enum { WORD = 8 };
  Builder *builder = &conversion->builder;
  Value *rank = build_llvm_extract(builder, pair, SHAPE(0));
  Value *old = build_llvm_extract(builder, pair, SHAPE(1));
  Value *words =
      build_i64_sum(builder, build_i64_sum(builder, rank, rank), build_i64(builder, SIZES));
  Value *bytes = build_i64_product(builder, words, build_i64(builder, WORD));
  Value *copy = to_heap ? op_result(build_library_call(conversion, builder, "malloc",
                                                       TYPES(old->type), VALUES(bytes), SIZE_MAX))
                        : build_llvm_alloca(builder, rank->type, words);
  if (to_heap)
    build_check(conversion, build_is_allocated(builder, copy), str_from(OUT_OF_MEMORY));
  build_copy(builder, copy, old, bytes);
  if (!to_heap)
    build_library_call(conversion, builder, "free", (Types){0}, VALUES(old), SIZE_MAX);
  return build_llvm_insert(builder, pair, copy, SHAPE(1));
}

static bool lower_call(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Op *callee = conversion_callee(conversion, op);
  if (!callee)
    return false;
  Values returned;
  if (op_body(callee)) {
    Op *call = build_llvm_call(builder, callee, conversion_operands(conversion, op));
    returned = build_unpacked(builder, op_result(call), op->result_count);
  } else {
    returned = build_external_call(conversion, op, callee);
  }
  Value **results = ARENA_COPY(builder->arena, returned.items, returned.count);
  for (size_t i = 0; i < op->result_count; i++)
    if (op->results[i].type->is_unranked)
      results[i] = move_descriptor(conversion, results[i], false);
  conversion_replace(conversion, op, (Values){results, op->result_count});
  return true;
}

static bool lower_return(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  ValueList results = {0};
  for (size_t i = 0; i < op->operand_count; i++) {
    Value *value = conversion_operand(conversion, op, i);
    arena_push(builder->arena, &results,
               op_operand_type(op, i)->is_unranked ? move_descriptor(conversion, value, true)
                                                   : value);
  }
  Value *result = op_attr(op_parent(op), TOY_EXPORT) ? build_llvm_integer(builder, 32, 0)
                                                     : build_packed(builder, VALUES_OF(results));
  build_effect(builder, &LLVM_RETURN, (Values){&result, result != NULL});
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

// One comparison after another. LLVM makes a table of them again where that pays.
static bool lower_switch(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *flag = op_operand(op, 0);
  for (size_t i = 1; i <= op->successor_count; i++) {
    size_t target = i % op->successor_count;
    Segment passed = op_successor_operands(op, target);
    Values arguments = op_operands(builder->arena, op, passed.first, passed.count);
    if (!target) {
      build_branch(builder, &CF_BR, op->successors[0], arguments);
      break;
    }
    Value *value =
        build_integer(builder, flag->type, attr_element(op_attr(op, "case_values"), i - 1).integer);
    Value *is_it = build_comparison(builder, CMP_EQ, flag, value);
    Builder test = builder_at_start(builder, op->block);
    Block *next = rewrite_split_block(builder, op, (Types){0});
    test.before = NULL;
    build_conditional_branch(&test, &CF_COND_BR, is_it, op->successors[target], arguments, next,
                             NO_VALUES);
    builder_move_before(builder, op);
  }
  rewrite_erase(builder, op);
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
    {"lower-switch", &CF_SWITCH, lower_switch, NULL},
    {"lower-assert", &CF_ASSERT, lower_assert, NULL},
    {0},
};
