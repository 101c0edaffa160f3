// The memref dialect's ops that look at a buffer in another way.
#include "dialects/memref.h"
#include "ir/format.h"
#include "ir/printer.h"
#include "ir/reader.h"
#include "ir/verifier.h"

static const char *const LISTS[] = {"static_offsets", "static_sizes", "static_strides"};
#define LIST_ATTRS                                                                          \
  ATTRS(REQUIRED("static_offsets", ATTR_INTEGERS), REQUIRED("static_sizes", ATTR_INTEGERS), \
        REQUIRED("static_strides", ATTR_INTEGERS))

const Attr *memref_static_list(const Op *op, size_t which) {
  return op_attr(op, LISTS[which]);
}

Value *memref_root(Value *memref) {
  // Unreachable code may make the chain a circle.
  for (size_t steps = 0; op_has_trait(memref->op, OP_VIEW) && steps < LIMIT_OPERATIONS; steps++)
    memref = op_operand(memref->op, 0);
  return memref;
}

// The layout of a subview that keeps every dimension.
static Layout subview_layout(const Type *source, const int64_t *offsets, const int64_t *strides) {
  Layout layout = type_layout(source);
  for (size_t i = 0; i < source->rank; i++) {
    layout.offset = dynamic_add(layout.offset, dynamic_multiply(offsets[i], layout.strides[i]));
    layout.strides[i] = dynamic_multiply(layout.strides[i], strides[i]);
  }
  return layout;
}

Value *build_subview(Builder *builder, Value *memref, Values offsets, Values sizes) {
  size_t rank = memref->type->rank;
  int64_t lists[3][LIMIT_RANK] = {{0}}, dynamic_counts[2] = {0};
  ValueList operands = {0};
  arena_push(builder->arena, &operands, memref);
  for (size_t list = 0; list < 2; list++) {
    for (size_t i = 0; i < rank; i++) {
      Value *value = (list ? sizes : offsets).items[i];
      lists[list][i] = lists[2][i] = 1;
      if (!value || value_is_integer(value, &lists[list][i]))
        continue;
      lists[list][i] = DYNAMIC;
      dynamic_counts[list]++;
      arena_push(builder->arena, &operands, value);
    }
  }
  Layout layout = subview_layout(memref->type, lists[0], lists[2]);
  Shape shape = {0};
  for (size_t i = 0; i < rank; i++) {
    layout.strides[shape.rank] = layout.strides[i];
    shape.dims[shape.rank] = lists[1][i];
    shape.rank += sizes.items[i] != NULL;
  }
  return build_value_with(builder, &MEMREF_SUBVIEW,
                          type_strided(builder->context, shape, memref->type->element, &layout),
                          VALUES_OF(operands),
                          NAMED({LISTS[0], build_integers_attr(builder, 64, lists[0], rank)},
                                {LISTS[1], build_integers_attr(builder, 64, lists[1], rank)},
                                {LISTS[2], build_integers_attr(builder, 64, lists[2], rank)},
                                SEGMENTS(builder, 1, dynamic_counts[0], dynamic_counts[1], 0)));
}

Value *build_reshaped_view(Builder *builder, Value *memref, Shape shape) {
  const Type *type = type_shaped(builder->context, TYPE_MEMREF, shape, memref->type->element);
  Layout layout = type_layout(type);
  if (type == memref->type)
    return memref;
  return build_value_with(
      builder, &MEMREF_REINTERPRET_CAST, type, VALUES(memref),
      NAMED({LISTS[0], build_integers_attr(builder, 64, &layout.offset, 1)},
            {LISTS[1], build_integers_attr(builder, 64, shape.dims, shape.rank)},
            {LISTS[2], build_integers_attr(builder, 64, layout.strides, shape.rank)},
            SEGMENTS(builder, 1, 0, 0, 0)));
}

static bool may_equal(int64_t a, int64_t b) {
  return a == b || a == DYNAMIC || b == DYNAMIC;
}

void shape_cast_verify(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  bool valid = type_is_compatible(from, to);
  if (valid && from->kind == TYPE_MEMREF && to->kind == TYPE_MEMREF && !from->is_unranked &&
      !to->is_unranked && !from->extra && !to->extra) {
    Layout a = type_layout(from), b = type_layout(to);
    valid = may_equal(a.offset, b.offset);
    for (size_t i = 0; i < from->rank; i++)
      valid &= may_equal(a.strides[i], b.strides[i]) || from->dims[i] == 1;
  }
  check_that(check, valid, "cannot cast %s to %s", from->name, to->name);
}

static Value *fold_same_type(Builder *builder, Op *op) {
  (void)builder;
  return op_operand_type(op, 0) == op_result(op)->type ? op_operand(op, 0) : NULL;
}

static void name_view(Text *out, const Op *op) {
  text_add(out, op_is(op, &MEMREF_SUBVIEW) ? "subview" : op_is(op, &MEMREF_CAST) ? "cast" : "view");
}

const OpInfo MEMREF_CAST = {
    .name = "memref.cast",
    .old_names = "memref_cast",
    .summary = "The same buffer, with more or less known of its shape and layout.",
    .example = "%any = memref.cast %m : memref<4xf32> to memref<*xf32>",
    .traits = OP_PURE | OP_VIEW,
    .operands = {T_MEMREF},
    .results = {T_MEMREF},
    .format = FORMAT_CAST,
    .name_result = name_view,
    .verify = shape_cast_verify,
    .fold = fold_same_type,
};

// What stands before each of the three lists.
static const char *list_prefix(const OpInfo *info, size_t which) {
  static const char *const NAMED_LISTS[] = {" to offset: ", ", sizes: ", ", strides: "};
  return info == &MEMREF_SUBVIEW ? (which ? " " : "") : NAMED_LISTS[which];
}

static void read_lists(Reader *reader, Draft *draft) {
  size_t counts[4] = {1};
  read_operand(reader, draft);
  for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
    size_t before = draft->operands.count;
    format_read(reader, draft, list_prefix(draft->info, i));
    draft_set(draft, LISTS[i], read_integers(reader, 64, draft));
    counts[i + 1] = draft->operands.count - before;
  }
  draft_set_segments(reader, draft, 4, counts);
  format_read(reader, draft, "$attrs : $type(0) to $result");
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

static void print_lists(Printer *printer, const Op *op) {
  format_print(printer, op, " $operand");
  for (size_t i = 0, operand = 1; i < COUNT_OF(LISTS); i++) {
    print_text(printer, list_prefix(op->info, i));
    operand = print_list(printer, op, memref_static_list(op, i), operand);
  }
  print_attrs(printer, op, " ", "static_offsets static_sizes static_strides");
  format_print(printer, op, " : $type(0) to $result");
}

static size_t count_dynamic(const Attr *list) {
  size_t count = 0;
  for (size_t i = 0; i < list->count; i++)
    count += list->integers[i] == DYNAMIC;
  return count;
}

// False, too, when a type is not known.
static bool check_view_types(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  return from->kind == TYPE_MEMREF && to->kind == TYPE_MEMREF &&
         check_that(check,
                    !to->is_unranked && from->element == to->element &&
                        (!from->is_unranked || op_is(op, &MEMREF_REINTERPRET_CAST)),
                    "cannot make %s of %s", to->name, from->name);
}

static bool check_lists(Check *check, const Op *op, size_t offsets, size_t rank) {
  for (size_t i = 0; i < COUNT_OF(LISTS) && check_segments(check, 4); i++) {
    const Attr *list = memref_static_list(op, i);
    check_that(check,
               list->count == (i ? rank : offsets) &&
                   op_segment(op, i + 1).count == count_dynamic(list),
               "needs %zu offset%s, and %zu sizes and strides", offsets, plural(offsets), rank);
  }
  return check_that(check, check->failed || op_segment(op, 0).count == 1, "needs one source");
}

int64_t memref_kept_dimensions(const Op *op) {
  const Type *source = op_operand_type(op, 0), *result = op_result(op)->type;
  const int64_t *sizes = memref_static_list(op, 1)->integers;
  Layout full = subview_layout(source, memref_static_list(op, 0)->integers,
                               memref_static_list(op, 2)->integers);
  Layout layout = type_layout(result);
  int64_t kept = 0;
  size_t next = 0;
  for (size_t i = 0; i < source->rank; i++) {
    if (next < result->rank && sizes[i] == result->dims[next] &&
        (may_equal(full.strides[i], layout.strides[next]) || sizes[i] == 1)) {
      kept |= 1 << i;
      next++;
    } else if (sizes[i] != 1) {
      return -1;
    }
  }
  return next == result->rank && (layout.offset == full.offset || layout.offset == DYNAMIC) ? kept
                                                                                            : -1;
}

static void verify_subview(Check *check, const Op *op) {
  const Type *source = op_operand_type(op, 0), *result = op_result(op)->type;
  if (!check_view_types(check, op) || !check_lists(check, op, source->rank, source->rank) ||
      source->extra || result->extra)
    return;
  const int64_t *offsets = memref_static_list(op, 0)->integers,
                *strides = memref_static_list(op, 2)->integers;
  Shape shape = {.rank = source->rank};
  for (size_t i = 0; i < shape.rank; i++) {
    shape.dims[i] = memref_static_list(op, 1)->integers[i];
    int64_t last =
        dynamic_add(offsets[i], dynamic_multiply(dynamic_add(shape.dims[i], -1), strides[i]));
    check_that(check, shape.dims[i] == DYNAMIC || shape.dims[i] >= 0, "has a negative size");
    check_that(check,
               last == DYNAMIC || source->dims[i] == DYNAMIC || !shape.dims[i] ||
                   (offsets[i] >= 0 && last < source->dims[i]),
               "reaches outside dimension %zu of %s", i, source->name);
  }
  Layout layout = subview_layout(source, offsets, strides);
  if (!check->failed && memref_kept_dimensions(op) < 0)
    check_type(check, "result", result,
               type_strided(check->context, shape, source->element, &layout));
}

const OpInfo MEMREF_SUBVIEW = {
    .name = "memref.subview",
    .old_names = "subview",
    .summary = "A part of a buffer, given by offsets, sizes and strides.",
    .example = "%tile = memref.subview %m[%i, 0] [2, 4] [1, 1] : memref<8x4xf32> to "
               "memref<2x4xf32, strided<[4, 1], offset: ?>>",
    .traits = OP_PURE | OP_VIEW,
    .operands = {T_MEMREF, T_INDEX | T_VARIADIC},
    .results = {T_MEMREF},
    .attrs = LIST_ATTRS,
    .read = read_lists,
    .print = print_lists,
    .name_result = name_view,
    .verify = verify_subview,
};

static void verify_reinterpret_cast(Check *check, const Op *op) {
  const Type *result = op_result(op)->type;
  if (!check_view_types(check, op) || !check_lists(check, op, 1, result->rank) || result->extra)
    return;
  Layout layout = type_layout(result);
  bool fits = may_equal(layout.offset, memref_static_list(op, 0)->integers[0]);
  for (size_t i = 0; i < result->rank; i++)
    fits &= may_equal(result->dims[i], memref_static_list(op, 1)->integers[i]) &&
            may_equal(layout.strides[i], memref_static_list(op, 2)->integers[i]);
  check_that(check, fits, "has an offset, sizes or strides that differ from those of %s",
             result->name);
}

const OpInfo MEMREF_REINTERPRET_CAST = {
    .name = "memref.reinterpret_cast",
    .old_names = "memref_reinterpret_cast",
    .summary = "The same memory with another offset, sizes and strides.",
    .example = "%flat = memref.reinterpret_cast %m to offset: [0], sizes: [6], strides: [1] : "
               "memref<2x3xf32> to memref<6xf32>",
    .traits = OP_PURE | OP_VIEW,
    .operands = {T_MEMREF, T_INDEX | T_VARIADIC},
    .results = {T_MEMREF},
    .attrs = LIST_ATTRS,
    .read = read_lists,
    .print = print_lists,
    .name_result = name_view,
    .verify = verify_reinterpret_cast,
};

static void verify_view(Check *check, const Op *op) {
  const Type *source = op_operand_type(op, 0), *result = op_result(op)->type;
  size_t needed = 0;
  for (size_t i = 0; i < result->rank; i++)
    needed += result->dims[i] == DYNAMIC;
  check_that(check,
             source->kind == TYPE_UNKNOWN ||
                 (source->rank == 1 && source->element->width == 8 && !source->strides),
             "needs a buffer of bytes, not %s", source->name);
  check_that(check, !result->is_unranked && !result->strides && needed + 2 == op->operand_count,
             "needs a row-major result, and a size for each '?' of it");
}

const OpInfo MEMREF_VIEW = {
    .name = "memref.view",
    .old_names = "view",
    .summary = "A buffer that starts at an offset in a buffer of bytes.",
    .example = "%m = memref.view %bytes[%offset][] : memref<256xi8> to memref<4x4xf32>",
    .traits = OP_PURE | OP_VIEW,
    .operands = {T_MEMREF, T_INDEX, T_INDEX | T_VARIADIC},
    .results = {T_MEMREF},
    .format = " $operand[$operand][$operands]$attrs : $type(0) to $result",
    .name_result = name_view,
    .verify = verify_view,
};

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

static void verify_reshape(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  const Attr *shape = op_attr(op, "static_output_shape");
  if (!check_view_types(check, op))
    return;
  check_that(check,
             !type_is_static(from) || !type_is_static(to) ||
                 type_element_count(from) == type_element_count(to),
             "cannot make %s of %s", to->name, from->name);
  bool expands = op_is(op, &MEMREF_EXPAND_SHAPE);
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

const OpInfo MEMREF_COLLAPSE_SHAPE = {
    .name = "memref.collapse_shape",
    .summary = "Joins groups of neighbouring dimensions.",
    .example = "%flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>",
    .traits = OP_PURE | OP_VIEW,
    .operands = {T_MEMREF},
    .results = {T_MEMREF},
    .attrs = ATTRS(REQUIRED("reassociation", ATTR_ARRAY)),
    .format = " $operand $attr(reassociation)$attrs : $type(0) into $result",
    .verify = verify_reshape,
};

static void read_expand_shape(Reader *reader, Draft *draft) {
  format_read(reader, draft, "$operand $attr(reassociation) output_shape");
  draft_set(draft, "static_output_shape", read_integers(reader, 64, draft));
  format_read(reader, draft, "$attrs : $type(0) into $result");
}

static void print_expand_shape(Printer *printer, const Op *op) {
  format_print(printer, op, " $operand $attr(reassociation) output_shape ");
  print_list(printer, op, op_attr(op, "static_output_shape"), 1);
  print_attrs(printer, op, " ", "reassociation static_output_shape");
  format_print(printer, op, " : $type(0) into $result");
}

const OpInfo MEMREF_EXPAND_SHAPE = {
    .name = "memref.expand_shape",
    .summary = "Splits dimensions into groups of several.",
    .example = "%m = memref.expand_shape %flat [[0, 1]] output_shape [2, 3] : memref<6xf32> into "
               "memref<2x3xf32>",
    .traits = OP_PURE | OP_VIEW,
    .operands = {T_MEMREF, T_INDEX | T_VARIADIC},
    .results = {T_MEMREF},
    .attrs = ATTRS(REQUIRED("reassociation", ATTR_ARRAY),
                   REQUIRED("static_output_shape", ATTR_INTEGERS)),
    .read = read_expand_shape,
    .print = print_expand_shape,
    .verify = verify_reshape,
};
