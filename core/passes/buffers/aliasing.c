#include "passes/buffers/aliasing.h"

#include "dialects/function_like.h"
#include "dialects/memref.h"

static const char UNKNOWN_MEMORY;

void aliasing_free(Aliasing *self) {
  map_free(&self->identities);
}

static bool escapes(Value *buffer) {
  ValueList views = {0};
  vec_push(&views, buffer);
  bool found = false;
  while (views.count && !found) {
    const Value *view = vec_pop(&views);
    EACH_USE (use, view) {
      found |= op_buffer_use(use) == USE_ESCAPES;
      if (op_buffer_use(use) == USE_VIEWS)
        vec_push(&views, op_result(use->user));
    }
  }
  vec_free(&views);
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
  return (is_promised || op_has_trait(root->op, OP_ALLOCATES)) && !escapes(root);
}

const void *buffer_identity(Aliasing *self, Value *memref) {
  Value *root = memref_root(memref);
  const void *identity = map_get_pointer(&self->identities, root);
  if (!identity) {
    identity = stands_alone(self, root) ? (const void *)root : &UNKNOWN_MEMORY;
    map_put_pointer(&self->identities, root, identity);
  }
  return identity;
}

// Of all views only `memref.view` can move a buffer's start and keep that out of its type.
bool buffers_never_half_overlap(Aliasing *self, const Value *a, const Value *b) {
  if (!self->has_looked_for_views)
    EACH_NESTED_OP (op, self->symbols->module)
      self->has_byte_views |= op_is(op, &MEMREF_VIEW) || op_has_trait(op, OP_OPAQUE);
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
