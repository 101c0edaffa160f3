#include "ir/constraint.h"

static bool is_bool(const Type *type, const void *data) {
  (void)data;
  return type->kind == TYPE_INTEGER && type->width == 1;
}

static const Type *build_bool(Context *context, const void *data) {
  (void)data;
  return type_integer(context, 1);
}

static const Type *build_index(Context *context, const void *data) {
  (void)data;
  return type_index(context);
}

static bool is_f64_tensor(const Type *type, const void *data) {
  (void)data;
  return type->kind == TYPE_TENSOR && type->element->kind == TYPE_FLOAT &&
         type->element->width == 64;
}

const Constraint T_ANY = {CONSTRAINT_ALL_OF, "any value", CONSTRAINT_PARTS(NULL)};
const Constraint T_BOOL = {CONSTRAINT_TEST, "an i1", .test = is_bool, .build = build_bool};
const Constraint T_INTEGER = {CONSTRAINT_KIND, "an integer", .type_kind = TYPE_INTEGER};
const Constraint T_INDEX = {CONSTRAINT_KIND, "an index", .type_kind = TYPE_INDEX,
                            .build = build_index};
const Constraint T_FLOAT = {CONSTRAINT_KIND, "a float", .type_kind = TYPE_FLOAT};
const Constraint T_TENSOR = {CONSTRAINT_KIND, "a tensor", .type_kind = TYPE_TENSOR};
const Constraint T_MEMREF = {CONSTRAINT_KIND, "a memref", .type_kind = TYPE_MEMREF};
const Constraint T_VECTOR = {CONSTRAINT_KIND, "a vector", .type_kind = TYPE_VECTOR};
const Constraint T_F64_TENSOR = {CONSTRAINT_TEST, "a tensor of f64", .test = is_f64_tensor};

bool constraint_holds(const Constraint *self, const Type *type) {
  if (type->kind == TYPE_UNKNOWN)
    return true;
  switch (self->kind) {
  case CONSTRAINT_KIND:
    return type->kind == self->type_kind;
  case CONSTRAINT_RECORD:
    return type->info == self->record;
  case CONSTRAINT_TEST:
    return self->test(type, self->data);
  case CONSTRAINT_ELEMENT:
    return type_is_shaped(type) && constraint_holds(self->parts[0], type->element);
  case CONSTRAINT_ALL_OF:
  case CONSTRAINT_ANY_OF:
    break;
  }
  bool needs_all = self->kind == CONSTRAINT_ALL_OF;
  for (const Constraint *const *part = self->parts; *part; part++)
    if (constraint_holds(*part, type) != needs_all)
      return !needs_all;
  return needs_all;
}

void constraint_describe(Text *out, const Constraint *self) {
  if (self->summary) {
    text_add(out, self->summary);
    return;
  }
  text_add(out, self->kind == CONSTRAINT_ELEMENT ? "made of " : "");
  for (const Constraint *const *part = self->parts; *part; part++) {
    if (part != self->parts)
      text_add(out, self->kind == CONSTRAINT_ANY_OF ? " or " : " and ");
    constraint_describe(out, *part);
  }
}
