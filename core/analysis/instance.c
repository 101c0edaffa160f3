// Questions about an instance.
#include "analysis/shapes.h"
#include "dialects/toy.h"

const Type *instance_type(const Instance *self, const Value *value) {
  return self && self->types[value->id] ? self->types[value->id] : value->type;
}

static bool is_concrete(const Type *type) {
  bool concrete = type->kind != TYPE_UNKNOWN && !type->is_unranked;
  for (size_t i = 0; concrete && type_is_toy_struct(type) && i < type->members.count; i++)
    concrete = is_concrete(type->members.items[i]);
  return concrete;
}

bool instance_is_concrete(const Instance *self) {
  VEC_EACH (type, &self->arguments)
    if (!is_concrete(*type))
      return false;
  return true;
}

const Instance *instance_callee(const Instance *self, const Op *call) {
  // A call ends after those that give its arguments, so the calls are in the order of their ends.
  size_t low = 0, high = self ? self->calls.count : 0;
  while (low < high) {
    const Call *middle = &self->calls.items[(low + high) / 2];
    if (middle->op == call)
      return middle->callee;
    if (middle->op->range.end < call->range.end)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  }
  return NULL;
}

bool type_is_informative(const Type *type) {
  if (!type_is_toy_struct(type))
    return type->kind != TYPE_UNKNOWN && !(type->kind == TYPE_TENSOR && type->is_unranked);
  VEC_EACH (member, &type->members)
    if (type_is_informative(*member))
      return true;
  return false;
}

void type_print_as_shape(Text *out, const Type *type) {
  if (type->kind == TYPE_TENSOR && !type->is_unranked) {
    shape_print(out, type_shape(type));
  } else if (type_is_toy_struct(type)) {
    text_add_char(out, '{');
    for (size_t i = 0; i < type->members.count; i++) {
      text_add_comma(out, i);
      type_print_as_shape(out, type->members.items[i]);
    }
    text_add_char(out, '}');
  } else {
    text_add(out, type->kind == TYPE_TENSOR || type->kind == TYPE_UNKNOWN ? "<*>" : type->name);
  }
}

void instance_describe(Text *out, const Instance *self) {
  text_add_str(out, symbol_name(self->function->source.op));
  text_add_char(out, '(');
  for (size_t i = 0; i < self->arguments.count; i++) {
    text_add_comma(out, i);
    type_print_as_shape(out, self->arguments.items[i]);
  }
  text_add_char(out, ')');
}
