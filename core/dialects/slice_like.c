#include "dialects/slice_like.h"

#include "dialects/arith.h"
#include "dialects/memref.h"
#include "dialects/tensor.h"

#include "ir/verifier.h"

const char *const SLICE_LISTS[3] = {"static_offsets", "static_sizes", "static_strides"};

const Attr *slice_list(const Op *op, size_t which) {
  return op_attr(op, SLICE_LISTS[which]);
}

Segment slice_operands(const Op *op, size_t which) {
  return op_segment(op, op->info->operands.count - COUNT_OF(SLICE_LISTS) + which);
}

size_t list_dynamic_count(const Attr *list) {
  size_t count = 0;
  for (size_t i = 0; i < list->count; i++)
    count += list->integers[i] == DYNAMIC;
  return count;
}

Values build_list_values(Builder *builder, const Op *op, const Attr *list, size_t first) {
  Value **values = ARENA_ARRAY(builder->arena, Value *, list->count);
  for (size_t i = 0; i < list->count; i++)
    values[i] = list->integers[i] == DYNAMIC ? op_operand(op, first++)
                                             : build_index(builder, list->integers[i]);
  return (Values){values, list->count};
}

bool slice_check_types(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0);
  const Type *to = op->result_count ? op_result(op)->type : op_operand_type(op, 1);
  return type_is_shaped(from) && from->kind == to->kind &&
         check_that(check,
                    !to->is_unranked && from->element == to->element &&
                        (!from->is_unranked || op_is(op, &MEMREF_REINTERPRET_CAST)),
                    "cannot make %s of %s", to->name, from->name);
}

bool slice_check_lists(Check *check, const Op *op, size_t offsets, size_t rank) {
  for (size_t i = 0; i < COUNT_OF(SLICE_LISTS); i++) {
    const Attr *list = slice_list(op, i);
    check_that(check,
               list->count == (i ? rank : offsets) &&
                   slice_operands(op, i).count == list_dynamic_count(list),
               "needs %zu offset%s, and %zu sizes and strides", offsets, plural(offsets), rank);
  }
  return !check->failed;
}

void slice_check_sizes(Check *check, Shape sizes, const Type *part) {
  size_t kept = 0;
  bool fits = true;
  for (size_t i = 0; i < sizes.rank; i++) {
    bool is_kept = kept < part->rank && sizes.dims[i] == part->dims[kept];
    fits &= is_kept || sizes.dims[i] == 1;
    kept += is_kept;
  }
  check_that(check, fits && kept == part->rank, "has sizes that are not those of %s", part->name);
}

Shape slice_check_bounds(Check *check, const Op *op, const Type *whole) {
  const int64_t *offsets = slice_list(op, 0)->integers, *strides = slice_list(op, 2)->integers;
  Shape shape = {.rank = whole->rank};
  for (size_t i = 0; i < shape.rank; i++) {
    shape.dims[i] = slice_list(op, 1)->integers[i];
    int64_t last =
        dynamic_add(offsets[i], dynamic_multiply(dynamic_add(shape.dims[i], -1), strides[i]));
    check_that(check, shape.dims[i] == DYNAMIC || shape.dims[i] >= 0, "has a negative size");
    check_that(check,
               last == DYNAMIC || whole->dims[i] == DYNAMIC || !shape.dims[i] ||
                   (offsets[i] >= 0 && last < whole->dims[i]),
               "reaches outside dimension %zu of %s", i, whole->name);
  }
  return shape;
}

void listed_shape_verify(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *list = op_operand_type(op, 1),
             *to = op_result(op)->type;
  if (op_has_unknown_type(op))
    return;
  check_that(check,
             list->rank == 1 &&
                 (list->element->kind == TYPE_INTEGER || list->element->kind == TYPE_INDEX) &&
                 (to->is_unranked || list->dims[0] == (int64_t)to->rank),
             "needs a list with a size for each dimension of %s", to->name);
  check_that(check,
             from->element == to->element && !from->strides && !to->strides &&
                 (to->kind == TYPE_MEMREF || !type_is_static(from) || !type_is_static(to) ||
                  type_element_count(from) == type_element_count(to)),
             "cannot make %s of %s", to->name, from->name);
}

// Whether the groups list each dimension of `many` once, in order, with one group for each of
// `few`.
static bool groups_fit(const Attr *groups, const Type *few, const Type *many) {
  bool fits = groups->count == few->rank;
  int64_t next = 0;
  for (size_t i = 0; fits && i < groups->count; i++) {
    const Attr *group = groups->items[i];
    fits = group->kind == ATTR_ARRAY && group->count;
    for (size_t j = 0; fits && j < group->count; j++)
      fits = group->items[j]->kind == ATTR_INTEGER && group->items[j]->number.integer == next++;
  }
  return fits && (!few->rank || next == (int64_t)many->rank);
}

void reshape_verify(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  const Attr *shape = op_attr(op, "static_output_shape");
  if (!slice_check_types(check, op))
    return;
  check_that(check,
             !type_is_static(from) || !type_is_static(to) ||
                 type_element_count(from) == type_element_count(to),
             "cannot make %s of %s", to->name, from->name);
  bool expands = op_is(op, &MEMREF_EXPAND_SHAPE) || op_is(op, &TENSOR_EXPAND_SHAPE);
  check_that(check,
             groups_fit(op_attr(op, "reassociation"), expands ? from : to, expands ? to : from),
             "needs groups that list the dimensions of %s in order", (expands ? to : from)->name);
  check_that(check, !expands || list_dynamic_count(shape) + 1 == op->operand_count,
             "needs a value for each dynamic size");
  bool fits = !expands || shape->count == to->rank;
  for (size_t i = 0; expands && fits && i < to->rank; i++)
    fits = may_equal(shape->integers[i], to->dims[i]);
  check_that(check, fits, "has an output shape that is not that of %s", to->name);
}
