// Prints the syntax as the tutorial's compiler does, quirks of layout included.
#include "front/toy/syntax.h"

// Past this depth lines are indented no further, or a long `a + b + ...` would print quadratically.
enum { DEEPEST_INDENT = 1024 };

typedef struct {
  const ToyNode *node;
  size_t depth;
  bool is_closing;
} Step;

typedef struct {
  Text *out;
  const Document *document;
  const char *path;
  const Item *item;
  Vec(Step) steps;
} AstPrinter;

static Str text_of(const AstPrinter *self, Range range) {
  return str_range(item_text(self->document, self->item), range);
}

static void indent(const AstPrinter *self, size_t depth) {
  text_add_repeated(self->out, ' ', 2 * MIN(depth, DEEPEST_INDENT));
}

// Outside comments Toy is ASCII, and a comment ends its line, so columns are bytes.
static void locate(const AstPrinter *self, size_t relative) {
  const Source *source = &self->document->source;
  size_t offset = self->item->range.start + relative, line = source_line_of(source, offset);
  size_t start =
      line ? source->line_starts.items[line] : self->document->items.items[0]->range.start;
  text_printf(self->out, " @%s:%zu:%zu\n", self->path, line + 1, offset - start + 1);
}

static void print_rows(Text *out, const Literal *literal, size_t level, size_t *next) {
  if (level == literal->rank) {
    text_printf(out, "%e", literal->elements[(*next)++].real);
    return;
  }
  shape_print(out, literal_shape(&(Literal){literal->rank - level, .dims = literal->dims + level}));
  text_add(out, "[ ");
  for (size_t i = 0; i < (size_t)literal->dims[level]; i++) {
    text_add_comma(out, i);
    print_rows(out, literal, level + 1, next);
  }
  text_add_char(out, ']');
}

static void print_binding(const AstPrinter *self, const ToyNode *node) {
  text_printf(self->out, "VarDecl %.*s", STR_ARG(text_of(self, node->name)));
  if (node->literal)
    shape_print(self->out, literal_shape(node->literal));
  else
    text_printf(self->out, "<%.*s>", STR_ARG(text_of(self, node->struct_name)));
  locate(self, node->range.start);
}

static void print_opening(const AstPrinter *self, const ToyNode *node, size_t depth) {
  Text *out = self->out;
  Str name = text_of(self, node->name);
  size_t location = node->range.start, next = 0;
  indent(self, depth);
  switch (node->kind) {
  case NODE_DECLARATION:
  case NODE_FIELD:
    print_binding(self, node);
    return;
  case NODE_RETURN:
    text_add(out, "Return\n");
    if (!node->child_count) {
      indent(self, depth + 1);
      text_add(out, "(void)\n");
    }
    return;
  case NODE_STRUCT_LITERAL:
    text_add(out, "Struct Literal: ");
    return;
  case NODE_NUMBER:
  case NODE_TENSOR:
    text_add(out, node->kind == NODE_TENSOR ? "Literal: " : "");
    print_rows(out, node->literal, 0, &next);
    break;
  case NODE_CALL:
    if (str_is(name, "print"))
      text_add(out, "Print [");
    else
      text_printf(out, "Call '%.*s' [", STR_ARG(name));
    break;
  case NODE_BINARY: // the tutorial's compiler places an operation at its right operand
  case NODE_ACCESS:
    text_printf(out, "BinOp: %c", node->kind == NODE_ACCESS ? '.' : node->sign);
    location = node->kind == NODE_ACCESS ? node->name.start : node[-1].range.start;
    break;
  case NODE_NEGATION:
    text_add(out, "UnaryOp: -");
    break;
  default:
    text_printf(out, "var: %.*s", STR_ARG(name));
  }
  locate(self, location);
}

static void print_closing(const AstPrinter *self, const ToyNode *node, size_t depth) {
  if (node->kind == NODE_CALL) {
    indent(self, depth);
    text_add(self->out, "]\n");
  } else if (node->kind == NODE_STRUCT_LITERAL) {
    indent(self, depth);
    locate(self, node->range.start);
  } else if (node->kind == NODE_ACCESS) {
    print_opening(self, &(ToyNode){.kind = NODE_VARIABLE, .range = node->name, .name = node->name},
                  depth + 1);
  }
}

static void print_tree(AstPrinter *self, const ToyNode *root, size_t depth) {
  const ToyNode *nodes = toy_item(self->item)->syntax->nodes.items;
  vec_push(&self->steps, (Step){root, depth, false});
  while (self->steps.count) {
    Step step = vec_pop(&self->steps);
    if (step.is_closing) {
      print_closing(self, step.node, step.depth);
      continue;
    }
    if (step.node->kind != NODE_STATEMENT && step.node->kind != NODE_PARENTHESES) {
      print_opening(self, step.node, step.depth);
      vec_push(&self->steps, (Step){step.node, step.depth++, true});
    }
    size_t end = (size_t)(step.node - nodes);
    for (size_t i = 0; i < step.node->child_count; i++, end = nodes[end - 1].first)
      vec_push(&self->steps, (Step){&nodes[end - 1], step.depth, false});
  }
}

static void print_item(AstPrinter *self) {
  const ToySyntax *syntax = toy_item(self->item)->syntax;
  bool is_struct = self->item->kind == ITEM_STRUCT;
  text_printf(self->out, is_struct ? "    Struct: %s" : "    Function \n      Proto '%s'",
              syntax->name.data);
  locate(self, syntax->range.start);
  text_add(self->out, is_struct ? "      Variables: [\n" : "      Params: [");
  for (size_t i = 0; i < syntax->parameter_count; i++) {
    text_add_comma(self->out, i);
    text_add_str(self->out, text_of(self, syntax->nodes.items[i].name));
  }
  text_add(self->out, is_struct ? "" : "]\n      Block {\n");
  VEC_EACH (node, &syntax->nodes)
    if (node->kind >= NODE_FIELD && node->kind <= NODE_STATEMENT)
      print_tree(self, node, 4);
  text_add(self->out, is_struct ? "      ]\n" : "      } // Block\n");
}

void toy_print_ast(Text *out, const Document *document, const char *path) {
  AstPrinter self = {.out = out, .document = document, .path = path};
  text_add(out, "  Module:\n");
  VEC_EACH (item, &document->items) {
    self.item = *item;
    if (toy_item(self.item)->syntax->name.length)
      print_item(&self);
  }
  vec_free(&self.steps);
}
