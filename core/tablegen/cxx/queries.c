// The methods that ask something of a type, attribute, value or op.
#include "tablegen/cxx/node.h"

#include <strings.h>

static CxxValue list_of_types(Arena *arena, Types types) {
  CxxValue *items, list = cxx_list(arena, types.count, &items);
  for (size_t i = 0; i < types.count; i++)
    items[i] = cxx_type(types.items[i]);
  return list;
}

static CxxValue list_of_integers(Arena *arena, const int64_t *integers, size_t count) {
  CxxValue *items, list = cxx_list(arena, count, &items);
  for (size_t i = 0; i < count; i++)
    items[i] = cxx_integer(integers[i]);
  return list;
}

CxxValue cxx_as_list(Arena *arena, CxxValue value) {
  const Attr *attr = value.kind == CXX_ATTR ? value.attr : NULL;
  if (attr && attr->kind == ATTR_INTEGERS)
    return list_of_integers(arena, attr->integers, attr->count);
  if (!attr || (attr->kind != ATTR_ARRAY && attr->kind != ATTR_DICTIONARY))
    return value;
  CxxValue *items, list = cxx_list(arena, attr->count, &items);
  for (size_t i = 0; attr->kind == ATTR_ARRAY && i < attr->count; i++)
    items[i] = cxx_attr(attr->items[i]);
  return list;
}

bool cxx_is_getter(Str name, const char *field) {
  size_t at = strlen("get");
  for (; *field; field++)
    if (*field != '_' && (str_at(name, at++) | ' ') != (*field | ' '))
      return false;
  return str_starts_with(name, "get") && at == name.length;
}

CxxValue cxx_get_parameter(const CxxCall *call) {
  const Type *type =
      call->count == 1 && call->arguments[0].kind == CXX_TYPE ? call->arguments[0].type : NULL;
  for (size_t i = 0; type && type->parameters && i < type->parameters->count; i++) {
    const NamedAttr *parameter = &type->parameters->entries[i];
    if (cxx_is_getter(str_from(call->node->text), parameter->name))
      return parameter->value->kind == ATTR_TYPE ? cxx_type(parameter->value->type)
                                                 : cxx_integer(parameter->value->number.integer);
  }
  return UNKNOWN;
}

const CxxFunction CXX_PARAMETER_GETTER = {"", 1, cxx_get_parameter};

static CxxValue type_of(Arena *arena, CxxValue value) {
  switch (value.kind) {
  case CXX_TYPE:
    return value;
  case CXX_VALUE:
    return cxx_type(value.value->type);
  case CXX_ATTR:
    return value.attr->kind == ATTR_TYPE || value.attr->kind == ATTR_INTEGERS
               ? UNKNOWN
               : cxx_type(value.attr->type);
  case CXX_LIST: {
    CxxValue *items, list = cxx_list(arena, value.list.count, &items);
    for (size_t i = 0; i < value.list.count; i++)
      items[i] = type_of(arena, value.list.items[i]);
    return list;
  }
  default:
    return UNKNOWN;
  }
}

static CxxValue get_type(const CxxCall *call) {
  CxxValue first = call->arguments[0];
  if (first.kind == CXX_TYPE) // `getTypes` of a tuple
    return first.type->members.count && call->count == 1
               ? list_of_types(call->scope->arena, first.type->members)
               : UNKNOWN;
  return type_of(call->scope->arena, first);
}

// The name says what is asked: `isSignlessIntOrIndex`, `isUnsignedInteger(8)`, `isBF16`.
static CxxValue is_number_type(const CxxCall *call) {
  if (call->arguments[0].kind != CXX_TYPE ||
      (call->count > 1 && call->arguments[1].kind != CXX_INTEGER))
    return UNKNOWN;
  const Type *type = call->arguments[0].type;
  const char *question = call->node->text + strlen("is");
  if (call->count > 1 && call->arguments[1].integer != type->width)
    return cxx_integer(false);
  if (type->kind == TYPE_INDEX)
    return cxx_integer(strstr(question, "Index") != NULL);
  if (type->kind == TYPE_FLOAT)
    return cxx_integer(strstr(question, "Float") || strcasecmp(question, type->name) == 0);
  int sign = str_starts_with(str_from(question), "Signless") ? 'i'
             : str_starts_with(str_from(question), "Signed") ? 's'
             : question[0] == 'U'                            ? 'u'
                                                             : 0;
  return cxx_integer(type->kind == TYPE_INTEGER &&
                     (sign ? type->name[0] == sign : str_starts_with(str_from(question), "Int")));
}

static CxxValue get_element_type(const CxxCall *call) {
  CxxValue first = call->arguments[0];
  if (first.kind == CXX_ATTR && first.attr->kind == ATTR_INTEGERS)
    return cxx_type(first.attr->type);
  CxxValue whole = type_of(call->scope->arena, first);
  if (whole.kind != CXX_TYPE)
    return UNKNOWN;
  const Type *type = whole.type;
  Str name = str_from(type->name);
  if (type_is_shaped(type))
    return cxx_type(type->element);
  if (type_is_scalable_vector(type) && type->members.count)
    return cxx_type(type->members.items[0]);
  if (!cxx_call_is(call, "getElementTypeOrSelf"))
    return str_starts_with(name, "complex<") && type->members.count
               ? cxx_type(type->members.items[0])
               : UNKNOWN;
  CxxClassName shaped = {.is_builtin = true, .name = "ShapedType"};
  return cxx_is_a(whole, &shaped) == VERDICT_NO ? whole : UNKNOWN;
}

static CxxValue get_width(const CxxCall *call) {
  const Type *type = call->arguments[0].kind == CXX_TYPE ? call->arguments[0].type : NULL;
  type = type && cxx_call_is(call, "getElementTypeBitWidth") ? type_scalar(type) : type;
  return type && type_is_number(type) ? cxx_integer(type->width) : UNKNOWN;
}

static CxxValue of_shape(const CxxCall *call) {
  CxxValue whole = type_of(call->scope->arena, call->arguments[0]);
  if (whole.kind != CXX_TYPE || !type_is_shaped(whole.type))
    return UNKNOWN;
  const Type *type = whole.type;
  if (cxx_call_is(call, "hasRank"))
    return cxx_integer(!type->is_unranked);
  if (cxx_call_is(call, "hasStaticShape isScalable allDimsScalable"))
    return call->count == 1
               ? cxx_integer(cxx_call_is(call, "hasStaticShape") && type_is_static(type))
               : UNKNOWN;
  if (type->is_unranked)
    return UNKNOWN;
  if (cxx_call_is(call, "getRank"))
    return cxx_integer((int64_t)type->rank);
  if (cxx_call_is(call, "getShape"))
    return list_of_integers(call->scope->arena, type->dims, type->rank);
  if (cxx_call_is(call, "getNumElements"))
    return type_is_static(type) ? cxx_integer(type_element_count(type)) : UNKNOWN;
  return call->count == 2 && call->arguments[1].kind == CXX_INTEGER &&
                 (uint64_t)call->arguments[1].integer < type->rank
             ? cxx_integer(type->dims[call->arguments[1].integer])
             : UNKNOWN;
}

static CxxValue of_number(const Type *type, Number number) {
  if (type->kind == TYPE_FLOAT)
    return (CxxValue){CXX_REAL, type->width, .real = number.real};
  return (CxxValue){CXX_INTEGER, type->width,
                    .integer = type->width == 1 ? number.integer != 0 : number.integer};
}

static CxxValue get_value(const CxxCall *call) {
  if (call->arguments[0].kind != CXX_ATTR)
    return UNKNOWN;
  const Attr *attr = call->arguments[0].attr;
  if (cxx_call_is(call, "isSplat getSplatValue")) {
    if (attr->kind != ATTR_DENSE || !attr->count)
      return UNKNOWN;
    return cxx_call_is(call, "isSplat") ? cxx_integer(attr->count == 1)
                                        : of_number(attr->type->element, attr->elements[0]);
  }
  switch (attr->kind) {
  case ATTR_INTEGER:
  case ATTR_FLOAT:
    return of_number(attr->type, attr->number);
  case ATTR_STRING:
  case ATTR_SYMBOL:
    return (CxxValue){CXX_STRING, .string = attr->string};
  case ATTR_TYPE:
    return cxx_type(attr->type);
  case ATTR_ARRAY:
    return cxx_as_list(call->scope->arena, call->arguments[0]);
  default:
    return UNKNOWN;
  }
}

static CxxValue of_sign(const CxxCall *call) {
  CxxValue number = call->arguments[0];
  if (number.kind != CXX_INTEGER && number.kind != CXX_REAL)
    return UNKNOWN;
  if (cxx_call_is(call, "isPowerOf2 isOne"))
    return number.kind == CXX_REAL ? UNKNOWN
                                   : cxx_integer(number.integer == 1 ||
                                                 (!cxx_call_is(call, "isOne") &&
                                                  __builtin_popcountll(cxx_unsigned(number)) == 1));
  int sign = number.kind == CXX_REAL ? COMPARE(number.real, 0) : COMPARE(number.integer, 0);
  return cxx_integer(cxx_call_is(call, sign < 0   ? "isNegative isNonPositive"
                                       : sign > 0 ? "isStrictlyPositive isNonNegative"
                                                  : "isZero isNonPositive isNonNegative"));
}

static CxxValue of_uses(const CxxCall *call) {
  if (call->arguments[0].kind != CXX_VALUE)
    return UNKNOWN;
  const Value *value = call->arguments[0].value;
  return cxx_integer(cxx_call_is(call, "use_empty") ? !value->uses : value_has_one_use(value));
}

static CxxValue of_op(const CxxCall *call) {
  if (call->arguments[0].kind != CXX_OP)
    return UNKNOWN;
  const Op *op = call->arguments[0].op;
  bool of_results = strstr(call->node->text, "Result");
  size_t count = of_results ? op->result_count : op->operand_count;
  if (cxx_call_is(call, "getNumOperands getNumResults"))
    return cxx_integer((int64_t)count);
  CxxValue *items, list = cxx_list(call->scope->arena, count, &items);
  for (size_t i = 0; i < count; i++)
    items[i] = (CxxValue){CXX_VALUE, .value = of_results ? &op->results[i] : op_operand(op, i)};
  if (!cxx_call_is(call, "getOperand getResult"))
    return strstr(call->node->text, "Types") ? type_of(call->scope->arena, list) : list;
  return call->count == 2 && call->arguments[1].kind == CXX_INTEGER &&
                 (uint64_t)call->arguments[1].integer < count
             ? items[call->arguments[1].integer]
             : UNKNOWN;
}

static CxxValue get_context(const CxxCall *call) {
  (void)call;
  return (CxxValue){.kind = CXX_CONTEXT};
}

const CxxFunction CXX_QUERIES[] = {
    {"getType getTypes getShapedType", 1, get_type},
    {"isInteger isSignlessInteger isSignedInteger isUnsignedInteger isSignless isSigned isUnsigned "
     "isIndex isIntOrIndex isIntOrFloat isIntOrIndexOrFloat isSignlessIntOrIndex "
     "isSignlessIntOrFloat isSignlessIntOrIndexOrFloat isFloat isF16 isBF16 isTF32 isF32 isF64 "
     "isF80 isF128",
     1, is_number_type},
    {"getElementType getElementTypeOrSelf", 1, get_element_type},
    {"getWidth getIntOrFloatBitWidth getElementTypeBitWidth", 1, get_width},
    {"hasRank hasStaticShape isScalable allDimsScalable getRank getShape getNumElements getDimSize",
     1, of_shape},
    {"getValue getInt getSInt getUInt getValueAsDouble isSplat getSplatValue", 1, get_value},
    {"isNegative isNonNegative isStrictlyPositive isNonPositive isZero isOne isPowerOf2", 1,
     of_sign},
    {"hasOneUse use_empty", 1, of_uses},
    {"getOperand getResult getOperands getResults getOperandTypes getResultTypes getNumOperands "
     "getNumResults",
     1, of_op},
    {"getContext", 0, get_context},
    {0},
};
