// The IR: operations, values, blocks and regions, shaped like MLIR's. All of it lives in an arena.
#pragma once

#include "ir/op_info.h"

typedef struct Block Block;
typedef struct Region Region;

// One operand, linked into the list of its value's uses.
typedef struct Use {
  Value *value;
  Op *user;
  struct Use *next, **link;
} Use;

struct Value {
  const Type *type;
  Use *uses;
  Op *op;       // for a result
  Block *block; // for a block's argument
  uint32_t index;
  uint32_t id; // dense within a function, after function_number_values
};

typedef struct {
  Value *const *items;
  size_t count;
} Values;

typedef Vec(Value *) ValueList;
typedef Vec(const Type *) TypeList;
typedef Vec(Op *) OpList;

#define VALUES(...) \
  ((Values){(Value *[]){__VA_ARGS__}, sizeof((Value *[]){__VA_ARGS__}) / sizeof(Value *)})
#define NO_VALUES ((Values){0})
#define VALUES_OF(list) ((Values){(list).items, (list).count})
#define TYPES_OF(list) ((Types){(list).items, (list).count})

struct Op {
  const OpInfo *info;
  Block *block; // NULL while it is in none, and once it is erased
  Op *previous, *next;
  Use *operands;
  Value *results;
  Region **regions;
  Block **successors;
  NamedAttrs attrs;
  const char *location; // the `loc(...)` that it was read with
  Range range;          // the source that it came from
  uint32_t operand_count, result_count, region_count, successor_count;
  uint32_t order; // its position in its block, after block_number_ops
  bool is_queued; // on the rewrite driver's worklist
  bool is_sound;  // verify_changes found nothing to say of it, or of anything inside it
};

struct Block {
  Region *region;
  Block *next;
  Op *first, *last;
  Vec(Value *) arguments;
  Range header;   // as it was read; empty, after the `{`, for a block that has no label
  uint32_t order; // within its region, for whoever numbers them
};

struct Region {
  Op *op;
  Block *first, *last;
  Range range; // as it was read, with its braces
};

typedef struct {
  Values operands;
  Types results;
  NamedAttrs attrs;
  Block *const *successors; // as many as the record says
} OpParts;

// The loops tolerate erasing or moving the current op, but not its neighbour.
#define EACH_OP(op, block) \
  for (Op *op = (block)->first, *op##_next; op && (op##_next = op->next, true); op = op##_next)
#define EACH_OP_REVERSED(op, block) \
  for (Op *op = (block)->last, *op##_next; op && (op##_next = op->previous, true); op = op##_next)
#define EACH_BLOCK(block, region) for (Block *block = (region)->first; block; block = block->next)
#define EACH_USE(use, value) for (Use *use = (value)->uses; use; use = use->next)
// Everything inside `root`, parents first. The IR must keep its structure meanwhile.
#define EACH_NESTED_OP(op, root) \
  for (Op *op = op_walk_next(root, root); op; op = op_walk_next(op, root))

Op *op_walk_next(const Op *self, const Op *root);
// The ops inside `root` of one kind (any for NULL), parents first. The caller frees the list.
OpList op_collect(const Op *root, const OpInfo *info);

// Ops that follow each other mostly lie in that order in their arena. In a module that is larger
// than the caches, a walk would otherwise wait for each one.
static inline void op_prefetch_after(const Op *self) {
  enum { AHEAD = 3072, LINE = 64, LINES = 6 };
  for (uintptr_t line = 0; line < LINES; line++)
    __builtin_prefetch(
        (const void *)((uintptr_t)self + AHEAD + line * LINE)); // NOLINT(performance-no-int-to-ptr)
}

static inline bool op_is(const Op *self, const OpInfo *info) {
  return self && self->info == info;
}

static inline bool op_has_trait(const Op *self, unsigned traits) {
  return self && (self->info->traits & traits);
}

static inline Value *op_operand(const Op *self, size_t index) {
  return self->operands[index].value;
}

static inline const Type *op_operand_type(const Op *self, size_t index) {
  return op_operand(self, index)->type;
}

static inline Value *op_result(const Op *self) {
  return &self->results[0];
}

// The first block of the first region, or NULL.
static inline Block *op_body(const Op *self) {
  return self->regions[0]->first;
}

static inline Value *block_argument(const Block *self, size_t index) {
  return self->arguments.items[index];
}

Op *op_parent(const Op *self);
Op *op_enclosing(const Op *self, unsigned traits);
// The op itself or its ancestor that lies directly in the block, or NULL.
Op *op_ancestor_in(const Op *self, const Block *block);
bool op_is_inside(const Op *self, const Op *ancestor);
bool op_in_dialect(const Op *self, const char *dialect);
bool op_is_unused(const Op *self);
bool op_has_unknown_type(const Op *self);
bool op_is_pure(const Op *self);
// Whether nothing would change if it were erased.
bool op_is_dead(const Op *self);

// These copy into the arena.
Values op_operands(Arena *arena, const Op *self, size_t first, size_t count);
Values op_operands_from(Arena *arena, const Op *self, size_t first);
Values op_results(Arena *arena, const Op *self);
Types values_types(Arena *arena, Values values);
Values values_join(Arena *arena, Values a, Values b);

const Attr *op_attr(const Op *self, const char *name);
int64_t op_integer_attr(const Op *self, const char *name, int64_t fallback);

// A run of operands or results.
typedef struct {
  size_t first, count;
} Segment;

// The attribute that divides an op's operands into groups.
#define SEGMENT_SIZES "operandSegmentSizes"
#define RESULT_SEGMENT_SIZES "resultSegmentSizes"
// The operands, or results, of the field at a position in the record. The op must be valid.
Segment op_segment(const Op *self, size_t field);
Segment op_result_field(const Op *self, size_t field);
Segment op_successor_operands(const Op *self, size_t successor);
// What the op does with the buffer that is this operand.
BufferUse op_buffer_use(const Use *use);

void block_number_ops(Block *self);

Block *value_block(const Value *self);
bool value_has_one_use(const Value *self);
bool value_is_defined_inside(const Value *self, const Op *op);
// Whether all its users would accept it with a better known shape.
bool value_is_refinable(const Value *self);
// The `value` attribute of the constant op that defines it, or NULL.
const Attr *value_constant(const Value *self);
bool value_is_integer(const Value *self, int64_t *integer);
