// The vector dialect's ops on whole blocks of lanes: slices, sums of products, and casts.
#include "dialects/vector.h"

#include "dialects/loop_like.h"
#include "ir/verifier.h"

int64_t vector_list_entry(const Op *op, const char *list, size_t index, int64_t fallback) {
  const Attr *entries = op_attr(op, list);
  return index < entries->count ? entries->items[index]->number.integer : fallback;
}

static bool check_list(Check *check, const char *name, size_t count) {
  const Attr *list = op_attr(check->op, name);
  bool valid = list->count == count;
  for (size_t i = 0; valid && i < count; i++)
    valid = list->items[i]->kind == ATTR_INTEGER &&
            (strcmp(name, "strides") != 0 || list->items[i]->number.integer == 1);
  return check_that(check, valid, "needs '%s' to be %zu integers, and strides of 1", name, count);
}

static void verify_strided_slice(Check *check, const Op *op) {
  bool inserts = op_is(op, &VECTOR_INSERT_STRIDED_SLICE);
  const Type *whole = op_operand_type(op, inserts),
             *part = inserts ? op_operand_type(op, 0) : op_result(op)->type;
  size_t listed = inserts ? whole->rank : op_attr(op, "offsets")->count;
  if (op_has_unknown_type(op) ||
      !check_that(check,
                  part->element == whole->element && listed <= whole->rank &&
                      (inserts ? part->rank <= whole->rank : part->rank == whole->rank),
                  "needs %s to be a part of %s", part->name, whole->name) ||
      !check_list(check, "offsets", listed) ||
      !check_list(check, "strides", inserts ? part->rank : listed) ||
      (!inserts && !check_list(check, "sizes", listed)))
    return;
  for (size_t i = 0, skipped = whole->rank - part->rank; i < whole->rank; i++) {
    int64_t offset = vector_list_entry(op, "offsets", i, 0),
            size = i < skipped ? 1 : part->dims[i - skipped];
    check_that(check, offset >= 0 && offset <= whole->dims[i] - size,
               "reaches outside dimension %zu of %s", i, whole->name);
    check_that(check, inserts || size == vector_list_entry(op, "sizes", i, whole->dims[i]),
               "has sizes that are not those of %s", part->name);
  }
}

const OpInfo VECTOR_EXTRACT_STRIDED_SLICE = {
    .name = "vector.extract_strided_slice",
    .summary = "A block of a vector's lanes.",
    .example = "%w = vector.extract_strided_slice %v {offsets = [2], sizes = [4], strides = [1]} : "
               "vector<8xf32> to vector<4xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .attrs = ATTRS(REQUIRED("offsets", &A_ARRAY), REQUIRED("sizes", &A_ARRAY),
                   REQUIRED("strides", &A_ARRAY)),
    .format = FORMAT_CAST,
    .may_be_foreign = true,
    .verify = verify_strided_slice,
};

const OpInfo VECTOR_INSERT_STRIDED_SLICE = {
    .name = "vector.insert_strided_slice",
    .summary = "A vector like another, but for a block of its lanes.",
    .example = "%u = vector.insert_strided_slice %w, %v {offsets = [2], strides = [1]} : "
               "vector<4xf32> into vector<8xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_VECTOR), ONE("dest", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .attrs = ATTRS(REQUIRED("offsets", &A_ARRAY), REQUIRED("strides", &A_ARRAY)),
    .format = "$source `,` $dest attr-dict `:` type($source) `into` type($dest)",
    .may_be_foreign = true,
    .result_type = second_operand_type,
    .verify = verify_strided_slice,
};

static void verify_bitcast(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  if (op_has_unknown_type(op))
    return;
  bool fits = from->rank == to->rank && type_is_number(from->element) &&
              type_is_number(to->element) &&
              dynamic_multiply(type_element_count(from), from->element->width) ==
                  dynamic_multiply(type_element_count(to), to->element->width);
  for (size_t i = 0; fits && i + 1 < from->rank; i++)
    fits = from->dims[i] == to->dims[i];
  check_that(check, fits, "cannot cast %s to %s", from->name, to->name);
}

const OpInfo VECTOR_BITCAST = {
    .name = "vector.bitcast",
    .summary = "The same bits of each row, as lanes of another type.",
    .example = "%w = vector.bitcast %v : vector<8xf32> to vector<4xi64>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .format = FORMAT_CAST,
    .may_be_foreign = true,
    .verify = verify_bitcast,
};

const OpInfo VECTOR_FROM_ELEMENTS = {
    .name = "vector.from_elements",
    .summary = "A vector of the operands, row by row.",
    .example = "%v = vector.from_elements %x, %y : vector<2xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(MANY("elements", &T_ANY)),
    .results = RESULT(&T_VECTOR),
    .format = "$elements" FORMAT_RESULT,
    .may_be_foreign = true,
    .verify = from_elements_verify,
};

static void verify_step(Check *check, const Op *op) {
  const Type *type = op_result(op)->type;
  check_that(check, type->rank == 1 && type->element->kind == TYPE_INDEX,
             "gives one row of indices");
}

const OpInfo VECTOR_STEP = {
    .name = "vector.step",
    .summary = "The numbers of the lanes: 0, 1, 2 and on.",
    .example = "%v = vector.step : vector<8xindex>",
    .traits = OP_PURE,
    .results = RESULT(&T_VECTOR),
    .format = FORMAT_RESULT,
    .may_be_foreign = true,
    .verify = verify_step,
};

bool vector_loops(Arena *arena, const Op *op, Shape *sizes, const AffineMap **maps) {
  if (op_is(op, &VECTOR_MULTI_REDUCTION)) {
    const Attr *reduced = op_attr(op, "reduction_dims");
    size_t kept[LIMIT_RANK], count = 0;
    *sizes = type_shape(op_operand_type(op, 0));
    for (size_t i = 0; i < sizes->rank; i++) {
      bool is_kept = true;
      for (size_t j = 0; j < reduced->count; j++)
        is_kept &= reduced->integers[j] != (int64_t)i;
      kept[count] = i;
      count += is_kept;
    }
    maps[0] = affine_map_of_dims(arena, sizes->rank, NULL, sizes->rank);
    maps[1] = affine_map_of_dims(arena, sizes->rank, kept, count);
  } else {
    const Attr *given = op_attr(op, "indexing_maps");
    *sizes = (Shape){.rank = op_attr(op, "iterator_types")->count};
    for (size_t i = 0; i < op->operand_count; i++)
      maps[i] = given->count == op->operand_count && given->items[i]->kind == ATTR_AFFINE_MAP
                    ? given->items[i]->map
                    : NULL;
  }
  for (size_t i = 0; i < op->operand_count; i++) {
    const Type *type = op_operand_type(op, i);
    if (!maps[i] || sizes->rank > LIMIT_RANK || maps[i]->dim_count != sizes->rank ||
        maps[i]->result_count != type->rank)
      return false;
    for (size_t j = 0, seen = 0; j < type->rank; j++) {
      size_t loop = (size_t)maps[i]->results[j]->value;
      if (maps[i]->results[j]->kind != AFFINE_DIM || seen >> loop & 1 ||
          (sizes->dims[loop] && sizes->dims[loop] != type->dims[j]))
        return false;
      sizes->dims[loop] = type->dims[j];
      seen |= (size_t)1 << loop;
    }
  }
  return shape_element_count(*sizes) > 0;
}

static void verify_loops(Check *check, const Op *op) {
  if (op_has_unknown_type(op))
    return;
  Arena scratch = {0};
  Shape sizes;
  const AffineMap *maps[3];
  check_that(check, vector_loops(&scratch, op, &sizes, maps),
             "has operands whose shapes do not fit its dimensions");
  const Type *start = op_operand_type(op, op->operand_count - 1), *element = type_scalar(start);
  check_type(check, "result", op_result(op)->type, start);
  for (size_t i = 0; i + 1 < op->operand_count; i++) {
    const Type *own = op_operand_type(op, i)->element;
    check_that(check,
               own == element ||
                   (op_is(op, &VECTOR_CONTRACT) && type_is_number(own) && type_is_number(element)),
               "cannot make %s of %s", element->name, own->name);
  }
  arena_free(&scratch);
}

// attrs lhs ',' rhs ',' acc attrs? ':' type ',' type 'into' type
static void read_contract(Reader *reader, Draft *draft) {
  read_loop_traits(reader, draft, &VECTOR_ITERATOR_TYPE);
  if (read_operands(reader, draft) != 3)
    reader_give_up(reader);
  read_attrs(reader, draft);
  reader_expect(reader, ':');
  draft_type_operand(reader, draft, 0, read_type(reader));
  reader_expect(reader, ',');
  draft_type_operand(reader, draft, 1, read_type(reader));
  reader_expect_word(reader, "into");
  const Type *type = read_type(reader);
  draft_type_operand(reader, draft, 2, type);
  draft_add_result(draft, type);
}

static void print_contract(Printer *printer, const Op *op) {
  print_loop_traits(printer, op);
  print_text(printer, " ");
  print_operands(printer, op, operands_from(op, 0));
  print_attrs(printer, op, " ", "indexing_maps iterator_types");
  text_printf(printer->out, " : %s, %s into %s", op_operand_type(op, 0)->name,
              op_operand_type(op, 1)->name, op_result(op)->type->name);
}

static void verify_contract(Check *check, const Op *op) {
  check_iterator_types(check, &VECTOR_ITERATOR_TYPE);
  verify_loops(check, op);
}

const OpInfo VECTOR_CONTRACT = {
    .name = "vector.contract",
    .summary = "Sums of products, such as a matrix product. Maps say which lanes meet.",
    .example = "%c = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> "
               "(k)>, affine_map<(k) -> ()>], iterator_types = [\"reduction\"]} %a, %b, %x : "
               "vector<8xf32>, vector<8xf32> into f32",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("lhs", &T_VECTOR), ONE("rhs", &T_VECTOR), ONE("acc", &T_LANES)),
    .results = RESULT(&T_LANES),
    .attrs = ATTRS(REQUIRED("indexing_maps", &A_ARRAY), REQUIRED("iterator_types", &A_ARRAY),
                   DEFAULTED("kind", &VECTOR_KIND, "#vector.kind<add>")),
    .read = read_contract,
    .print = print_contract,
    .may_be_foreign = true,
    .verify = verify_contract,
};

const OpInfo VECTOR_MULTI_REDUCTION = {
    .name = "vector.multi_reduction",
    .summary = "Combines the lanes along the listed dimensions with those of the second operand.",
    .example =
        "%sums = vector.multi_reduction <add>, %v, %start [0] : vector<2x8xf32> to vector<8xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(ONE("source", &T_VECTOR), ONE("acc", &T_LANES)),
    .results = RESULT(&T_LANES),
    .attrs = ATTRS(REQUIRED("kind", &VECTOR_KIND), REQUIRED("reduction_dims", &A_I64_ARRAY)),
    .format =
        "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($result)",
    .may_be_foreign = true,
    .verify = verify_loops,
};
