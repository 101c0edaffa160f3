#include "dialects/arith.h"
#include "dialects/cf.h"
#include "dialects/function_like.h"
#include "dialects/toy.h"
#include "passes/llvm/to_llvm.h"

Value *build_i64(Builder *builder, int64_t value) {
  return build_llvm_integer(builder, 64, value);
}

Value *build_i64_sum(Builder *builder, Value *a, Value *b) {
  int64_t x = 1, y = 1;
  bool has_x = value_is_integer(a, &x), has_y = value_is_integer(b, &y);
  if (has_x && has_y)
    return build_i64(builder, (int64_t)((uint64_t)x + (uint64_t)y));
  return !x ? b : !y ? a : build_value(builder, &LLVM_ADD, NULL, VALUES(a, b));
}

Value *build_i64_product(Builder *builder, Value *a, Value *b) {
  int64_t x = 2, y = 2;
  bool has_x = value_is_integer(a, &x), has_y = value_is_integer(b, &y);
  if (has_x && has_y)
    return build_i64(builder, (int64_t)((uint64_t)x * (uint64_t)y));
  return x == 1 || !y ? b : y == 1 || !x ? a : build_value(builder, &LLVM_MUL, NULL, VALUES(a, b));
}

Value *build_llvm_comparison(Builder *builder, int64_t predicate, Value *a, Value *b) {
  return build_value_with(builder, &LLVM_ICMP, NULL, VALUES(a, b),
                          NAMED({"predicate", build_i64_attr(builder, predicate)}));
}

Value *build_llvm_poison(Builder *builder, const Type *type) {
  return build_value(builder, &LLVM_POISON, type, NO_VALUES);
}

Value *enter_llvm_loop(Builder *builder, Value *count) {
  Block *start = builder->block;
  Block *rest = rewrite_split_block(builder, builder->before, (Types){0});
  Block *test = rewrite_add_block(builder, start->region, start, TYPES(count->type));
  Block *body = rewrite_add_block(builder, start->region, test, (Types){0});
  Value *counter = block_argument(test, 0);
  builder->before = NULL;
  build_branch(builder, &LLVM_BR, test, VALUES(build_i64(builder, 0)));
  builder->block = test;
  build_conditional_branch(builder, &LLVM_COND_BR,
                           build_llvm_comparison(builder, CMP_SLT, counter, count), body, NO_VALUES,
                           rest, NO_VALUES);
  builder->block = body;
  build_branch(builder, &LLVM_BR, test,
               VALUES(build_i64_sum(builder, counter, build_i64(builder, 1))));
  builder->before = body->first;
  return counter;
}

Value *build_stack_slots(const Builder *builder, const Type *element, int64_t count) {
  Builder start = builder_at_start(builder, builder->block->region->first);
  return build_llvm_alloca(&start, element, build_i64(&start, count));
}

Value *build_on_stack(Builder *builder, Value *value) {
  Value *slot = build_stack_slots(builder, value->type, 1);
  build_effect(builder, &LLVM_STORE, VALUES(value, slot));
  return slot;
}

void build_copy(Builder *builder, Value *to, Value *from, Value *bytes) {
  const Attr *no = attr_integer(builder->arena, type_integer(builder->context, 1), 0);
  build_op(builder, &LLVM_MEMCPY,
           (OpParts){.operands = VALUES(to, from, bytes), .attrs = NAMED({"isVolatile", no})});
}

Value *build_is_allocated(Builder *builder, Value *pointer) {
  return build_llvm_comparison(builder, CMP_NE, pointer,
                               build_value(builder, &LLVM_ZERO, pointer->type, NO_VALUES));
}

// What is added there serves many places, so it comes from no part of the source.
static Builder at_module_start(Conversion *conversion) {
  Builder top = builder_at_start(&conversion->builder, op_body(conversion->module->root));
  top.range = (Range){0};
  return top;
}

Value *build_string(Conversion *conversion, Builder *builder, Str text) {
  LlvmSupport *support = conversion->state;
  Op *global = map_get(&support->strings, text);
  if (!global) {
    Builder top = at_module_start(conversion);
    Str bytes = {arena_string(top.arena, text), text.length + 1};
    const Type *type =
        llvm_array_type(top.context, (int64_t)bytes.length, type_integer(top.context, 8));
    global =
        build_op(&top, &LLVM_GLOBAL,
                 (OpParts){.attrs = NAMED({"global_type", attr_type(top.arena, type)},
                                          {"constant", attr_unit()},
                                          {"value", attr_text(top.arena, ATTR_STRING, bytes)})});
    llvm_set_linkage(&top, global, "internal");
    symbol_table_add(&conversion->symbols, &top, global, "text");
    map_put(&support->strings, str_slice(bytes, 0, text.length), global);
  }
  return build_llvm_address(builder, global);
}

Op *build_library_call(Conversion *conversion, Builder *builder, const char *name, Types results,
                       Values arguments, size_t fixed) {
  Types parameters =
      values_types(builder->arena, (Values){arguments.items, MIN(fixed, arguments.count)});
  const Type *type = llvm_function_type(builder->context, parameters, results, fixed != SIZE_MAX);
  Op *callee = symbol_table_find(&conversion->symbols, str_from(name));
  if (!callee) {
    Builder top = at_module_start(conversion);
    callee = build_function(&top, &LLVM_FUNC, name, type, false);
    symbol_table_add(&conversion->symbols, &top, callee, name);
  } else if (!op_is(callee, &LLVM_FUNC) || function_type(callee) != type) {
    conversion_fail(conversion, callee, "the lowered code needs '%s' to be %s", name, type->name);
    callee = build_function(&(Builder){builder->context, .arena = builder->arena}, &LLVM_FUNC, name,
                            type, false);
  }
  return build_llvm_call(builder, callee, arguments);
}

Op *helper_function(Conversion *conversion, const char *name, Types parameters, Builder *body) {
  LlvmSupport *support = conversion->state;
  Op *function = map_get(&support->helpers, str_from(name));
  *body = (Builder){0};
  if (function)
    return function;
  Builder top = at_module_start(conversion);
  function = build_function(&top, &LLVM_FUNC, name,
                            llvm_function_type(top.context, parameters, (Types){0}, false), true);
  llvm_set_linkage(&top, function, "internal");
  rewrite_set_attr(&top, function, MARK_COLD, attr_unit());
  symbol_table_add(&conversion->symbols, &top, function, name);
  map_put(&support->helpers, str_from(name), function);
  *body = builder_at_end(&top, op_body(function));
  body->before = build_effect(body, &LLVM_RETURN, NO_VALUES);
  return function;
}

static void build_check_body(Conversion *conversion, Builder *body) {
  enum { STANDARD_ERROR = 2 };
  Block *entry = body->block, *done = rewrite_split_block(body, body->before, (Types){0});
  Block *failure = rewrite_add_block(body, entry->region, NULL, (Types){0});
  *body = builder_at_end(body, entry);
  build_conditional_branch(body, &LLVM_COND_BR, block_argument(entry, 0), done, NO_VALUES, failure,
                           NO_VALUES);
  *body = builder_at_end(body, failure);
  Types status = TYPES(type_integer(body->context, 32));
  Value *all_streams = build_value(body, &LLVM_ZERO, llvm_pointer_type(body->context), NO_VALUES);
  build_library_call(conversion, body, "fflush", status, VALUES(all_streams), SIZE_MAX);
  Value *descriptor = build_llvm_integer(body, 32, STANDARD_ERROR);
  Value *format = build_string(conversion, body, str_from("error: %s\n"));
  build_library_call(conversion, body, "dprintf", status,
                     VALUES(descriptor, format, block_argument(entry, 1)), 2);
  build_library_call(conversion, body, "exit", (Types){0}, VALUES(build_llvm_integer(body, 32, 1)),
                     SIZE_MAX);
  build_effect(body, &LLVM_UNREACHABLE, NO_VALUES);
}

void build_check(Conversion *conversion, Value *condition, Str message) {
  Builder *builder = &conversion->builder, body;
  Op *check = helper_function(conversion, "exit_unless",
                              TYPES(condition->type, llvm_pointer_type(builder->context)), &body);
  if (body.block) {
    rewrite_set_attr(builder, check, MARK_COLD, NULL); // inlined, a check that must hold vanishes
    build_check_body(conversion, &body);
  }
  build_llvm_call(builder, check, VALUES(condition, build_string(conversion, builder, message)));
}
