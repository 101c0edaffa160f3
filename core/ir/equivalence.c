#include "ir/equivalence.h"

#include "ir/builder.h"

static bool is_ignored(const NamedAttr *attr, const char *ignored) {
  return ignored && strcmp(attr->name, ignored) == 0;
}

static bool same_header(const Op *a, const Op *b, const char *ignored) {
  if (a->info != b->info || a->operand_count != b->operand_count ||
      a->result_count != b->result_count || a->region_count != b->region_count ||
      a->attrs.count != b->attrs.count || a->successor_count || b->successor_count)
    return false;
  for (size_t i = 0; i < a->result_count; i++)
    if (a->results[i].type != b->results[i].type)
      return false;
  VEC_EACH (attr, &a->attrs)
    if (!is_ignored(attr, ignored) && !attr_equal(attr->value, op_attr(b, attr->name)))
      return false;
  return true;
}

static bool same_op(const Op *a, const Op *b, const char *ignored, Map *pairs);

// Regions of several blocks are never found equal.
static bool same_region(const Region *left, const Region *right, Map *pairs) {
  const Block *a = left->first, *b = right->first;
  if (!a || !b)
    return a == b;
  if (a->next || b->next || a->arguments.count != b->arguments.count)
    return false;
  for (size_t i = 0; i < a->arguments.count; i++) {
    if (block_argument(a, i)->type != block_argument(b, i)->type)
      return false;
    map_put_pointer(pairs, block_argument(a, i), block_argument(b, i));
  }
  const Op *x = a->first, *y = b->first;
  for (; x && y; x = x->next, y = y->next) {
    if (!same_op(x, y, NULL, pairs))
      return false;
    for (size_t i = 0; i < x->result_count; i++)
      map_put_pointer(pairs, &x->results[i], &y->results[i]);
  }
  return x == y;
}

static bool same_op(const Op *a, const Op *b, const char *ignored, Map *pairs) {
  bool same = same_header(a, b, ignored);
  for (size_t i = 0; same && i < a->operand_count; i++)
    same = mapping_value(pairs, op_operand(a, i)) == op_operand(b, i);
  for (size_t i = 0; same && i < a->region_count; i++)
    same = same_region(a->regions[i], b->regions[i], pairs);
  return same;
}

// Same record, attributes, result types, operands and, but for the names of values, regions.
// `ignored` names an attribute of the two ops themselves that may differ, or is NULL.
static bool op_is_equivalent(const Op *a, const Op *b, const char *ignored) {
  Map pairs = {0};
  bool same = same_op(a, b, ignored, &pairs);
  map_free(&pairs);
  return same;
}

static uint64_t hash_op(const Op *root, const char *ignored) {
  uint64_t hash = 0;
  for (const Op *op = root; op; op = op_walk_next(op, root)) {
    hash = hash_combine(hash, (uintptr_t)op->info);
    for (size_t i = 0; i < op->result_count; i++)
      hash = hash_combine(hash, (uintptr_t)op->results[i].type);
    for (size_t i = 0; i < op->operand_count; i++) {
      const Value *value = op_operand(op, i);
      hash = hash_combine(hash, op == root ? (uintptr_t)value : value->index);
    }
    VEC_EACH (attr, &op->attrs)
      if (!is_ignored(attr, ignored))
        hash += attr_hash(attr->value); // a sum, since their order does not matter
  }
  return hash;
}

typedef struct Entry {
  Op *op;
  struct Entry *next;
} Entry;

void op_set_free(OpSet *self) {
  map_free(&self->buckets);
  arena_free(&self->arena);
}

Op *op_set_intern(OpSet *self, Op *op) {
  uint64_t hash = hash_op(op, self->ignored);
  Entry added = {op, map_get_id(&self->buckets, hash)};
  for (const Entry *entry = added.next; entry; entry = entry->next)
    if (entry->op->block && op_is_equivalent(entry->op, op, self->ignored))
      return entry->op;
  map_put_id(&self->buckets, hash, ARENA_COPY(&self->arena, &added, 1));
  return op;
}

void op_set_remove(OpSet *self, const Op *op) {
  uint64_t hash = hash_op(op, self->ignored);
  const Entry *entry = map_get_id(&self->buckets, hash);
  map_put_id(&self->buckets, hash, entry->next);
}
