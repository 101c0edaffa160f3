#include "dialects/slice_like.h"

#include "dialects/memref.h"
#include "dialects/tensor.h"
#include "ir/text/format.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

const char *const SLICE_LISTS[3] = {"static_offsets", "static_sizes", "static_strides"};

const Attr *slice_list(const Op *op, size_t which) {
  return op_attr(op, SLICE_LISTS[which]);
}

static size_t count_sources(const OpInfo *info) {
  return info == &TENSOR_INSERT_SLICE ? 2 : 1;
}

Segment slice_operands(const Op *op, size_t which) {
  return op_segment(op, count_sources(op->info) + which);
}

// What stands before each of the three lists.
static const char *list_prefix(const OpInfo *info, size_t which) {
  static const char *const NAMED_LISTS[] = {" to offset: ", ", sizes: ", ", strides: "};
  return info == &MEMREF_REINTERPRET_CAST ? NAMED_LISTS[which] : which ? " " : "";
}

void slice_read(Reader *reader, Draft *draft) {
  size_t counts[5] = {1, 1}, sources = count_sources(draft->info);
  format_read(reader, draft, sources > 1 ? "$operand into $operand" : "$operand");
  for (size_t i = 0; i < COUNT_OF(SLICE_LISTS); i++) {
    size_t before = draft->operands.count;
    format_read(reader, draft, list_prefix(draft->info, i));
    draft_set(draft, SLICE_LISTS[i], read_integers(reader, 64, draft));
    counts[sources + i] = draft->operands.count - before;
  }
  draft_set_segments(reader, draft, sources + COUNT_OF(SLICE_LISTS), counts);
  format_read(reader, draft,
              sources > 1 ? "$attrs : $type(0) into $result" : "$attrs : $type(0) to $result");
}

// Returns the position of the next operand.
static size_t print_list(Printer *printer, const Op *op, const Attr *list, size_t operand) {
  print_text(printer, "[");
  for (size_t i = 0; i < list->count; i++) {
    text_add_comma(printer->out, i);
    if (list->integers[i] == DYNAMIC)
      print_value(printer, op_operand(op, operand++));
    else
      text_add_integer(printer->out, list->integers[i]);
  }
  print_text(printer, "]");
  return operand;
}

void slice_print(Printer *printer, const Op *op) {
  size_t sources = count_sources(op->info);
  format_print(printer, op, sources > 1 ? " $operand into $operand" : " $operand");
  for (size_t i = 0, operand = sources; i < COUNT_OF(SLICE_LISTS); i++) {
    print_text(printer, list_prefix(op->info, i));
    operand = print_list(printer, op, slice_list(op, i), operand);
  }
  print_attrs(printer, op, " ", "static_offsets static_sizes static_strides");
  format_print(printer, op, sources > 1 ? " : $type(0) into $result" : " : $type(0) to $result");
}

static size_t count_dynamic(const Attr *list) {
  size_t count = 0;
  for (size_t i = 0; i < list->count; i++)
    count += list->integers[i] == DYNAMIC;
  return count;
}

bool slice_check_types(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  return type_is_shaped(from) && from->kind == to->kind &&
         check_that(check,
                    !to->is_unranked && from->element == to->element &&
                        (!from->is_unranked || op_is(op, &MEMREF_REINTERPRET_CAST)),
                    "cannot make %s of %s", to->name, from->name);
}

bool slice_check_lists(Check *check, const Op *op, size_t offsets, size_t rank) {
  size_t sources = count_sources(op->info);
  for (size_t i = 0; i < COUNT_OF(SLICE_LISTS) && check_segments(check, sources + 3); i++) {
    const Attr *list = slice_list(op, i);
    check_that(check,
               list->count == (i ? rank : offsets) &&
                   slice_operands(op, i).count == count_dynamic(list),
               "needs %zu offset%s, and %zu sizes and strides", offsets, plural(offsets), rank);
  }
  return check_that(check,
                    check->failed ||
                        (op_segment(op, 0).count == 1 && slice_operands(op, 0).first == sources),
                    "needs one source");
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

void expand_shape_read(Reader *reader, Draft *draft) {
  format_read(reader, draft, "$operand $attr(reassociation) output_shape");
  draft_set(draft, "static_output_shape", read_integers(reader, 64, draft));
  format_read(reader, draft, "$attrs : $type(0) into $result");
}

void expand_shape_print(Printer *printer, const Op *op) {
  format_print(printer, op, " $operand $attr(reassociation) output_shape ");
  print_list(printer, op, op_attr(op, "static_output_shape"), 1);
  print_attrs(printer, op, " ", "reassociation static_output_shape");
  format_print(printer, op, " : $type(0) into $result");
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
  check_that(check, !expands || count_dynamic(shape) + 1 == op->operand_count,
             "needs a value for each dynamic size");
  bool fits = !expands || shape->count == to->rank;
  for (size_t i = 0; expands && fits && i < to->rank; i++)
    fits = may_equal(shape->integers[i], to->dims[i]);
  check_that(check, fits, "has an output shape that is not that of %s", to->name);
}
