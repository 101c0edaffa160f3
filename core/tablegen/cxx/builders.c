// The functions that make a type or attribute.
#include "ir/attr_info.h"
#include "tablegen/cxx/node.h"

#include <ctype.h>

static bool is_kind(const CxxCall *call, size_t index, CxxKind kind) {
  return index < call->count && call->arguments[index].kind == kind;
}

static const Type *float_named(Context *context, const char *name) {
  unsigned width = (unsigned)strtoul(name + strcspn(name, "0123456789"), NULL, 10);
  return type_get(context, (Type){TYPE_FLOAT, .width = width, .name = name});
}

// A second argument says whether it is signed.
static const Type *integer_type(const CxxCall *call) {
  if (!is_kind(call, 0, CXX_INTEGER) || (call->count > 1 && !is_kind(call, 1, CXX_INTEGER)) ||
      (uint64_t)call->arguments[0].integer > LIMIT_INTEGER_BITS)
    return NULL;
  unsigned width = (unsigned)call->arguments[0].integer;
  const char *sign = call->count == 1 ? "" : call->arguments[1].integer ? "s" : "u";
  return type_get(call->scope->context,
                  (Type){TYPE_INTEGER, .width = width,
                         .name = arena_printf(call->scope->arena, "%si%u", sign, width)});
}

// `I32`, `BF16`, `Index`, `None`, as in the names of a builder's methods.
static const Type *type_called(const CxxCall *call, const char *word) {
  Context *context = call->scope->context;
  if (str_starts_with(str_from(word), "Index"))
    return type_index(context);
  if (word[0] == 'N')
    return type_opaque(context, str_from("none"));
  if (word[0] == 'I')
    return type_integer(context, (unsigned)strtoul(word + 1, NULL, 10));
  size_t letters = strcspn(word, "0123456789");
  char *name =
      arena_string(call->scope->arena, (Str){word, letters + strspn(word + letters, "0123456789")});
  for (char *c = name; *c; c++)
    *c = (char)tolower(*c);
  return float_named(context, name);
}

static CxxValue get_plain_type(const CxxCall *call) {
  if (!call->scope->context)
    return UNKNOWN;
  return cxx_type(cxx_call_is(call, "getIntegerType")
                      ? integer_type(call)
                      : type_called(call, call->node->text + strlen("get")));
}

static const Type *shaped_type(const CxxCall *call, TypeKind kind) {
  if (call->count != 2 || !is_kind(call, 0, CXX_LIST) || !is_kind(call, 1, CXX_TYPE) ||
      call->arguments[0].list.count > LIMIT_RANK)
    return NULL;
  Shape shape = {0};
  VEC_EACH (size, &call->arguments[0].list) {
    if (size->kind != CXX_INTEGER || (size->integer < 1 && size->integer != DYNAMIC))
      return NULL;
    shape.dims[shape.rank++] = size->integer;
  }
  return type_shaped(call->scope->context, kind, shape, call->arguments[1].type);
}

static const Type *own_type(const CxxCall *call, const CxxClass *class) {
  if (call->count || !class->name || class->name[0] != '!')
    return NULL;
  Context *context = call->scope->context;
  const TypeInfo *info = map_get(&context->registry->types, str_from(class->name));
  if (!info)
    return type_opaque(context, str_from(class->name));
  return info->read && !info->format ? NULL : type_plain(context, info);
}

static const Attr *number_attr(Arena *arena, const Type *type, CxxValue value);

// Of one number, for all elements.
static CxxValue splat(const CxxCall *call) {
  const Type *type = is_kind(call, 0, CXX_TYPE) ? call->arguments[0].type : NULL;
  const Attr *number = type && type_is_static(type) && call->count == 2
                           ? number_attr(call->scope->arena, type->element, call->arguments[1])
                           : NULL;
  return number ? cxx_attr(attr_dense(call->scope->arena, type, &number->number, 1)) : UNKNOWN;
}

static CxxValue get_of_class(const CxxCall *call) {
  Context *context = call->scope->context;
  const CxxClassName *class = call->node->classes.items;
  if (!context || !class || (!class->own && !class->is_builtin))
    return UNKNOWN;
  Str name = str_from(class->name);
  const AttrInfo *attr = class->own && class->own->name && !call->count
                             ? map_get(&context->registry->attrs, str_from(class->own->name))
                             : NULL;
  if (attr && attr->format && !*attr->format)
    return cxx_attr(attr_of_dialect(call->scope->arena, attr, str_from("")));
  if (class->own)
    return cxx_type(own_type(call, class->own));
  if (class->float_name)
    return cxx_type(float_named(context, class->float_name));
  if (str_is_one_of(name, "IndexType NoneType"))
    return cxx_type(type_called(call, class->name));
  if (str_is_one_of(name, "VectorType RankedTensorType MemRefType"))
    return cxx_type(shaped_type(call, name.data[0] == 'V'   ? TYPE_VECTOR
                                      : name.data[0] == 'R' ? TYPE_TENSOR
                                                            : TYPE_MEMREF));
  if (str_is(name, "UnrankedTensorType") && is_kind(call, 0, CXX_TYPE))
    return cxx_type(type_unranked(context, TYPE_TENSOR, call->arguments[0].type));
  if (str_is(name, "DenseElementsAttr"))
    return splat(call);
  if (str_is(name, "TypeAttr") && is_kind(call, 0, CXX_TYPE))
    return cxx_attr(attr_type(call->scope->arena, call->arguments[0].type));
  return str_is(name, "IntegerType") ? cxx_type(integer_type(call)) : UNKNOWN;
}

// `getI1SameShape(type)`, `type.clone(element)`, `type.cloneWith({}, element)`
static CxxValue with_element(const CxxCall *call) {
  Context *context = call->scope->context;
  if (!context || !is_kind(call, 0, CXX_TYPE) || call->arguments[0].type->kind == TYPE_DIALECT)
    return UNKNOWN;
  bool keeps_shape = call->count < 3 || is_kind(call, 1, CXX_NULL) ||
                     (is_kind(call, 1, CXX_LIST) && !call->arguments[1].list.count);
  if (!keeps_shape || !is_kind(call, call->count - 1, CXX_TYPE))
    return UNKNOWN;
  return cxx_type(type_with_element(context, call->arguments[0].type,
                                    call->count == 1 ? type_integer(context, 1)
                                                     : call->arguments[call->count - 1].type));
}

static const Attr *number_attr(Arena *arena, const Type *type, CxxValue value) {
  if (!type_is_number(type) || !number_holds(type) ||
      (value.kind != CXX_INTEGER && (value.kind != CXX_REAL || type->kind != TYPE_FLOAT)))
    return NULL;
  Number number = {.integer = value.integer};
  if (type->kind == TYPE_FLOAT)
    number.real = value.kind == CXX_REAL ? value.real : (double)value.integer;
  return attr_number(arena, type, number_fit(type, number));
}

static CxxValue known(const Attr *attr) {
  return attr ? cxx_attr(attr) : UNKNOWN;
}

// The name says of what: `getF32FloatAttr`, `getBoolAttr`, or an entry of `getStrArrayAttr`.
static const Attr *scalar_attr(const CxxCall *call, const char *word, CxxValue value) {
  Arena *arena = call->scope->arena;
  if (word[0] == 'S')
    return value.kind == CXX_STRING ? attr_text(arena, ATTR_STRING, value.string) : NULL;
  if (word[0] == 'A')
    return value.kind == CXX_ATTR ? value.attr : NULL;
  return number_attr(arena, type_called(call, word[0] == 'B' ? "I1" : word), value);
}

static CxxValue get_scalar_attr(const CxxCall *call) {
  if (cxx_call_is(call, "getUnitAttr"))
    return cxx_attr(attr_unit());
  if (!call->scope->context || !call->count)
    return UNKNOWN;
  if (!cxx_call_is(call, "getIntegerAttr getFloatAttr"))
    return known(scalar_attr(call, call->node->text + strlen("get"), call->arguments[0]));
  return is_kind(call, 0, CXX_TYPE) && call->count == 2
             ? known(number_attr(call->scope->arena, call->arguments[0].type, call->arguments[1]))
             : UNKNOWN;
}

static CxxValue get_array_attr(const CxxCall *call) {
  if (!call->scope->context || !is_kind(call, 0, CXX_LIST))
    return UNKNOWN;
  Arena *arena = call->scope->arena;
  bool is_dense = str_starts_with(str_from(call->node->text), "getDense");
  const char *word = call->node->text + strlen(is_dense ? "getDense" : "get");
  size_t count = call->arguments[0].list.count;
  const Attr **items = ARENA_ARRAY(arena, const Attr *, count);
  int64_t *integers = ARENA_ARRAY(arena, int64_t, count);
  for (size_t i = 0; i < count; i++) {
    items[i] = scalar_attr(call, word, call->arguments[0].list.items[i]);
    if (!items[i])
      return UNKNOWN;
    integers[i] = is_dense ? items[i]->number.integer : 0;
  }
  return cxx_attr(is_dense ? attr_integers(arena, type_called(call, word[0] == 'B' ? "I1" : word),
                                           integers, count)
                           : attr_array(arena, items, count));
}

const CxxFunction CXX_BUILDERS[] = {
    {"getIntegerType getIndexType getNoneType getI1Type getI8Type getI16Type getI32Type getI64Type "
     "getF16Type getBF16Type getTF32Type getF32Type getF64Type getF80Type getF128Type",
     0, get_plain_type},
    {"get", 0, get_of_class},
    {"getI1SameShape clone cloneWith", 1, with_element},
    {"getUnitAttr getIntegerAttr getFloatAttr getBoolAttr getStringAttr getIndexAttr "
     "getI32IntegerAttr getI64IntegerAttr getF32FloatAttr getF64FloatAttr",
     0, get_scalar_attr},
    {"getArrayAttr getBoolArrayAttr getStrArrayAttr getI32ArrayAttr getI64ArrayAttr "
     "getF32ArrayAttr "
     "getF64ArrayAttr getDenseI8ArrayAttr getDenseI16ArrayAttr getDenseI32ArrayAttr "
     "getDenseI64ArrayAttr getDenseBoolArrayAttr",
     1, get_array_attr},
    {0},
};
