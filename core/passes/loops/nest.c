#include "passes/loops/nest.h"

#include "dialects/affine.h"
#include "dialects/loop_like.h"
#include "passes/loops/work.h"

bool nest_match(Op *op, Nest *nest) {
  *nest = (Nest){0};
  while (nest->depth < LIMIT_RANK && affine_is_simple_loop(op, &nest->trips[nest->depth]) &&
         nest->trips[nest->depth] > 0) {
    nest->loops[nest->depth++] = op;
    nest->body = op_body(op);
    op = nest->body->first->next == nest->body->last ? nest->body->first : NULL;
  }
  if (!nest->depth)
    return false;
  EACH_OP (inner, nest->body) {
    if (inner != nest->body->last && !affine_is_access(inner) &&
        (!op_is_pure(inner) || inner->region_count || op_has_trait(inner, OP_VIEW)))
      return false;
    nest->size++;
  }
  return true;
}

int64_t nest_iterations(const Nest *self) {
  int64_t count = 1;
  for (size_t i = 0; i < self->depth; i++)
    count = work_multiply(count, self->trips[i]);
  return count;
}

size_t nest_loop_of(const Nest *self, const Op *access, size_t dimension) {
  size_t loop = 0;
  while (loop < self->depth && loop_counter(self->loops[loop]) != affine_index(access, dimension))
    loop++;
  return loop;
}

bool nest_covers(const Nest *self, const Op *access) {
  size_t rank = affine_memref(access)->type->rank, seen = 0;
  for (size_t i = 0; i < rank; i++)
    seen |= (size_t)1 << nest_loop_of(self, access, i);
  return rank == self->depth && seen + 1 == (size_t)1 << rank;
}

static bool accesses_are_aligned(Aliasing *aliasing, const Nest *a, const Op *x, const Nest *b,
                                 const Op *y) {
  const Type *type = affine_memref(x)->type;
  bool aligned = type == affine_memref(y)->type && !type->strides && !type->extra &&
                 buffers_never_half_overlap(aliasing, affine_memref(x), affine_memref(y)) &&
                 nest_covers(a, x) && nest_covers(b, y);
  for (size_t i = 0; aligned && i < type->rank; i++)
    aligned = nest_loop_of(a, x, i) == nest_loop_of(b, y, i);
  return aligned;
}

static bool stores_are_aligned(Aliasing *aliasing, const Nest *a, const Nest *b) {
  EACH_OP (store, a->body) {
    if (!op_is(store, &AFFINE_STORE))
      continue;
    const void *written = buffer_identity(aliasing, affine_memref(store));
    EACH_OP (other, b->body)
      if (affine_is_access(other) && buffer_identity(aliasing, affine_memref(other)) == written &&
          !accesses_are_aligned(aliasing, a, store, b, other))
        return false;
  }
  return true;
}

bool nests_are_aligned(Aliasing *aliasing, const Nest *a, const Nest *b) {
  return stores_are_aligned(aliasing, a, b) && stores_are_aligned(aliasing, b, a);
}
