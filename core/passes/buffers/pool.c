#include "passes/buffers/pool.h"

#include "dialects/arith.h"
#include "dialects/memref.h"

#include "passes/buffers/aliasing.h"

enum { ALIGNMENT = 64 };

OpList alloc_users(const Op *alloc) {
  OpList users = {0};
  for (size_t next = 0; alloc;) {
    EACH_USE (use, op_result(alloc))
      if (op_buffer_use(use) != USE_FREES)
        vec_push(&users, use->user);
    for (alloc = NULL; !alloc && next < users.count; next++)
      alloc = op_has_trait(users.items[next], OP_VIEW) ? users.items[next] : NULL;
  }
  return users;
}

bool alloc_is_poolable(const SymbolTable *symbols, const Op *op, const Block *exit) {
  const Type *type = op_is(op, &MEMREF_ALLOC) ? op_result(op)->type : NULL;
  if (!type || !type_is_static(type) || type->strides || type->extra ||
      !type_is_number(type->element) || type_element_count(type) > LIMIT_ELEMENTS * ALIGNMENT ||
      op_integer_attr(op, "alignment", 1) > ALIGNMENT)
    return false;
  const Block *freed_in = NULL;
  size_t frees = 0;
  EACH_USE (use, op_result(op)) {
    if (op_buffer_use(use) == USE_FREES) {
      freed_in = use->user->block;
      frees++;
    }
  }
  OpList users = alloc_users(op);
  bool is_poolable = frees == 1 && (freed_in == op->block || freed_in == exit);
  VEC_EACH (user, &users)
    is_poolable = is_poolable && (freed_in != op->block || op_ancestor_in(*user, op->block));
  vec_free(&users);
  return is_poolable && !buffer_may_be_kept(symbols, op_result(op));
}

int64_t alloc_pooled_size(const Op *alloc) {
  return (MAX(type_byte_size(op_result(alloc)->type), 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

Value *build_pool(Builder *builder, const OpInfo *info, int64_t size) {
  Context *context = builder->context;
  Value *pool = build_alloc(
      builder, info, type_shaped(context, TYPE_MEMREF, SHAPE(size), type_integer(context, 8)));
  rewrite_set_attr(builder, pool->op, "alignment", build_i64_attr(builder, ALIGNMENT));
  return pool;
}

Value *build_pool_view(Builder *builder, const Op *alloc, Value *pool, int64_t offset) {
  builder->range = alloc->range;
  return build_value(builder, &MEMREF_VIEW, op_result(alloc)->type,
                     VALUES(pool, build_index(builder, offset)));
}

void alloc_replace(Builder *builder, Op *alloc, Value *view) {
  const Use *use = op_result(alloc)->uses;
  while (op_buffer_use(use) != USE_FREES)
    use = use->next;
  rewrite_erase(builder, use->user);
  rewrite_replace(builder, alloc, VALUES(view));
}
