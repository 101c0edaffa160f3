#include "front/toy/splice.h"

static const char HEADER[] = TOY_STAND_IN_HEADER;

static bool is_statement(const ToyNode *node) {
  return node->kind >= NODE_DECLARATION && node->kind <= NODE_STATEMENT;
}

// Offsets wrap around, so `by` may stand for a negative distance.
static Range move_range(Range range, size_t by) {
  return range_length(range) ? range_shift(range, by) : range;
}

static const Literal *copy_literal(Arena *arena, const ToyNode *node) {
  Literal copy = *node->literal;
  bool has_numbers = node->kind == NODE_NUMBER || node->kind == NODE_TENSOR;
  copy.dims = ARENA_COPY(arena, copy.dims, copy.rank);
  copy.elements = ARENA_COPY(arena, copy.elements,
                             has_numbers ? (size_t)shape_element_count(literal_shape(&copy)) : 0);
  Str *names = copy.names ? ARENA_COPY(arena, copy.names, copy.rank) : NULL;
  for (size_t i = 0; names && i < copy.rank; i++)
    names[i] = arena_str(arena, names[i]);
  copy.names = names;
  return ARENA_COPY(arena, &copy, 1);
}

static void copy_nodes(ToySyntax *self, const ToySyntax *from, size_t first, size_t end,
                       size_t by) {
  uint32_t renumbering = (uint32_t)(self->nodes.count - first);
  vec_reserve(&self->nodes, end - first);
  for (size_t i = first; i < end; i++) {
    ToyNode node = from->nodes.items[i];
    node.first += renumbering;
    node.range = move_range(node.range, by);
    node.name = move_range(node.name, by);
    node.struct_name = move_range(node.struct_name, by);
    node.shape = move_range(node.shape, by);
    node.literal = node.literal ? copy_literal(&self->arena, &node) : NULL;
    vec_push(&self->nodes, node);
  }
}

// Parses a run of whole statements. Its last `;` must not have become part of a comment.
static ToySyntax *parse_statements(Document *document, Str statements) {
  Text text = {0};
  text_add(&text, HEADER);
  text_add_str(&text, statements);
  text_add(&text, "\n}");
  ToySyntax *syntax = NEW(ToySyntax);
  bool is_correct = toy_syntax_parse(syntax, document, text_str(&text)) && syntax->nodes.count &&
                    vec_last(&syntax->nodes)->range.end == strlen(HEADER) + statements.length;
  text_free(&text);
  if (is_correct)
    return syntax;
  toy_syntax_delete(syntax);
  return NULL;
}

ToySyntax *toy_splice(Document *document, const Item *item) {
  const ToySyntax *old = toy_item(item)->old_syntax;
  if (!old)
    return NULL;
  // The nodes from `first` up to `end` are made again.
  const ToyNode *nodes = old->nodes.items;
  size_t first = 0, end = 0;
  for (size_t i = 0; !end && i < old->nodes.count; i++) {
    if (is_statement(&nodes[i]) && nodes[i].range.end <= toy_item(item)->same_at_start)
      first = i + 1;
    else if (is_statement(&nodes[i]) &&
             nodes[i].range.end > old->length - toy_item(item)->same_at_end)
      end = i + 1;
  }
  if (!first || !end)
    return NULL;
  Str text = item_text(document, item);
  size_t start = nodes[first - 1].range.end, growth = text.length - old->length;
  ToySyntax *middle =
      parse_statements(document, str_slice(text, start, nodes[end - 1].range.end + growth));
  if (!middle)
    return NULL;

  ToySyntax *self = NEW(ToySyntax);
  self->range = range_new(old->range.start, old->range.end + growth);
  self->name_range = old->name_range;
  vec_reserve(&self->nodes, old->nodes.count + middle->nodes.count);
  copy_nodes(self, old, 0, first, 0);
  copy_nodes(self, middle, 0, middle->nodes.count, start - strlen(HEADER));
  copy_nodes(self, old, end, old->nodes.count, growth);
  toy_syntax_delete(middle);
  return self;
}
