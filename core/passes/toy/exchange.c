// `toy.input` and `toy.output` become calls of a function that toyc itself has.
#include "ir/exchange.h"
#include "dialects/arith.h"
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/memref.h"
#include "passes/buffers/buffers.h"
#include "passes/toy/lowering.h"

static const Op *find_hook(Conversion *conversion) {
  Op *hook = symbol_table_find(&conversion->symbols, str_from(EXCHANGE_HOOK));
  if (hook)
    return hook;
  Builder top = builder_at_start(&conversion->builder, op_body(conversion->module->root));
  const Type *index = type_index(top.context);
  hook = build_declaration(&top, EXCHANGE_HOOK, TYPES(index, index, index), (Types){0});
  symbol_table_add(&conversion->symbols, &top, hook, EXCHANGE_HOOK);
  return hook;
}

bool lower_exchange(Conversion *conversion, Op *op) {
  Exchange *exchange = buffers_settings(conversion)->exchange;
  bool is_input = op->result_count;
  const Type *type = is_input ? op_result(op)->type : op_operand_type(op, 0);
  int64_t index = op_integer_attr(op, "index", 0), slot = is_input ? index : -1 - index;
  Array *array = exchange && index >= 0 ? exchange_array(exchange, slot) : NULL;
  if (!array || !type_is_static(type) ||
      ((is_input || array->numbers) && !shape_equal(array->shape, type_shape(type))))
    return conversion_fail(conversion, op, "there is no such %s file of its shape",
                           is_input ? "--input" : "--save");
  if (type_element_count(type) > LIMIT_NPY_BYTES / (int64_t)sizeof(double))
    return conversion_fail(conversion, op, "%s is past the limit of 1 GiB for a file", type->name);
  if (!array->numbers)
    *array = array_new(type_shape(type));
  Builder *builder = &conversion->builder;
  Value *buffer = is_input ? buffer_new(conversion, type) : conversion_operand(conversion, op, 0);
  Value *address =
      build_value(builder, &MEMREF_ADDRESS, type_index(builder->context), VALUES(buffer));
  Value *owner = build_index(builder, (int64_t)(intptr_t)exchange);
  build_call(builder, &FUNC_CALL, find_hook(conversion),
             VALUES(owner, build_index(builder, slot), address));
  conversion_replace(conversion, op, (Values){&buffer, is_input});
  return true;
}
