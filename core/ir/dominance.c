// Cooper, Harvey and Kennedy's iteration over the blocks in reverse postorder.
#include "ir/dominance.h"

typedef struct DominatorNode {
  const Block *block;
  struct DominatorNode *dominator; // the immediate one; NULL while unreached
  size_t postorder;
  size_t next_successor;
  bool is_visited;
  size_t first, size, used; // its subtree's interval in a preorder of the dominator tree
  Vec(struct DominatorNode *) predecessors;
  size_t search; // the last one that came by
} Node;

typedef Vec(Node *) Nodes;

// Successors in another region are the verifier's to report.
static Node *successor(Node *nodes, const Node *node, size_t index) {
  const Block *target = node->block->last->successors[index];
  return target->region == node->block->region ? &nodes[target->order] : NULL;
}

static size_t successor_count(const Node *node) {
  return node->block->last ? node->block->last->successor_count : 0;
}

static Nodes postorder(Node *nodes) {
  Nodes order = {0}, stack = {0};
  nodes->is_visited = true;
  vec_push(&stack, nodes);
  while (stack.count) {
    Node *node = *vec_last(&stack);
    if (node->next_successor == successor_count(node)) {
      node->postorder = order.count;
      vec_push(&order, node);
      stack.count--;
      continue;
    }
    Node *next = successor(nodes, node, node->next_successor++);
    if (next)
      vec_push(&next->predecessors, node);
    if (next && !next->is_visited) {
      next->is_visited = true;
      vec_push(&stack, next);
    }
  }
  vec_free(&stack);
  return order;
}

// No way up is gone twice, so that a block with many predecessors does not take quadratic time.
static Node *common_dominator(const Node *node, size_t search) {
  Node *common = NULL;
  VEC_EACH (predecessor, &node->predecessors) {
    Node *other = *predecessor;
    if (!other->dominator)
      continue;
    common = common ? common : other;
    while (other != common && other->search != search) {
      Node **lower = common->postorder < other->postorder ? &common : &other;
      (*lower)->search = search;
      *lower = (*lower)->dominator;
    }
  }
  return common;
}

static void find_dominators(const Nodes *order) {
  size_t searches = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = order->count - 1; i-- > 0;) {
      Node *node = order->items[i], *dominator = common_dominator(node, ++searches);
      changed |= dominator != node->dominator;
      node->dominator = dominator;
    }
  }
}

Dominance dominance_new(Region *region) {
  uint32_t count = 0;
  EACH_BLOCK (block, region)
    block->order = count++;
  Node *nodes = NEW_ARRAY(Node, count);
  EACH_BLOCK (block, region)
    nodes[block->order] = (Node){.block = block, .size = 1, .used = 1};
  if (!count)
    return (Dominance){nodes};

  Nodes order = postorder(nodes);
  nodes->dominator = nodes;
  find_dominators(&order);
  VEC_EACH (node, &order)
    vec_free(&(*node)->predecessors);
  for (size_t i = 0; i + 1 < order.count; i++)
    order.items[i]->dominator->size += order.items[i]->size;
  for (size_t i = order.count - 1; i-- > 0;) {
    Node *node = order.items[i];
    node->first = node->dominator->first + node->dominator->used;
    node->dominator->used += node->size;
  }
  vec_free(&order);
  return (Dominance){nodes};
}

void dominance_free(Dominance *self) {
  free(self->nodes);
}

bool dominance_holds(const Dominance *self, const Block *a, const Block *b) {
  const Node *above = &self->nodes[a->order], *below = &self->nodes[b->order];
  return !below->is_visited || (above->is_visited && above->first <= below->first &&
                                below->first < above->first + above->size);
}
