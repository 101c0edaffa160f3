#include "passes/matmul/matmul.h"

#include "dialects/arith.h"
#include "dialects/linalg.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "ir/greedy.h"

static bool is_plain_matrix(const Type *type, const Type *element) {
  return type->kind == TYPE_MEMREF && type->rank == 2 && !type->extra && type->element == element &&
         type_layout(type).strides[1] == 1;
}

static bool rows_overlap(const Type *matrix) {
  int64_t stride = type_layout(matrix).strides[0];
  return stride != DYNAMIC && matrix->dims[0] > 1 && llabs(stride) < matrix->dims[1];
}

static bool has_indices(const AffineMap *map, int64_t first, int64_t second) {
  return map->results[0]->kind == AFFINE_DIM && map->results[0]->value == first &&
         map->results[1]->kind == AFFINE_DIM && map->results[1]->value == second;
}

static bool has_usual_maps(const Op *op) {
  enum { M, N, K };
  const Attr *maps = op_attr(op, "indexing_maps");
  return !maps ||
         ((has_indices(maps->items[0]->map, M, K) || has_indices(maps->items[0]->map, K, M)) &&
          (has_indices(maps->items[1]->map, K, N) || has_indices(maps->items[1]->map, N, K)) &&
          has_indices(maps->items[2]->map, M, N));
}

static bool fills_with_zeros(const Op *op, const Value *buffer) {
  const Attr *value = op_is(op, &LINALG_FILL) ? value_constant(op_operand(op, 0)) : NULL;
  return value && op_operand(op, 1) == buffer && value->number.integer == 0; // not minus zero
}

static void match_fill(Product *product) {
  Op *before = product->op->previous;
  if (fills_with_zeros(before, product->c)) {
    product->fill = before;
  } else if (op_is(before, &SCF_IF) && !before->regions[1]->first &&
             op_body(before)->first->next == op_body(before)->last &&
             fills_with_zeros(op_body(before)->first, product->c)) {
    product->fill = before;
    product->fills_if = op_operand(before, 0);
  }
}

static void match_epilogue(Arena *arena, Product *product) {
  Op *next = product->op->next;
  if (!op_attr(next, KERNEL_EPILOGUE) || !kernel_match(arena, next, &product->epilogue) ||
      kernel_output(&product->epilogue)->value != product->c || product->epilogue.sizes.rank != 2)
    product->epilogue.op = NULL;
}

bool product_match(Op *op, Product *product) {
  if (!op_is(op, &LINALG_MATMUL))
    return false;
  *product = (Product){op, op_operand(op, 0), op_operand(op, 1), .c = op_operand(op, 2)};
  const Type *c = product->c->type;
  if (!type_is_static(c) || !str_is_one_of(str_from(c->element->name), "f32 f64") ||
      !is_plain_matrix(c, c->element) || !is_plain_matrix(product->a->type, c->element) ||
      !is_plain_matrix(product->b->type, c->element) || !has_usual_maps(op) || rows_overlap(c) ||
      product->c == product->a || product->c == product->b)
    return false;
  product->transposes_a = linalg_matmul_transposes(op, 0);
  product->transposes_b = linalg_matmul_transposes(op, 1);
  product->m = c->dims[0];
  product->n = c->dims[1];
  product->k = product->a->type->dims[!product->transposes_a];
  match_fill(product);
  return MIN(product->m, product->n) > 0 && MAX(product->m, product->n) <= LIMIT_ELEMENTS &&
         (product->k == DYNAMIC ? blocking_is_recorded(op)
                                : product->k > 0 && product->k <= LIMIT_ELEMENTS);
}

Stretch stretch_new(Builder *builder, Value *start, int64_t size) {
  return (Stretch){start ? start : build_index(builder, 0), build_index(builder, size)};
}

static bool is_whole(Stretch stretch, int64_t size) {
  int64_t start, length;
  return value_is_integer(stretch.start, &start) && start == 0 &&
         value_is_integer(stretch.size, &length) && length == size;
}

Value *build_matrix_part(Builder *builder, Value *matrix, bool is_transposed, Stretch rows,
                         Stretch columns) {
  Stretch outer = is_transposed ? columns : rows, inner = is_transposed ? rows : columns;
  if (is_whole(outer, matrix->type->dims[0]) && is_whole(inner, matrix->type->dims[1]))
    return matrix;
  return build_subview(builder, matrix, VALUES(outer.start, inner.start),
                       VALUES(outer.size, inner.size));
}

void product_cut_result(Builder *builder, Product *product, Stretch rows, Stretch columns) {
  const Kernel whole = product->epilogue;
  const Value *c = product->c;
  product->c = build_matrix_part(builder, product->c, false, rows, columns);
  if (!whole.op)
    return;
  Kernel part =
      kernel_slice(builder, &whole, 0, rows.start, value_constant(rows.size)->number.integer);
  part =
      kernel_slice(builder, &part, 1, columns.start, value_constant(columns.size)->number.integer);
  part.operands.items = ARENA_COPY(builder->arena, part.operands.items, part.operands.count);
  for (size_t i = 0; i < part.operands.count; i++)
    if (whole.operands.items[i].value == c)
      part.operands.items[i].value = product->c;
  product->epilogue = part;
}

void build_epilogue(Builder *builder, const Product *piece) {
  if (!piece->epilogue.op)
    return;
  Builder own = *builder;
  own.range = piece->epilogue.op->range;
  rewrite_set_attr(&own, build_kernel_copy(&own, &piece->epilogue), KERNEL_EPILOGUE, attr_unit());
}

Op *build_product(Builder *builder, const Product *piece) {
  if (piece->fill) {
    Value *zero = build_zero(builder, piece->c->type->element);
    Builder inside = piece->fills_if ? build_if(builder, piece->fills_if) : *builder;
    build_linalg(&inside, &LINALG_FILL, VALUES(zero), piece->c);
  }
  Op *op = build_linalg_matmul(builder, piece->a, piece->transposes_a, piece->b,
                               piece->transposes_b, piece->c);
  build_epilogue(builder, piece);
  return op;
}

void product_erase(Builder *builder, const Product *product) {
  if (product->fill)
    rewrite_erase(builder, product->fill);
  if (product->epilogue.op)
    rewrite_erase(builder, product->epilogue.op);
  rewrite_erase(builder, product->op);
}

Op *build_sums_loop(Builder *builder, Value *end, int64_t step, const Type *vector, int64_t count) {
  ValueList zeros = {0};
  Value *zero = build_zero(builder, vector), *start = build_index(builder, 0);
  for (int64_t i = 0; i < count; i++)
    arena_push(builder->arena, &zeros, zero);
  return build_for(builder, start, end, build_index(builder, step), VALUES_OF(zeros));
}

size_t build_endings(Builder *builder, const Product *tile, Ending endings[2]) {
  if (!tile->fills_if) {
    endings[0] = (Ending){*builder, !tile->fill};
    return 1;
  }
  endings[0] = (Ending){build_if(builder, tile->fills_if), false};
  endings[1] = (Ending){build_else(&endings[0].builder), true};
  return 2;
}

bool rewrite_products(PassRun *run, void (*rewrite)(PassRun *run, const Product *product)) {
  OpList ops = op_collect(run->module->root, &LINALG_MATMUL);
  Product product;
  Builder builder = builder_new(run->module);
  SymbolTable symbols = symbol_table_new(run->module->root);
  Aliasing aliasing = {.symbols = &symbols};
  VEC_EACH (op, &ops) {
    rewrite_under(&builder, run->pass->name, *op);
    if (!product_match(*op, &product)) {
      rewrite_refuse(&builder, *op,
                     "not tuned: that takes three buffers of f32 or f64, with static shapes and "
                     "contiguous rows");
      continue;
    }
    if (!product_make_apart(&builder, &aliasing, &product)) {
      rewrite_refuse(&builder, *op, "not tuned: the result may overlap a factor");
      continue;
    }
    rewrite_under(&builder, run->pass->name, *op);
    match_epilogue(builder.arena, &product);
    rewrite(run, &product);
  }
  aliasing_free(&aliasing);
  symbol_table_free(&symbols);
  if (ops.count) // gathers the many constants, which makes the result easier to read
    rewrite_greedily(run->module, false);
  vec_free(&ops);
  return true;
}

bool op_fills_next_product(const Op *op) {
  Product product;
  return product_match(op->next, &product) && product.fill == op;
}
