// The traits whose checks MLIR has in C++, with its words for them.
#include "ir/verifier.h"
#include "tablegen/loader.h"

// The operands, and then the results.
static const Type *type_at(const Op *op, size_t index) {
  return index < op->operand_count ? op_operand_type(op, index)
                                   : op->results[index - op->operand_count].type;
}

// A dialect's own type may have elements and a shape that we cannot see.
static bool is_transparent(const Type *type) {
  if (type->kind == TYPE_DIALECT)
    return !str_is_one_of(str_from("ShapedType"), type->info->classes);
  return type->kind != TYPE_UNKNOWN &&
         (type->kind != TYPE_OPAQUE || !char_is_one_of(type->name[0], "!v"));
}

static bool has_compatible_shapes(const Type *a, const Type *b) {
  if (!type_is_shaped(a) || !type_is_shaped(b))
    return type_is_shaped(a) == type_is_shaped(b);
  bool compatible = a->is_unranked || b->is_unranked || a->rank == b->rank;
  for (size_t i = 0; compatible && i < MIN(a->rank, b->rank); i++)
    compatible = may_equal(a->dims[i], b->dims[i]);
  return compatible;
}

static bool is_scalable(const Type *type) {
  return type->kind == TYPE_OPAQUE && type->name[0] == 'v';
}

static bool agree_in(Str what, const Type *a, const Type *b) {
  if (str_is(what, "shape") && is_scalable(a) != is_scalable(b) &&
      is_transparent(is_scalable(a) ? b : a))
    return false;
  if (a == b || a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN)
    return true;
  if (!is_transparent(a) || !is_transparent(b))
    return !str_is(what, "type") || (a->name[0] == 'v' && b->name[0] == 'v');
  if (str_is(what, "rank"))
    return !type_is_shaped(a) || !type_is_shaped(b) || a->is_unranked || b->is_unranked ||
           a->rank == b->rank;
  return (str_is(what, "shape") || type_scalar(a) == type_scalar(b)) &&
         (str_is(what, "element type") || has_compatible_shapes(a, b));
}

// The name says what is compared: `SameOperandsShape`, `SameOperandsAndResultElementType`.
static void verify_same(Check *check, const Op *op, const char *name) {
  bool with_results = strstr(name, "Result");
  const char *what = strstr(name, "Element") ? "element type"
                     : strstr(name, "Shape") ? "shape"
                     : strstr(name, "Rank")  ? "rank"
                                             : "type";
  check_that(check, op->operand_count > 0, "expected 1 or more operands, but found 0");
  check_that(check, !with_results || what[0] == 'r' || op->result_count > 0,
             "expected 1 or more results");
  size_t count = op->operand_count + (with_results ? op->result_count : 0), known = 0;
  for (size_t i = 1; !check->failed && i < count; i++) {
    check_that(check, agree_in(str_from(what), type_at(op, known), type_at(op, i)),
               "requires the same %s for all operands%s", what, with_results ? " and results" : "");
    known = type_at(op, known)->is_unranked ? i : known;
  }
}

static bool differ(const Type *a, const Type *b) {
  return a != b && a->kind != TYPE_UNKNOWN && b->kind != TYPE_UNKNOWN;
}

// ODS infers the results of such an op, and then wants exactly what it has inferred. Toy's shapes
// are filled in one op at a time.
static void verify_same_type(Check *check, const Op *op, const char *name) {
  verify_same(check, op, name);
  const OpInfo *info = op->info;
  bool is_inferred = !loaded_op_of(info)->infers_in_code && info->operands.count &&
                     info->operands.items[0].arity == ARITY_ONE;
  VEC_EACH (field, &info->results)
    is_inferred &= field->arity == ARITY_ONE;
  for (size_t i = 0; is_inferred && !check->failed && i < op->result_count; i++) {
    const Type *inferred = op_operand_type(op, 0), *given = op->results[i].type;
    check_that(check,
               !differ(inferred, given) || (op_has_trait(op, OP_REFINABLE) &&
                                            (inferred->is_unranked || given->is_unranked)),
               "inferred type(s) '%s' are incompatible with return type(s) of operation '%s'",
               inferred->name, given->name);
  }
}

static void verify_same_operands(Check *check, const Op *op, const char *name) {
  (void)name;
  for (size_t i = 1; i < op->operand_count; i++)
    check_that(check, !differ(op_operand_type(op, 0), op_operand_type(op, i)),
               "requires all operands to have the same type");
}

static bool are_all_transparent(const Op *op) {
  for (size_t i = 0; i < op->operand_count + op->result_count; i++)
    if (!is_transparent(type_at(op, i)))
      return false;
  return true;
}

static void verify_elementwise(Check *check, const Op *op, const char *name) {
  (void)name;
  const Type *first = NULL;
  size_t shaped[2] = {0};
  bool has_scalable = false, has_other = false;
  for (size_t i = 0; i < op->operand_count + op->result_count; i++) {
    has_scalable |= is_scalable(type_at(op, i));
    has_other |= type_at(op, i)->kind == TYPE_TENSOR || type_at(op, i)->kind == TYPE_VECTOR;
  }
  bool agree = !has_scalable || !has_other;
  for (size_t i = 0; are_all_transparent(op) && i < op->operand_count + op->result_count; i++) {
    const Type *type = type_at(op, i);
    if (type->kind != TYPE_TENSOR && type->kind != TYPE_VECTOR)
      continue;
    first = first ? first : type;
    agree &= type->kind == first->kind && type->is_unranked == first->is_unranked &&
             has_compatible_shapes(first, type);
    shaped[i >= op->operand_count]++;
  }
  check_that(check, shaped[0] || !shaped[1],
             "if a result is non-scalar, then at least one operand must be non-scalar");
  check_that(check, !shaped[0] || (shaped[1] && shaped[1] == op->result_count),
             "if an operand is non-scalar, then all results must be non-scalar");
  check_that(check, agree || op_has_trait(op, OP_REFINABLE),
             "all non-scalar operands/results must have the same shape and base type");
}

// Aligned at the last dimension. Says whether they fit.
static bool broadcast_into(Shape *all, const Type *type) {
  Shape own = type_shape(type);
  if (own.rank > all->rank) {
    Shape longer = own;
    own = *all;
    *all = longer;
  }
  for (size_t i = 0; i < own.rank; i++) {
    int64_t *size = &all->dims[all->rank - own.rank + i], other = own.dims[i];
    if (*size > 1 && other > 1 && *size != other)
      return false;
    *size = *size == 1 || other > 1 ? other : *size;
  }
  return true;
}

static void verify_broadcast(Check *check, const Op *op, const char *name) {
  (void)name;
  Shape shape = {0};
  bool are_ranked = are_all_transparent(op) && op->operand_count;
  for (size_t i = 0; are_all_transparent(op) && i < op->operand_count; i++) {
    are_ranked &= type_is_shaped(op_operand_type(op, i)) && !op_operand_type(op, i)->is_unranked;
    check_that(check, broadcast_into(&shape, op_operand_type(op, i)),
               "operands don't have broadcast-compatible shapes");
  }
  for (size_t i = 0; are_ranked && i < op->result_count; i++) {
    const Type *result = op->results[i].type;
    bool fits = !type_is_shaped(result) || result->is_unranked || result->rank >= shape.rank;
    for (size_t j = 0; fits && result->rank && j < shape.rank; j++) {
      int64_t size = result->dims[result->rank - shape.rank + j];
      fits = may_equal(size, shape.dims[j]);
    }
    check_that(check, fits,
               "result type '%s' not broadcast compatible with broadcasted operands's shapes",
               result->name);
  }
}

// `OperandsAreFloatLike`, `ResultsAreBoolLike`
static void verify_like(Check *check, const Op *op, const char *name) {
  bool of_results = name[0] == 'R', wants_float = strstr(name, "Float"),
       wants_bool = strstr(name, "Bool");
  for (size_t i = 0; i < (of_results ? op->result_count : op->operand_count); i++) {
    const Type *type = type_at(op, (of_results ? op->operand_count : 0) + i);
    const Type *scalar = type->kind == TYPE_MEMREF ? type : type_scalar(type);
    bool fits = wants_float  ? scalar->kind == TYPE_FLOAT
                : wants_bool ? scalar->kind == TYPE_INTEGER && scalar->width == 1
                             : type_is_number(scalar) && scalar->name[0] == 'i';
    check_that(check, fits || !is_transparent(scalar), "requires %s",
               wants_float  ? "a floating point type"
               : wants_bool ? "a bool result type"
                            : "an integer or index type");
  }
}

static void verify_regions(Check *check, const Op *op, const char *name) {
  for (size_t i = 0; i < op->region_count; i++) {
    const Block *entry = op->regions[i]->first;
    if (!entry)
      continue;
    if (strcmp(name, "NoRegionArguments") == 0)
      check_that(check, !entry->arguments.count, "region #%zu should have no arguments", i);
    else
      check_that(check, !entry->next, "expects region #%zu to have 0 or 1 blocks", i);
  }
}

static void verify_isolated(Check *check, const Op *op, const char *name) {
  (void)name;
  for (const Op *inner = op_walk_next(op, op); inner && !check->failed;
       inner = op_walk_next(inner, op)) {
    for (size_t i = 0; i < inner->operand_count; i++) {
      const Value *value = op_operand(inner, i);
      // A name that is not defined has its own error, and an opaque op's operands are a guess.
      if (!value_block(value) || value_is_defined_inside(value, op) ||
          op_has_trait(inner, OP_OPAQUE))
        continue;
      check_that(check, false, "is isolated, but '%s' is using value defined outside the region",
                 inner->info->name);
      if (check->reported)
        check->reported->range = inner->range;
    }
  }
}

static void verify_symbol_table(Check *check, const Op *op, const char *name) {
  (void)name;
  if (!check_that(check, op->region_count == 1 && op_body(op) && !op_body(op)->next,
                  "Operations with a 'SymbolTable' must have exactly one block"))
    return;
  Map seen = {0};
  EACH_OP (inner, op_body(op)) {
    Str symbol = op_has_trait(inner, OP_OPAQUE) ? (Str){0} : symbol_name(inner);
    if (symbol.length && !check->failed &&
        !check_that(check, !map_get(&seen, symbol), "has a redefinition of symbol named '%.*s'",
                    STR_ARG(symbol)) &&
        check->reported)
      check->reported->range = inner->range;
    if (symbol.length)
      map_put(&seen, symbol, inner);
  }
  map_free(&seen);
}

static void verify_symbol(Check *check, const Op *op, const char *name) {
  (void)name;
  const Op *parent = op_parent(op);
  check_that(check,
             !op_attr(op, "sym_name") || !parent ||
                 op_has_trait(parent, OP_MODULE | OP_SYMBOL_SCOPE | OP_OPAQUE),
             "symbol's parent must have the SymbolTable trait");
}

static const NativeTrait TRAITS[] = {
    {"SameOperandsAndResultType", 0, verify_same_type},
    {"SameOperandsAndResultShape", 0, verify_same},
    {"SameOperandsAndResultRank", 0, verify_same},
    {"SameOperandsAndResultElementType", 0, verify_same},
    {"SameOperandsShape", 0, verify_same},
    {"SameOperandsElementType", 0, verify_same},
    {"SameTypeOperands", 0, verify_same_operands},
    {"Elementwise", 0, verify_elementwise},
    {"ResultsBroadcastableShape", 0, verify_broadcast},
    {"OperandsAreFloatLike", 0, verify_like},
    {"OperandsAreSignlessIntegerLike", 0, verify_like},
    {"ResultsAreFloatLike", 0, verify_like},
    {"ResultsAreSignlessIntegerLike", 0, verify_like},
    {"ResultsAreBoolLike", 0, verify_like},
    {"SingleBlock", OP_SINGLE_BLOCK, verify_regions},
    {"NoRegionArguments", 0, verify_regions},
    {"IsIsolatedFromAbove", 0, verify_isolated},
    {"SymbolTable", OP_SYMBOL_SCOPE, verify_symbol_table},
    {"SymbolOpInterface", 0, verify_symbol},
    {"IsTerminator", OP_TERMINATOR, NULL},
    {"NoTerminator", OP_NO_TERMINATOR, NULL},
    {"HasOnlyGraphRegion", OP_GRAPH, NULL},
    {"AttrSizedOperandSegments", OP_SEGMENTED, NULL},
    {"AttrSizedResultSegments", OP_SEGMENTED_RESULTS, NULL},
};

// They say something of an op, but ask nothing of its text.
#define WITHOUT_CHECKS                                                                         \
  "AlwaysSpeculatableImplTrait RecursivelySpeculatableImplTrait HasRecursiveMemoryEffects "    \
  "IsCommutative IsIdempotent IsInvolution Scalarizable Vectorizable Tensorizable ReturnLike " \
  "ConstantLike AutomaticAllocationScope AffineScope MemRefsNormalizable InferTypeOpAdaptor "  \
  "InferShapedTypeOpAdaptor SameVariadicOperandSize SameVariadicResultSize"

const NativeTrait *native_trait_find(Str name) {
  static const NativeTrait NOTHING = {.name = ""};
  for (size_t i = 0; i < COUNT_OF(TRAITS); i++)
    if (str_is(name, TRAITS[i].name))
      return &TRAITS[i];
  return str_is_one_of(name, WITHOUT_CHECKS) ? &NOTHING : NULL;
}
