#include "passes/call_graph.h"

typedef struct {
  size_t calls_left; // to functions that are not in the order yet
  OpList callers;    // once for each call
} Node;

OpList functions_callees_first(const SymbolTable *symbols) {
  Arena arena = {0};
  Map nodes = {0};
  OpList order = {0};
  EACH_OP (op, op_body(symbols->module))
    if (op_has_trait(op, OP_FUNCTION) && op_body(op))
      map_put_pointer(&nodes, op, ARENA_NEW(&arena, Node));
  EACH_OP (function, op_body(symbols->module)) {
    Node *node = map_get_pointer(&nodes, function);
    if (!node)
      continue;
    EACH_NESTED_OP (op, function) {
      const Op *callee = symbol_table_callee(symbols, op);
      Node *called = callee ? map_get_pointer(&nodes, callee) : NULL;
      if (called) {
        node->calls_left++;
        arena_push(&arena, &called->callers, function);
      }
    }
    if (!node->calls_left)
      vec_push(&order, function);
  }
  for (size_t i = 0; i < order.count; i++) {
    const Node *node = map_get_pointer(&nodes, order.items[i]);
    VEC_EACH (caller, &node->callers)
      if (!--((Node *)map_get_pointer(&nodes, *caller))->calls_left)
        vec_push(&order, *caller);
  }
  map_free(&nodes);
  arena_free(&arena);
  return order;
}
