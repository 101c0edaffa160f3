// Two accesses to one element, of which one is a store, must keep their order. Their distance says,
// for each loop of a band, by how much its counter differs between the two.
#include "dialects/affine.h"
#include "dialects/loop_like.h"
#include "dialects/memref.h"
#include "passes/loops/band.h"
#include "passes/loops/linear.h"

#define ANY_DISTANCE INT64_MAX

enum { MOST_PAIRS = 1 << 18 };

typedef struct {
  int64_t along[LIMIT_RANK];
} Distance;

static bool is_store(const Op *op) {
  return op_is(op, &AFFINE_STORE) || op_is(op, &MEMREF_STORE);
}

static bool is_access(const Op *op) {
  return is_store(op) || op_is(op, &AFFINE_LOAD) || op_is(op, &MEMREF_LOAD);
}

static Value *buffer_of(const Op *access) {
  return op_operand(access, is_store(access));
}

static Linear subscript(const Op *access, size_t dimension) {
  Linear self = {0};
  size_t first = is_store(access) + 1;
  if (affine_is_access(access))
    linear_add_result(&self, 1, op_attr(access, "map")->map, dimension, access, first);
  else
    linear_add_value(&self, 1, op_operand(access, first + dimension));
  return self;
}

// Whether each term of `a` is in `b` too, and changes only with the band's own counters.
static bool has_terms_of(const Band *band, const Linear *a, const Linear *b) {
  for (size_t i = 0; i < a->count; i++) {
    const Value *value = a->terms[i].value;
    bool is_steady = !value_is_defined_inside(value, band->loops[0]);
    for (size_t loop = 0; loop < band->depth; loop++)
      is_steady |= value == loop_counter(band->loops[loop]);
    if (!is_steady || linear_factor(b, value) != a->terms[i].factor)
      return false;
  }
  return !a->is_unknown;
}

// Narrows the distance by what one index tells. False if the two can never be equal.
static bool narrow(Distance *self, const Band *band, Linear a, Linear b) {
  if (!has_terms_of(band, &a, &b) || !has_terms_of(band, &b, &a))
    return true;
  size_t counters = 0, loop = 0;
  for (size_t i = 0; i < band->depth; i++) {
    if (linear_factor(&a, loop_counter(band->loops[i]))) {
      counters++;
      loop = i;
    }
  }
  int64_t gap = a.constant - b.constant;
  if (counters != 1)
    return counters || !gap;
  int64_t factor = linear_factor(&a, loop_counter(band->loops[loop]));
  if (gap % factor || (self->along[loop] != ANY_DISTANCE && self->along[loop] != gap / factor))
    return false;
  self->along[loop] = gap / factor;
  return true;
}

static bool have_same_elements(Aliasing *aliasing, const Band *band, Value *a, Value *b) {
  const Type *type = a->type;
  return type == b->type && !type->strides && !type->extra &&
         !value_is_defined_inside(a, band->loops[0]) &&
         !value_is_defined_inside(b, band->loops[0]) &&
         (a == b || buffers_never_half_overlap(aliasing, a, b));
}

// False if the two never meet.
static bool find_distance(Distance *self, const Band *band, Aliasing *aliasing, const Op *a,
                          const Op *b) {
  if (buffers_are_apart(aliasing, buffer_of(a), buffer_of(b)))
    return false;
  for (size_t i = 0; i < band->depth; i++)
    self->along[i] = ANY_DISTANCE;
  if (have_same_elements(aliasing, band, buffer_of(a), buffer_of(b)))
    for (size_t i = 0; i < buffer_of(a)->type->rank; i++)
      if (!narrow(self, band, subscript(a, i), subscript(b, i)))
        return false;
  return true;
}

static bool may_have_sign(int64_t distance, int sign) {
  return distance == ANY_DISTANCE || COMPARE(distance, 0) == sign;
}

// Whether loop `first` can decide the order of the two now, and `second` the other way afterwards.
static bool can_reverse(const Distance *self, size_t depth, size_t first, size_t second,
                        const int64_t *positions) {
  for (size_t i = 0; positions && i < depth; i++)
    if ((i < first || positions[i] < positions[second]) &&
        (i == first || !may_have_sign(self->along[i], 0)))
      return false;
  return (may_have_sign(self->along[first], 1) && may_have_sign(self->along[second], -1)) ||
         (may_have_sign(self->along[first], -1) && may_have_sign(self->along[second], 1));
}

static bool is_reversed(const Distance *self, size_t depth, const int64_t *positions) {
  for (size_t first = 0; first < depth; first++)
    for (size_t second = first + 1; second < depth; second++)
      if (can_reverse(self, depth, first, second, positions))
        return true;
  return false;
}

static const char *describe(Builder *builder, const Op *store, const Op *other,
                            const Distance *distance, size_t depth) {
  Text text = {0};
  if (other == store)
    text_add(&text, "a store can meet itself");
  else
    text_printf(&text, "a store and %s can meet", is_store(other) ? "another" : "a load");
  text_add(&text, " at the distance (");
  int64_t sign = 0; // that makes it point forwards
  for (size_t i = 0; i < depth; i++) {
    text_add_comma(&text, i);
    sign = sign || distance->along[i] == ANY_DISTANCE ? sign : COMPARE(distance->along[i], 0);
    if (distance->along[i] == ANY_DISTANCE)
      text_add(&text, "any");
    else
      text_add_integer(&text, sign * distance->along[i]);
  }
  text_add(&text, "), and their order would be reversed");
  if (rewrite_is_explained(builder))
    text_printf(&text, " (lines %zu and %zu)", rewrite_line_of(builder, store),
                rewrite_line_of(builder, other));
  return text_finish(&text, builder->arena);
}

static bool is_made_inside(const Band *band, const Value *buffer) {
  return op_has_trait(buffer->op, OP_ALLOCATES) && op_is_inside(buffer->op, band->loops[0]);
}

// Returns an op whose effects cannot be told, or NULL.
static const Op *gather_accesses(const Band *band, OpList *accesses) {
  EACH_NESTED_OP (op, band->loops[0]) {
    if (is_access(op) && !is_made_inside(band, buffer_of(op)))
      vec_push(accesses, op);
    bool is_known = is_access(op) ||
                    op_has_trait(op, OP_PURE | OP_TERMINATOR | OP_NESTED_EFFECTS | OP_ALLOCATES) ||
                    (op_is(op, &MEMREF_DEALLOC) && is_made_inside(band, op_operand(op, 0)));
    if (!is_known)
      return op;
  }
  return NULL;
}

static const char *find_reversal(const Band *band, Builder *builder, Aliasing *aliasing,
                                 const OpList *accesses, const int64_t *positions) {
  size_t pairs = 0;
  VEC_EACH (store, accesses) {
    for (size_t i = 0; is_store(*store) && i < accesses->count; i++) {
      Distance distance;
      if (++pairs > MOST_PAIRS)
        return "it has too many loads and stores to compare them all";
      if (find_distance(&distance, band, aliasing, *store, accesses->items[i]) &&
          is_reversed(&distance, band->depth, positions))
        return describe(builder, *store, accesses->items[i], &distance, band->depth);
    }
  }
  return NULL;
}

const char *band_find_obstacle(const Band *self, Builder *builder, Aliasing *aliasing,
                               const int64_t *positions) {
  if (self->depth < 2)
    return NULL;
  OpList accesses = {0};
  const Op *unknown = gather_accesses(self, &accesses);
  const char *obstacle =
      unknown ? arena_printf(builder->arena, "the order in which its '%s' runs may matter",
                             unknown->info->name)
              : find_reversal(self, builder, aliasing, &accesses, positions);
  vec_free(&accesses);
  return obstacle;
}
