#include "front/toy/repair.h"
#include "front/toy/splice.h"
#include "front/toy/tokens.h"

// Nodes of the grammar that only tell something about their parent.
enum { PART_ITEM = NODE_KIND_COUNT, PART_STRUCT_NAME, PART_FIELD_NAME, PART_SHAPE, PART_SIGN };

Parser toy_parser_new(void) {
  static const NodeKindName KINDS[] = {
      {"function_definition", PART_ITEM},
      {"struct_definition", PART_ITEM},
      {"parameter", NODE_PARAMETER},
      {"field", NODE_FIELD},
      {"declaration", NODE_DECLARATION},
      {"return_statement", NODE_RETURN},
      {"expression_statement", NODE_STATEMENT},
      {"identifier", NODE_VARIABLE},
      {"number", NODE_NUMBER},
      {"tensor_literal", NODE_TENSOR},
      {"struct_literal", NODE_STRUCT_LITERAL},
      {"call", NODE_CALL},
      {"field_access", NODE_ACCESS},
      {"negation", NODE_NEGATION},
      {"binary_expression", NODE_BINARY},
      {"parenthesized_expression", NODE_PARENTHESES},
      {"type_name", PART_STRUCT_NAME},
      {"field_name", PART_FIELD_NAME},
      {"shape", PART_SHAPE},
      {"+", PART_SIGN},
      {"-", PART_SIGN},
      {"*", PART_SIGN},
      {"/", PART_SIGN},
      {NULL, 0},
  };
  return parser_new(tree_sitter_toy(), KINDS);
}

void toy_syntax_delete(ToySyntax *self) {
  if (!self)
    return;
  arena_free(&self->arena);
  diagnostics_free(&self->diagnostics);
  vec_free(&self->nodes);
  free(self);
}

// A walk over the tree. `open` holds the nodes that it is inside of, the item first.
typedef struct {
  ToySyntax *syntax;
  Str text;
  const Repair *repair;
  size_t next_broken;
  Vec(ToyNode) open;
  bool has_keyword_as_name; // tree-sitter allows that wherever the keyword could not stand
} Flattener;

static Range own_range(const Flattener *self, TSNode node) {
  Range range = parser_range(node);
  size_t shift = self->repair->shift;
  return range_new(MIN(MAX(range.start, shift) - shift, self->text.length),
                   MIN(MAX(range.end, shift) - shift, self->text.length));
}

static void add_broken_before(Flattener *self, size_t offset) {
  for (; self->next_broken < self->repair->broken.count &&
         self->repair->broken.items[self->next_broken].range.start < offset;
       self->next_broken++)
    vec_push(&self->syntax->nodes, self->repair->broken.items[self->next_broken]);
}

static bool takes_name(const ToyNode *parent) {
  int kind = (int)parent->kind;
  return !range_length(parent->name) && !parent->child_count &&
         (kind == PART_ITEM || kind == NODE_PARAMETER || kind == NODE_FIELD ||
          kind == NODE_DECLARATION || kind == NODE_CALL);
}

// Returns whether the walk should go on to the node's children.
static bool enter(Flattener *self, int kind, TSNode node) {
  ToyNode *parent = vec_last(&self->open);
  Range range = own_range(self, node);
  if (kind == NODE_VARIABLE || kind == PART_FIELD_NAME || kind == PART_STRUCT_NAME)
    self->has_keyword_as_name |= !toy_is_identifier(str_range(self->text, range));
  if (kind == PART_FIELD_NAME || (kind == NODE_VARIABLE && takes_name(parent))) {
    parent->name = range;
  } else if (kind == PART_STRUCT_NAME) {
    parent->struct_name = range;
  } else if (kind == PART_SHAPE) {
    parent->shape = range;
    parent->literal = toy_read_shape(self->syntax, self->text, range);
  } else if (kind == PART_SIGN) {
    parent->sign = self->text.data[range.start];
  } else if (kind != PART_ITEM) {
    if (self->open.count == 1)
      add_broken_before(self, range.start);
    ToyNode added = {
        .kind = (ToyNodeKind)kind, .first = (uint32_t)self->syntax->nodes.count, .range = range};
    if (kind == NODE_NUMBER || kind == NODE_TENSOR)
      added.literal = toy_read_literal(self->syntax, self->text, range);
    if (kind == NODE_VARIABLE)
      added.name = range;
    parent->child_count++;
    if (kind == NODE_NUMBER || kind == NODE_TENSOR || kind == NODE_VARIABLE) {
      vec_push(&self->syntax->nodes, added);
      return false;
    }
    vec_push(&self->open, added);
    return true;
  } else {
    parent->range = range;
    return true;
  }
  return false;
}

// As a field of a struct, `-1` is one number.
static void leave(Flattener *self) {
  ToyNode node = vec_pop(&self->open);
  ToyNode *last = node.child_count ? vec_last(&self->syntax->nodes) : &node;
  if (node.kind == NODE_NEGATION && vec_last(&self->open)->kind == NODE_STRUCT_LITERAL &&
      last->kind == NODE_NUMBER && last->literal) {
    last->range = node.range;
    last->literal = toy_read_literal(self->syntax, self->text, node.range);
  } else {
    vec_push(&self->syntax->nodes, node);
  }
}

// Returns whether the text is correct after all.
static bool flatten(Flattener *self, const Parser *parser, const TSTree *tree) {
  vec_push(&self->open, (ToyNode){.kind = (ToyNodeKind)PART_ITEM});
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
  for (bool is_done = false; !is_done;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    int kind = parser_kind(parser, node);
    if ((!kind || enter(self, kind, node)) && ts_tree_cursor_goto_first_child(&cursor))
      continue;
    while (!is_done && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      is_done = !ts_tree_cursor_goto_parent(&cursor);
      kind = is_done ? 0 : parser_kind(parser, ts_tree_cursor_current_node(&cursor));
      if (kind && kind < NODE_KIND_COUNT)
        leave(self);
    }
  }
  ts_tree_cursor_delete(&cursor);
  add_broken_before(self, SIZE_MAX);
  if (!self->repair->text.count) {
    self->syntax->range = self->open.items[0].range;
    self->syntax->name_range = self->open.items[0].name;
  }
  vec_free(&self->open);
  return !self->has_keyword_as_name;
}

// Whether tree-sitter may see the text before it is known to be correct. It is slow to give up on
// unbalanced brackets, and 0.20 overflows if it meets an error under a great many open tokens.
static bool is_safe_to_parse(ToySyntax *self, Str text, bool *is_too_deep) {
  enum { MOST_SIGNS = 16 };
  size_t depth = 0, signs = 0;
  bool is_safe = true;
  for (size_t at = 0; at < text.length; at++) {
    char c = text.data[at];
    signs = c == '-' ? signs + 1 : c == '#' || char_is_space(c) ? signs : 0;
    is_safe &= signs <= MOST_SIGNS;
    if (c == '#') {
      at = line_end_after(text, at);
    } else if (c == ')' || c == ']' || c == '}') {
      is_safe &= depth > 0;
      depth -= depth > 0;
    } else if (c == ';') { // no statement goes on past one, so brackets left open do not add up
      is_safe &= depth == 1;
      depth = MIN(depth, 1);
    } else if ((c == '(' || c == '[' || c == '{') && depth++ > LIMIT_NESTING) {
      diagnostics_add(&self->diagnostics, CODE_LIMIT, range_new(at, at + 1),
                      "brackets nest deeper than the limit of %d levels", LIMIT_NESTING);
      *is_too_deep = true;
      return false;
    }
  }
  return is_safe && !depth;
}

// The node before a child is the last of the child before.
static const ToyNode *toy_child(const ToySyntax *self, const ToyNode *parent, size_t index) {
  const ToyNode *child = parent - 1;
  for (size_t i = parent->child_count; --i > index;)
    child = &self->nodes.items[child->first - 1];
  return child;
}

static void mark_applied_names(ToySyntax *self, Str text) {
  VEC_EACH (node, &self->nodes) {
    node->applied_by = APPLIED_BY_NONE;
    Str name = str_range(text, node->name);
    size_t position = str_is(name, "repeat");
    if (node->kind != NODE_CALL || node->child_count <= position ||
        !(position || str_is(name, "grad")))
      continue;
    ToyNode *child = (ToyNode *)toy_child(self, node, position);
    if (child->kind == NODE_VARIABLE)
      child->applied_by = position ? APPLIED_BY_REPEAT : APPLIED_BY_GRAD;
  }
}

static void summarize(ToySyntax *self, Str text) {
  mark_applied_names(self, text);
  self->length = text.length;
  self->name = arena_str(&self->arena, str_range(text, self->name_range));
  Map seen[2] = {{0}};
  VEC_EACH (node, &self->nodes) {
    self->parameter_count += node->kind == NODE_PARAMETER;
    self->returns_value |= node->kind == NODE_RETURN && node->child_count;
    bool is_struct = range_length(node->struct_name) > 0;
    Str name = str_range(text, is_struct ? node->struct_name : node->name);
    if ((is_struct || node->kind == NODE_CALL || node->applied_by) &&
        !map_get(&seen[is_struct], name)) {
      map_put(&seen[is_struct], name, node);
      arena_push(&self->arena, &self->dependencies,
                 (Dependency){arena_str(&self->arena, name), is_struct});
    }
  }
  map_free(&seen[0]);
  map_free(&seen[1]);
  self->nodes.items = memory_resize(self->nodes.items, self->nodes.count, sizeof(ToyNode));
  self->nodes.capacity = self->nodes.count;
}

static bool read_tree(ToySyntax *self, const Document *document, Str text, const Repair *repair,
                      const TSTree *tree) {
  return tree && flatten(&(Flattener){.syntax = self, .text = text, .repair = repair},
                         &toy_file(document)->parser, tree);
}

// For an item that tree-sitter has not accepted, or was not safe to be given.
static void read_carefully(ToySyntax *self, Document *document, Item *item, bool is_too_deep) {
  Str text = item_text(document, item);
  Repair repair = toy_repair(self, text, item->kind, is_too_deep);
  if (!diagnostics_error_count(&self->diagnostics)) {
    self->has_broken_header =
        !read_tree(self, document, text, &(Repair){0}, toy_item_parse(document, item, false));
    if (self->has_broken_header)
      diagnostics_add(&self->diagnostics, CODE_SYNTAX, self->range,
                      "expected a function or a struct as the grammar has them");
  } else {
    TSTree *tree = repair.text.count ? parser_parse(&toy_file(document)->parser,
                                                    text_str(&repair.text), NULL, false)
                                     : NULL;
    read_tree(self, document, text, &repair, tree);
    self->has_broken_header |= !tree;
    if (tree)
      ts_tree_delete(tree);
  }
  repair_free(&repair);
}

bool toy_syntax_parse(ToySyntax *self, Document *document, Str text) {
  TSTree *tree = is_safe_to_parse(self, text, &(bool){false})
                     ? parser_parse(&toy_file(document)->parser, text, NULL, true)
                     : NULL;
  bool is_correct = read_tree(self, document, text, &(Repair){0}, tree);
  if (tree)
    ts_tree_delete(tree);
  return is_correct && !self->diagnostics.list.count;
}

static ToySyntax *read_whole(Document *document, Item *item) {
  ToySyntax *self = NEW(ToySyntax);
  Str text = item_text(document, item);
  bool is_too_deep = false;
  if (!is_safe_to_parse(self, text, &is_too_deep)) {
    read_carefully(self, document, item, is_too_deep);
  } else if (!read_tree(self, document, text, &(Repair){0}, toy_item_parse(document, item, true))) {
    toy_syntax_delete(self);
    self = NEW(ToySyntax);
    read_carefully(self, document, item, false);
  }
  toy_item_release_tree(item);
  return self;
}

ToySyntax *toy_syntax_new(Document *document, Item *item) {
  ToySyntax *self = toy_splice(document, item);
  self = self ? self : read_whole(document, item);
  summarize(self, item_text(document, item));
  if (!self->diagnostics.list.count) {
    toy_syntax_delete(toy_item(item)->old_syntax);
    toy_item(item)->old_syntax = NULL;
  }
  return self;
}
