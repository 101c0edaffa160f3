#include "passes/buffers/aliasing.h"

#include "dialects/function_like.h"
#include "dialects/memref.h"

static const char UNKNOWN_MEMORY;

void aliasing_free(Aliasing *self) {
  map_free(&self->identities);
  map_free(&self->roots);
}

// What a call's operand is called inside the callee; NULL if that cannot be seen.
static Value *parameter_of(const SymbolTable *symbols, const Use *use) {
  const Op *callee = symbols ? symbol_table_find(symbols, symbol_referenced(use->user)) : NULL;
  size_t position = (size_t)(use - use->user->operands);
  return op_has_trait(callee, OP_FUNCTION) && op_body(callee) &&
                 position < op_body(callee)->arguments.count &&
                 op_enclosing(use->user, OP_MODULE) == symbols->module
             ? block_argument(op_body(callee), position)
             : NULL;
}

// With no symbols, being given to a call counts as escaping.
bool buffer_may_be_kept(const SymbolTable *symbols, Value *buffer) {
  ValueList names = {0}; // other values that stand for the same memory
  Map seen = {0};
  vec_push(&names, buffer);
  bool found = false;
  while (names.count && !found) {
    const Value *name = vec_pop(&names);
    EACH_USE (use, name) {
      BufferUse how = op_buffer_use(use);
      Value *next = how == USE_VIEWS     ? op_result(use->user)
                    : how == USE_ESCAPES ? parameter_of(symbols, use)
                                         : NULL;
      found |= (how == USE_ESCAPES && !next) || (how == USE_FREES && symbols && name != buffer);
      if (next && !map_get_pointer(&seen, next)) {
        map_put_pointer(&seen, next, next);
        vec_push(&names, next);
      }
    }
  }
  vec_free(&names);
  map_free(&seen);
  return found;
}

static bool stands_alone(const Aliasing *self, Value *root) {
  if (op_is(root->op, &MEMREF_GET_GLOBAL)) {
    const Op *global = symbol_table_find(self->symbols, symbol_referenced(root->op));
    return global && op_attr(global, "constant");
  }
  const Op *owner = root->block ? root->block->region->op : NULL;
  bool is_promised = op_has_trait(owner, OP_FUNCTION) && root->block == op_body(owner) &&
                     function_has_noalias(owner, root->index);
  return (is_promised || op_has_trait(root->op, OP_ALLOCATES)) && !buffer_may_be_kept(NULL, root);
}

const void *buffer_identity(Aliasing *self, Value *memref) {
  Value *root = memref_root_with(&self->roots, memref);
  const void *identity = map_get_pointer(&self->identities, root);
  if (!identity) {
    identity = stands_alone(self, root) ? (const void *)root : &UNKNOWN_MEMORY;
    map_put_pointer(&self->identities, root, identity);
  }
  return identity;
}

// Memory that was not there when its function was called is neither an argument's nor a global's.
static bool is_fresh_beside(const Value *root, const Value *other) {
  bool is_older = op_is(other->op, &MEMREF_GET_GLOBAL) ||
                  (other->block && op_has_trait(other->block->region->op, OP_FUNCTION) &&
                   other->block == other->block->region->first);
  return op_has_trait(root->op, OP_ALLOCATES) && root != other &&
         (is_older || op_has_trait(other->op, OP_ALLOCATES));
}

bool buffers_are_apart(Aliasing *self, Value *a, Value *b) {
  const Value *x = memref_root_with(&self->roots, a), *y = memref_root_with(&self->roots, b);
  if (op_is(x->op, &MEMREF_GET_GLOBAL) && op_is(y->op, &MEMREF_GET_GLOBAL))
    return !str_equal(symbol_referenced(x->op), symbol_referenced(y->op));
  return is_fresh_beside(x, y) || is_fresh_beside(y, x) ||
         buffer_identity(self, a) != buffer_identity(self, b);
}

// Of all views only `memref.view` can move a buffer's start and keep that out of its type.
bool buffers_never_half_overlap(Aliasing *self, const Value *a, const Value *b) {
  if (!self->has_looked_for_views)
    EACH_NESTED_OP (op, self->symbols->module)
      self->has_byte_views |= op_is(op, &MEMREF_VIEW) || op_has_trait(op, OP_FOREIGN);
  self->has_looked_for_views = true;
  return a == b || (!self->has_byte_views && type_is_static(a->type));
}

// Whether the op's record tells all memory that it may write to.
static bool has_known_effects(const Op *op) {
  if (op_has_trait(op, OP_PURE | OP_READS | OP_ALLOCATES | OP_NESTED_EFFECTS | OP_PRINTS |
                           OP_TERMINATOR | OP_FUNCTION | OP_MODULE | OP_GLOBAL))
    return true;
  VEC_EACH (field, &op->info->operands)
    if (field->use != USE_ESCAPES)
      return true;
  return false;
}

void aliasing_add_writes(Aliasing *self, const Op *root, Identities *writes) {
  for (const Op *op = root; op; op = op_walk_next(op, root)) {
    if (!has_known_effects(op))
      vec_push(writes, &UNKNOWN_MEMORY);
    for (size_t i = 0; i < op->operand_count; i++) {
      BufferUse use =
          op_operand_type(op, i)->kind == TYPE_MEMREF ? op_buffer_use(&op->operands[i]) : USE_READS;
      if (use != USE_READS && use != USE_VIEWS) {
        const void *identity = buffer_identity(self, op_operand(op, i));
        vec_push(writes, identity);
      }
    }
  }
}
