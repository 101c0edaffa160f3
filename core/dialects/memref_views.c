// The memref dialect's ops that look at a buffer in another way.
#include "dialects/memref.h"
#include "dialects/slice_like.h"

#include "ir/verifier.h"

Value *memref_root_with(Map *known, Value *memref) {
  Value *view = memref, *root = NULL;
  size_t steps = 0;
  // Unreachable code may make the chain a circle.
  for (; op_has_trait(view->op, OP_VIEW) && steps < LIMIT_OPERATIONS; steps++) {
    root = known ? map_get_pointer(known, view) : NULL;
    if (root)
      break;
    view = op_operand(view->op, 0);
  }
  root = root ? root : view;
  for (view = memref; known && steps--; view = op_operand(view->op, 0))
    map_put_pointer(known, view, root);
  return root;
}

Value *memref_root(Value *memref) {
  return memref_root_with(NULL, memref);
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
                          NAMED({SLICE_LISTS[0], build_integers_attr(builder, 64, lists[0], rank)},
                                {SLICE_LISTS[1], build_integers_attr(builder, 64, lists[1], rank)},
                                {SLICE_LISTS[2], build_integers_attr(builder, 64, lists[2], rank)},
                                SEGMENTS(builder, 1, dynamic_counts[0], dynamic_counts[1], 0)));
}

Value *build_subview_like(Builder *builder, Value *memref, const Op *slice, const Type *part) {
  Layout full = subview_layout(memref->type, slice_list(slice, 0)->integers,
                               slice_list(slice, 2)->integers),
         layout = full;
  for (size_t i = 0, kept = 0; kept < part->rank; i++)
    if (slice_list(slice, 1)->integers[i] == part->dims[kept])
      layout.strides[kept++] = full.strides[i];
  Segment lists[] = {slice_operands(slice, 0), slice_operands(slice, 1), slice_operands(slice, 2)};
  return build_value_with(builder, &MEMREF_SUBVIEW,
                          type_strided(builder->context, type_shape(part), part->element, &layout),
                          values_join(builder->arena, VALUES(memref),
                                      op_operands_from(builder->arena, slice, lists[0].first)),
                          NAMED({SLICE_LISTS[0], slice_list(slice, 0)},
                                {SLICE_LISTS[1], slice_list(slice, 1)},
                                {SLICE_LISTS[2], slice_list(slice, 2)},
                                SEGMENTS(builder, 1, (int64_t)lists[0].count,
                                         (int64_t)lists[1].count, (int64_t)lists[2].count)));
}

Value *build_reshaped_view(Builder *builder, Value *memref, Shape shape) {
  const Type *type = type_shaped(builder->context, TYPE_MEMREF, shape, memref->type->element);
  Layout layout = type_layout(type);
  if (type == memref->type)
    return memref;
  return build_value_with(
      builder, &MEMREF_REINTERPRET_CAST, type, VALUES(memref),
      NAMED({SLICE_LISTS[0], build_integers_attr(builder, 64, &layout.offset, 1)},
            {SLICE_LISTS[1], build_integers_attr(builder, 64, shape.dims, shape.rank)},
            {SLICE_LISTS[2], build_integers_attr(builder, 64, layout.strides, shape.rank)},
            SEGMENTS(builder, 1, 0, 0, 0)));
}

// Such a layout is not checked: which maps stand for the same strides has changed over the years.
static bool is_laid_out_by_attr(const Type *type) {
  return type->extra || type->layout_map;
}

void shape_cast_verify(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  bool valid = type_is_compatible(from, to);
  if (valid && from->kind == TYPE_MEMREF && to->kind == TYPE_MEMREF && !from->is_unranked &&
      !to->is_unranked && !is_laid_out_by_attr(from) && !is_laid_out_by_attr(to)) {
    Layout a = type_layout(from), b = type_layout(to);
    valid = may_equal(a.offset, b.offset);
    for (size_t i = 0; i < from->rank; i++)
      valid &= may_equal(a.strides[i], b.strides[i]) || from->dims[i] == 1;
  }
  check_that(check, valid, "cannot cast %s to %s", from->name, to->name);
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
    .operands = FIELDS(ONE("source", &T_MEMREF)),
    .results = RESULT(&T_MEMREF),
    .format = FORMAT_CAST,
    .name_result = name_view,
    .verify = shape_cast_verify,
    .rules = RULES({"drop-redundant-cast", .fold = fold_same_type}),
};

int64_t memref_kept_dimensions(const Op *op) {
  const Type *source = op_operand_type(op, 0), *result = op_result(op)->type;
  const int64_t *sizes = slice_list(op, 1)->integers;
  Layout full = subview_layout(source, slice_list(op, 0)->integers, slice_list(op, 2)->integers);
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
  if (!slice_check_types(check, op) || !slice_check_lists(check, op, source->rank, source->rank))
    return;
  Shape shape = slice_check_bounds(check, op, source);
  if (is_laid_out_by_attr(source) || is_laid_out_by_attr(result)) {
    slice_check_sizes(check, shape, result);
    return;
  }
  Layout layout = subview_layout(source, slice_list(op, 0)->integers, slice_list(op, 2)->integers);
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
    .traits = OP_PURE | OP_VIEW | OP_SEGMENTED,
    .operands = SLICE_OPERANDS(ONE("source", &T_MEMREF)),
    .results = RESULT(&T_MEMREF),
    .attrs = SLICE_ATTRS,
    .format = "$source" FORMAT_SLICE FORMAT_FROM_TO,
    .name_result = name_view,
    .verify = verify_subview,
};

static void verify_reinterpret_cast(Check *check, const Op *op) {
  const Type *result = op_result(op)->type;
  if (!slice_check_types(check, op) || !slice_check_lists(check, op, 1, result->rank) ||
      is_laid_out_by_attr(result))
    return;
  Layout layout = type_layout(result);
  bool fits = may_equal(layout.offset, slice_list(op, 0)->integers[0]);
  for (size_t i = 0; i < result->rank; i++)
    fits &= may_equal(result->dims[i], slice_list(op, 1)->integers[i]) &&
            may_equal(layout.strides[i], slice_list(op, 2)->integers[i]);
  check_that(check, fits, "has an offset, sizes or strides that differ from those of %s",
             result->name);
}

const OpInfo MEMREF_REINTERPRET_CAST = {
    .name = "memref.reinterpret_cast",
    .old_names = "memref_reinterpret_cast",
    .summary = "The same memory with another offset, sizes and strides.",
    .example = "%flat = memref.reinterpret_cast %m to offset: [0], sizes: [6], strides: [1] : "
               "memref<2x3xf32> to memref<6xf32>",
    .traits = OP_PURE | OP_VIEW | OP_SEGMENTED,
    .operands = SLICE_OPERANDS(ONE("source", &T_MEMREF)),
    .results = RESULT(&T_MEMREF),
    .attrs = SLICE_ATTRS,
    .format =
        "$source `to` `offset` `` `:`" FORMAT_LIST("offsets") " `,` `sizes` `` `:`" FORMAT_LIST(
            "sizes") " `,` `strides` `` `:`" FORMAT_LIST("strides") FORMAT_FROM_TO,
    .name_result = name_view,
    .verify = verify_reinterpret_cast,
};

static void verify_view(Check *check, const Op *op) {
  const Type *source = op_operand_type(op, 0), *result = op_result(op)->type;
  size_t needed = 0;
  for (size_t i = 0; i < result->rank; i++)
    needed += result->dims[i] == DYNAMIC;
  check_that(check,
             source->kind == TYPE_UNKNOWN || (source->rank == 1 && source->element->width == 8 &&
                                              (!source->strides || source->layout_map ||
                                               (source->strides[0] == 1 && !source->offset))),
             "needs a buffer of bytes, not %s", source->name);
  check_that(check,
             !result->is_unranked && (!result->strides || result->layout_map) &&
                 needed + 2 == op->operand_count,
             "needs a row-major result, and a size for each '?' of it");
}

const OpInfo MEMREF_VIEW = {
    .name = "memref.view",
    .old_names = "view",
    .summary = "A buffer that starts at an offset in a buffer of bytes.",
    .example = "%m = memref.view %bytes[%offset][] : memref<256xi8> to memref<4x4xf32>",
    .traits = OP_PURE | OP_VIEW,
    .operands =
        FIELDS(ONE("source", &T_MEMREF), ONE("byte_shift", &T_INDEX), MANY("sizes", &T_INDEX)),
    .results = RESULT(&T_MEMREF),
    .format = "$source `[` $byte_shift `]` `` `[` $sizes `]`" FORMAT_FROM_TO,
    .name_result = name_view,
    .verify = verify_view,
};

const OpInfo MEMREF_RESHAPE = {
    .name = "memref.reshape",
    .summary = "The same memory, row by row, in the shape that another buffer lists.",
    .example =
        "%v = memref.reshape %m(%shape) : (memref<6xf32>, memref<2xindex>) -> memref<?x?xf32>",
    .traits = OP_READS | OP_VIEW,
    .operands = FIELDS(ONE("source", &T_MEMREF), ONE("shape", &T_MEMREF)),
    .results = RESULT(&T_MEMREF),
    .format = FORMAT_RESHAPE,
    .may_be_foreign = true,
    .verify = listed_shape_verify,
};

const OpInfo MEMREF_COLLAPSE_SHAPE = {
    .name = "memref.collapse_shape",
    .summary = "Joins groups of neighbouring dimensions.",
    .example = "%flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>",
    .traits = OP_PURE | OP_VIEW,
    .operands = FIELDS(ONE("source", &T_MEMREF)),
    .results = RESULT(&T_MEMREF),
    .attrs = ATTRS(REQUIRED("reassociation", &A_ARRAY)),
    .format = FORMAT_COLLAPSE,
    .verify = reshape_verify,
};

const OpInfo MEMREF_EXPAND_SHAPE = {
    .name = "memref.expand_shape",
    .summary = "Splits dimensions into groups of several.",
    .example = "%m = memref.expand_shape %flat [[0, 1]] output_shape [2, 3] : memref<6xf32> into "
               "memref<2x3xf32>",
    .traits = OP_PURE | OP_VIEW,
    .operands = FIELDS(ONE("source", &T_MEMREF), MANY("output_shape", &T_INDEX)),
    .results = RESULT(&T_MEMREF),
    .attrs =
        ATTRS(REQUIRED("reassociation", &A_ARRAY), REQUIRED("static_output_shape", &A_I64_ARRAY)),
    .format = FORMAT_EXPAND,
    .verify = reshape_verify,
};

static void verify_metadata(Check *check, const Op *op) {
  const Type *source = op_operand_type(op, 0), *base = op_result(op)->type;
  if (slice_check_types(check, op))
    check_that(check, !base->rank && !base->strides && op->result_count == 2 + 2 * source->rank,
               "gives a memref of rank 0, an offset, and %zu sizes and strides", source->rank);
}

const OpInfo MEMREF_METADATA = {
    .name = "memref.extract_strided_metadata",
    .summary = "Takes a memref apart: its memory, offset, sizes and strides.",
    .example = "%base, %offset, %size, %stride = memref.extract_strided_metadata %m : "
               "memref<?xf32> -> memref<f32>, index, index, index",
    .traits = OP_PURE | OP_VIEW,
    .operands = FIELDS(ONE("source", &T_MEMREF)),
    .results = FIELDS(ONE("base_buffer", &T_MEMREF), MANY("layout", &T_INDEX)),
    .format = "$source `:` type($source) `->` type(results) attr-dict",
    .verify = verify_metadata,
};

const OpInfo MEMREF_ADDRESS = {
    .name = "memref.extract_aligned_pointer_as_index",
    .summary = "The address of a buffer's memory, before its offset.",
    .example = "%address = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_MEMREF)),
    .results = RESULT(&T_INDEX),
    .format = "$source `:` type($source) `->` type($result) attr-dict",
};
