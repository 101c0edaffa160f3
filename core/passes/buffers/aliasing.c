#include "passes/buffers/aliasing.h"

#include "dialects/affine.h"
#include "dialects/function_like.h"
#include "dialects/hello.h"
#include "dialects/linalg.h"
#include "dialects/memref.h"
#include "dialects/toy.h"
#include "dialects/vector.h"

static const char UNKNOWN_MEMORY;

BufferUse buffer_use(const Use *use) {
  const Op *op = use->user;
  size_t position = (size_t)(use - op->operands);
  if (op_has_trait(op, OP_VIEW))
    return USE_VIEWS;
  if (op_is(op, &MEMREF_DEALLOC))
    return USE_FREES;
  if (op_has_trait(op, OP_READS) || op_is(op, &MEMREF_DIM) || op_is(op, &MEMREF_PREFETCH) ||
      op_is(op, &TOY_PRINT) || op_is(op, &TOY_PRINT_RESULT) || op_is(op, &HELLO_PRINT))
    return USE_READS;
  if (linalg_is_structured(op))
    return position < linalg_input_count(op) ? USE_READS : USE_WRITES;
  if (op_is(op, &MEMREF_COPY))
    return position ? USE_WRITES : USE_READS;
  bool is_store = op_is(op, &AFFINE_STORE) || op_is(op, &MEMREF_STORE) || op_is(op, &VECTOR_STORE);
  return (is_store && position) || op_is(op, &VECTOR_MASKEDSTORE) ? USE_WRITES : USE_ESCAPES;
}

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
      found |= buffer_use(use) == USE_ESCAPES;
      if (buffer_use(use) == USE_VIEWS)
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

void aliasing_add_writes(Aliasing *self, const Op *root, Identities *writes) {
  for (const Op *op = root; op; op = op_walk_next(op, root)) {
    if (op_has_trait(op, OP_OPAQUE) ||
        (!op_is_pure(op) && (symbol_referenced(op).length || op_in_dialect(op, "llvm"))))
      vec_push(writes, &UNKNOWN_MEMORY);
    for (size_t i = 0; i < op->operand_count; i++) {
      BufferUse use =
          op_operand_type(op, i)->kind == TYPE_MEMREF ? buffer_use(&op->operands[i]) : USE_READS;
      if (use != USE_READS && use != USE_VIEWS) {
        const void *identity = buffer_identity(self, op_operand(op, i));
        vec_push(writes, identity);
      }
    }
  }
}
