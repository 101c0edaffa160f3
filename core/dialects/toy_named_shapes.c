// Parameters whose dimensions have names, as in `def dense(x<n, k>, w<k, m>)`. Their types stay
// unranked; the names are an attribute.
#include "dialects/function_like.h"
#include "dialects/toy.h"
#include "ir/inference.h"

const Attr *toy_named_shape(const Op *function, size_t index) {
  const Attr *shape =
      named_attrs_find(signature_attrs(function, "arg_attrs", index), TOY_NAMED_SHAPE);
  bool is_valid = shape && shape->kind == ATTR_ARRAY && shape->count <= LIMIT_RANK;
  for (size_t i = 0; is_valid && i < shape->count; i++)
    is_valid = shape->items[i]->kind == ATTR_STRING ||
               (shape->items[i]->kind == ATTR_INTEGER && shape->items[i]->number.integer > 0 &&
                shape->items[i]->number.integer <= LIMIT_ELEMENTS);
  return is_valid ? shape : NULL;
}

uint64_t toy_named_shapes_hash(const Op *function) {
  uint64_t hash = 0;
  for (size_t i = 0; op_attr(function, "arg_attrs") && i < function_type(function)->members.count;
       i++)
    if (toy_named_shape(function, i))
      hash = hash_combine(hash_combine(hash, i), attr_hash(toy_named_shape(function, i))) | 1;
  return hash;
}

typedef struct {
  int64_t size;
  size_t argument;
} Binding;

void toy_named_shape_print(Text *out, const Attr *shape) {
  text_add_char(out, '<');
  for (size_t i = 0; i < shape->count; i++) {
    text_add_comma(out, i);
    if (shape->items[i]->kind == ATTR_STRING)
      text_add_str(out, shape->items[i]->string);
    else
      text_printf(out, "%lld", (long long)shape->items[i]->number.integer);
  }
  text_add_char(out, '>');
}

static void complain(Inference *inference, size_t index, const Attr *shape) {
  text_printf(inference->error, "argument %zu of '%s' must be ", index + 1,
              symbol_name(inference->op).data);
  toy_named_shape_print(inference->error, shape);
  text_printf(inference->error, ", but is %s", inference->operands.items[index]->name);
}

static bool match_argument(Inference *inference, size_t index, Map *names, Arena *arena) {
  const Attr *shape = toy_named_shape(inference->op, index);
  const Type *type = shape ? inference_operand_of_rank(inference, index, shape->count) : NULL;
  if (!type || type->kind != TYPE_TENSOR || !type_is_static(type))
    return true;
  const Binding *first = NULL;
  bool fits = type->rank == shape->count;
  size_t at = 0;
  for (; fits && at < shape->count; at += fits) {
    const Attr *wanted = shape->items[at];
    first = wanted->kind == ATTR_STRING ? map_get(names, wanted->string) : NULL;
    if (wanted->kind == ATTR_STRING && !first)
      map_put(names, wanted->string, ARENA_COPY(arena, (&(Binding){type->dims[at], index}), 1));
    else
      fits =
          inference_equate(inference, first ? first->size : wanted->number.integer, type->dims[at]);
  }
  if (!fits)
    complain(inference, index, shape);
  if (!fits && first)
    text_printf(inference->error, ": %s is %lld here, and %lld in argument %zu",
                shape->items[at]->string.data, (long long)type->dims[at], (long long)first->size,
                first->argument + 1);
  return fits;
}

bool toy_match_named_shapes(Inference *inference) {
  Map names = {0};
  Arena arena = {0};
  bool fits = true;
  for (size_t i = 0; fits && i < inference->operands.count; i++)
    fits = match_argument(inference, i, &names, &arena);
  map_free(&names);
  arena_free(&arena);
  return fits;
}
