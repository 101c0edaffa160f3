// Calls to and from code that we did not compile. They follow MLIR's conventions, so that libraries
// made for mlir-runner work:
//
// - A memref is its whole descriptor: member by member as an argument, and a struct as a result.
// - Under `llvm.emit_c_interface` it is a pointer to that, and results that make a struct are
//   written through a pointer that comes first.
#include "dialects/function_like.h"
#include "passes/llvm/to_llvm.h"

static const char *c_interface_name(Arena *arena, const Op *function) {
  return arena_printf(arena, "_mlir_ciface_%s", symbol_name(function).data);
}

static const Type *external_type(Conversion *conversion, const Type *type) {
  return memref_is_bare(type) ? descriptor_type(conversion->builder.context, type->rank)
                              : conversion_type(conversion, type);
}

// NULL for no results.
static const Type *external_result(Conversion *conversion, Types results) {
  const Type **types = ARENA_ARRAY(conversion->builder.arena, const Type *, results.count);
  for (size_t i = 0; i < results.count; i++)
    types[i] = external_type(conversion, results.items[i]);
  return packed_type(conversion->builder.context, (Types){types, results.count});
}

static bool returns_through_pointer(const Op *function, Types results) {
  return op_attr(function, C_INTERFACE) &&
         (results.count > 1 || (results.count && results.items[0]->kind == TYPE_MEMREF));
}

typedef struct {
  TypeList types;
  Vec(const Attr *) attrs;
} Parameters;

static void add_parameter(Arena *arena, Parameters *self, const Type *type, NamedAttrs attrs) {
  arena_push(arena, &self->types, type);
  arena_push(arena, &self->attrs, attr_dictionary(arena, attrs));
}

// Gives `to` the signature by which other code knows a function of the type `source`.
static void set_external_signature(Conversion *conversion, const Op *function, const Type *source,
                                   Op *to) {
  Builder *builder = &conversion->builder;
  const Type *pointer = llvm_pointer_type(builder->context);
  const Type *integer = type_integer(builder->context, 64);
  bool is_through_pointer = returns_through_pointer(function, source->results), has_attrs = false;
  Parameters parameters = {0};
  if (is_through_pointer)
    add_parameter(builder->arena, &parameters, pointer, (NamedAttrs){0});
  for (size_t i = 0; i < source->members.count; i++) {
    const Type *type = source->members.items[i];
    if (type->kind != TYPE_MEMREF) {
      NamedAttrs attrs = signature_attrs(function, "arg_attrs", i);
      has_attrs |= attrs.count > 0;
      add_parameter(builder->arena, &parameters, conversion_type(conversion, type), attrs);
      continue;
    }
    size_t count = op_attr(function, C_INTERFACE) ? 1 : type->is_unranked ? 2 : 3 + 2 * type->rank;
    for (size_t j = 0; j < count; j++) {
      bool is_integer = count > 1 && (type->is_unranked ? j == 0 : j >= 2);
      add_parameter(builder->arena, &parameters, is_integer ? integer : pointer, (NamedAttrs){0});
    }
  }
  const Type *result = is_through_pointer ? NULL : external_result(conversion, source->results);
  const Type *type = llvm_function_type(builder->context, TYPES_OF(parameters.types),
                                        (Types){&result, result != NULL}, false);
  rewrite_set_attr(builder, to, "function_type", attr_type(builder->arena, type));
  rewrite_set_attr(builder, to, "res_attrs", scalar_result_attrs(function, source));
  rewrite_set_attr(builder, to, "arg_attrs",
                   has_attrs
                       ? attr_array(builder->arena, parameters.attrs.items, parameters.attrs.count)
                       : NULL);
}

void lower_declaration(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  set_external_signature(conversion, op, function_type(op), op);
  rewrite_set_record(builder, op, &LLVM_FUNC);
}

void rename_c_declarations(Builder *builder, Op *module) {
  Vec(Renaming) renamings = {0};
  EACH_OP (op, op_body(module))
    if (op_has_trait(op, OP_FUNCTION) && !op_is(op, &LLVM_FUNC) && !op_body(op) &&
        op_attr(op, C_INTERFACE))
      arena_push(builder->arena, &renamings, (Renaming){op, c_interface_name(builder->arena, op)});
  if (!renamings.count)
    return;
  SymbolTable symbols = symbol_table_new(module);
  symbol_table_rename_all(&symbols, builder, renamings.items, renamings.count);
  symbol_table_free(&symbols);
}

// `value` is not converted yet.
static Value *external_value(Conversion *conversion, Value *value) {
  if (!memref_is_bare(value->type))
    return conversion_value(conversion, value);
  Descriptor descriptor = descriptor_of(conversion, value);
  return descriptor_build_struct(&conversion->builder, &descriptor, value->type->rank);
}

static void add_argument(Conversion *conversion, bool by_pointer, Value *value,
                         ValueList *arguments) {
  Builder *builder = &conversion->builder;
  const Type *type = value->type;
  Value *whole = external_value(conversion, value);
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

Values build_external_call(Conversion *conversion, const Op *call, const Op *callee) {
  Builder *builder = &conversion->builder;
  Types results = values_types(builder->arena, op_results(builder->arena, call));
  const Type *packed = external_result(conversion, results);
  Value *slot =
      returns_through_pointer(callee, results) ? build_stack_slots(builder, packed, 1) : NULL;
  ValueList arguments = {0}, adapted = {0};
  if (slot)
    arena_push(builder->arena, &arguments, slot);
  for (size_t i = 0; i < call->operand_count; i++)
    add_argument(conversion, op_attr(callee, C_INTERFACE), op_operand(call, i), &arguments);
  Op *made = build_llvm_call(builder, callee, VALUES_OF(arguments));
  Value *whole = slot ? build_value(builder, &LLVM_LOAD, packed, VALUES(slot)) : op_result(made);
  Values parts = build_unpacked(builder, whole, results.count);
  for (size_t i = 0; i < parts.count; i++)
    arena_push(builder->arena, &adapted,
               descriptor_adapt(builder, parts.items[i], results.items[i]));
  return VALUES_OF(adapted);
}

void add_c_interface(Conversion *conversion, const Op *function, const Op *source_function) {
  Builder *builder = &conversion->builder;
  const Type *source = function_type(source_function);
  Op *wrapper = build_function(builder, &LLVM_FUNC, c_interface_name(builder->arena, function),
                               function_type(function), false);
  set_external_signature(conversion, source_function, source, wrapper);
  Block *body =
      rewrite_add_block(builder, wrapper->regions[0], NULL, function_type(wrapper)->members);
  *builder = builder_at_end(builder, body);
  size_t first = returns_through_pointer(source_function, source->results);
  ValueList arguments = {0}, results = {0};
  VEC_EACH (type, &source->members) {
    Value *argument = block_argument(body, first + arguments.count);
    if ((*type)->kind == TYPE_MEMREF)
      argument = descriptor_adapt(
          builder,
          build_value(builder, &LLVM_LOAD, external_type(conversion, *type), VALUES(argument)),
          *type);
    arena_push(builder->arena, &arguments, argument);
  }
  Op *call = build_llvm_call(builder, function, VALUES_OF(arguments));
  if (!first) {
    build_effect(builder, &LLVM_RETURN, op_results(builder->arena, call));
    return;
  }
  Values parts = build_unpacked(builder, op_result(call), source->results.count);
  for (size_t i = 0; i < parts.count; i++) {
    Value *part = parts.items[i];
    if (memref_is_bare(source->results.items[i]))
      part = external_value(conversion, build_value(builder, conversion->target->cast,
                                                    source->results.items[i], VALUES(part)));
    arena_push(builder->arena, &results, part);
  }
  build_effect(builder, &LLVM_STORE,
               VALUES(build_packed(builder, VALUES_OF(results)), block_argument(body, 0)));
  build_effect(builder, &LLVM_RETURN, NO_VALUES);
}
