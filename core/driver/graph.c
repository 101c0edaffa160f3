#include "driver/graph.h"

#include "ir/symbol.h"
#include "support/number.h"
#include "support/unicode.h"

enum { LONGEST_LABEL = 40, MOST_OPS_BY_FLOW = MOST_DRAWN_OPS * 2 / 3 };

typedef struct {
  Text *out;
  Graph graph;
  Arena arena;
  Map kept;    // the ops that are drawn, if it is cut
  Map node_of; // from an op or a block's argument to its number
  bool compares;
  Map unmatched; // from a signature to how many ops of the previous module still have it
  size_t clusters;
} Drawing;

// What an op is, and what it is given, but not where it stands.
static Str signature(Drawing *self, const Op *op) {
  Text text = {0};
  text_add(&text, op->info->name);
  VEC_EACH (attr, &op->attrs)
    attr_print(&text, attr->value);
  for (size_t i = 0; i < op->operand_count; i++)
    text_add(&text, op_operand(op, i)->op ? op_operand(op, i)->op->info->name : "%");
  for (size_t i = 0; i < op->result_count; i++)
    text_add(&text, op->results[i].type->name);
  uint64_t hash = str_hash(text_str(&text));
  text_free(&text);
  return (Str){(const char *)ARENA_COPY(&self->arena, &hash, 1), sizeof hash};
}

static size_t *unmatched_like(Drawing *self, const Op *op) {
  Str key = signature(self, op);
  if (!map_get(&self->unmatched, key))
    map_put(&self->unmatched, key, ARENA_NEW(&self->arena, size_t));
  return map_get(&self->unmatched, key);
}

static bool take_is_changed(Drawing *self, const Op *op) {
  size_t *count = self->compares ? unmatched_like(self, op) : NULL;
  if (!count || !*count)
    return count != NULL;
  --*count;
  return false;
}

static void keep(Drawing *self, OpList *queue, Op *op, size_t most) {
  if (!op || queue->count >= most || map_get_pointer(&self->kept, op))
    return;
  for (; op && !map_get_pointer(&self->kept, op); op = op_parent(op)) {
    map_put_pointer(&self->kept, op, op);
    vec_push(queue, op);
  }
}

// First what flows into and out of the op at the focus, then what stands beside it.
static void choose_neighbourhood(Drawing *self, const OpList *ops, uint32_t focus) {
  size_t middle = 0;
  while (middle + 1 < ops->count && ops->items[middle]->range.start < focus)
    middle++;
  OpList queue = {0};
  keep(self, &queue, ops->items[middle], MOST_OPS_BY_FLOW);
  for (size_t next = 0; next < queue.count; next++) {
    const Op *op = queue.items[next];
    for (size_t i = 0; i < op->operand_count; i++)
      keep(self, &queue, op_operand(op, i)->op, MOST_OPS_BY_FLOW);
    for (size_t i = 0; i < op->result_count && !op_has_trait(op, OP_CONSTANT); i++)
      EACH_USE (use, &op->results[i])
        keep(self, &queue, use->user, MOST_OPS_BY_FLOW);
  }
  for (size_t distance = 1; distance < MOST_DRAWN_OPS; distance++) {
    keep(self, &queue, distance <= middle ? ops->items[middle - distance] : NULL, MOST_DRAWN_OPS);
    keep(self, &queue, middle + distance < ops->count ? ops->items[middle + distance] : NULL,
         MOST_DRAWN_OPS);
  }
  vec_free(&queue);
}

// Graphviz gives a meaning to backslashes and to HTML's entities, even in a plain label.
static void add_escaped(Text *out, Str text) {
  size_t end = unicode_prefix(text, LONGEST_LABEL).length;
  for (size_t i = 0; i < end; i++) {
    char character = text.data[i];
    if (character == '&')
      text_add(out, "&amp;");
    else if ((unsigned char)character < ' ')
      text_add_char(out, ' ');
    else
      text_printf(out, "%s%c", char_is_one_of(character, "\"\\") ? "\\" : "", character);
  }
  text_add(out, end < text.length ? "…" : "");
}

// `[1, 2.5]` for `dense<[1.000000e+00, 2.500000e+00]> : tensor<2xf64>`. The edge has the type.
static void add_short_value(Text *out, const Attr *attr) {
  Text whole = {0};
  attr_print(&whole, attr);
  Str rest = str_slice(text_str(&whole), 0, str_find(text_str(&whole), " : "));
  if (attr->kind == ATTR_DENSE && str_starts_with(rest, "dense<") && str_ends_with(rest, ">"))
    rest = str_slice(rest, strlen("dense<"), rest.length - 1);
  bool has_numbers = attr->kind != ATTR_STRING && attr->kind != ATTR_SYMBOL;
  while (rest.length && out->count <= LONGEST_LABEL) {
    Str part = str_slice(rest, 0, MAX(number_length(rest), 1));
    if (has_numbers && part.length > 1 && str_find(part, ".") < part.length)
      text_printf(out, "%g", number_parse(part));
    else
      text_add_str(out, part);
    rest = str_after(rest, part.length);
  }
  text_free(&whole);
}

// Its name, and under that the symbol or value that tells it from others of its kind.
static void add_label(Drawing *self, const Op *op) {
  text_add(self->out, "label=\"");
  add_escaped(self->out, str_from(op->info->name));
  const Attr *name = op_attr(op, "sym_name");
  const Attr *attr = op_attr(op, op_has_trait(op, OP_CALL) ? "callee" : "value");
  Text detail = {0};
  if (name && name->kind == ATTR_STRING)
    text_printf(&detail, "@%.*s", STR_ARG(symbol_name(op)));
  else if (attr)
    add_short_value(&detail, attr);
  text_add(self->out, !detail.count ? "" : name ? " " : "\\n");
  add_escaped(self->out, text_str(&detail));
  text_add(self->out, "\"");
  text_free(&detail);
}

static void start_node(Drawing *self, const void *subject, Range range) {
  size_t number = self->graph.nodes.count;
  map_put_pointer(&self->node_of, subject, ARENA_COPY(&self->arena, &number, 1));
  vec_push(&self->graph.nodes, range);
  text_printf(self->out, "  n%zu [id=\"n%zu\", ", number, number);
}

static void draw_node(Drawing *self, const Op *op, bool is_changed) {
  bool is_constant = op_has_trait(op, OP_CONSTANT);
  start_node(self, op, op->range);
  add_label(self, op);
  text_printf(self->out, ", class=\"%s%s\"", is_constant ? "constant" : "op",
              is_changed ? " changed" : "");
  text_printf(self->out, ", style=\"rounded%s%s\"%s];\n", is_constant ? ",dashed" : "",
              is_changed ? ",filled" : "", is_changed ? ", fillcolor=\"#ffe08a\"" : "");
}

static bool is_drawn(const Drawing *self, const Op *op) {
  return !self->graph.is_cut || map_get_pointer(&self->kept, op);
}

static void draw_arguments(Drawing *self, const Op *owner, const Block *block) {
  VEC_EACH (argument, &block->arguments) {
    bool is_wanted = !self->graph.is_cut;
    EACH_USE (use, *argument)
      is_wanted |= is_drawn(self, use->user);
    if (!is_wanted)
      continue;
    start_node(self, *argument, owner->range);
    text_printf(self->out, "label=\"argument %u\", class=\"argument\", shape=ellipse];\n",
                (*argument)->index);
  }
}

static void draw_op(Drawing *self, const Op *op);

static void draw_regions(Drawing *self, const Op *op) {
  for (size_t i = 0; i < op->region_count; i++) {
    EACH_BLOCK (block, op->regions[i]) {
      bool has_box = op->region_count > 1 || op->regions[i]->first->next;
      if (has_box)
        text_printf(self->out, "  subgraph cluster_%zu {\n  label=\"\"; style=dotted;\n",
                    self->clusters++);
      draw_arguments(self, op, block);
      EACH_OP (inner, block)
        draw_op(self, inner);
      text_add(self->out, has_box ? "  }\n" : "");
    }
  }
}

static void draw_op(Drawing *self, const Op *op) {
  bool says_nothing = op_has_trait(op, OP_TERMINATOR) && !op->operand_count && !op->successor_count;
  if (says_nothing || !is_drawn(self, op))
    return;
  bool is_changed = take_is_changed(self, op);
  if (!op->region_count || !op_body(op)) {
    draw_node(self, op, is_changed);
    return;
  }
  text_printf(self->out, "  subgraph cluster_%zu {\n  style=rounded; labeljust=l; ",
              self->clusters++);
  add_label(self, op);
  text_add(self->out, ";\n");
  if (op->operand_count || op->result_count)
    draw_node(self, op, is_changed);
  draw_regions(self, op);
  text_add(self->out, "  }\n");
}

static void draw_edges_into(Drawing *self, const Op *op) {
  const size_t *to = map_get_pointer(&self->node_of, op);
  for (size_t i = 0; to && i < op->operand_count; i++) {
    const Value *value = op_operand(op, i);
    const size_t *from =
        map_get_pointer(&self->node_of, value->op ? (const void *)value->op : value);
    if (!from)
      continue;
    text_printf(self->out, "  n%zu -> n%zu [label=\" ", *from, *to);
    add_escaped(self->out, str_from(value->type->kind == TYPE_UNKNOWN ? "" : value->type->name));
    text_add(self->out, "\"];\n");
  }
  for (size_t i = 0; to && i < op->successor_count; i++) {
    const size_t *target = map_get_pointer(&self->node_of, op->successors[i]->first);
    if (target)
      text_printf(self->out, "  n%zu -> n%zu [style=dashed];\n", *to, *target);
  }
}

Graph graph_print(Text *out, const Op *module, GraphOptions options) {
  Drawing self = {out, .compares = options.previous != NULL};
  if (options.previous)
    EACH_NESTED_OP (op, options.previous)
      ++*unmatched_like(&self, op);
  OpList ops = op_collect(module, NULL);
  self.graph.is_cut = options.may_cut && ops.count > MOST_DRAWN_OPS;
  if (self.graph.is_cut)
    choose_neighbourhood(&self, &ops, options.focus);
  text_add(out, "digraph {\n"
                "  graph [fontname=\"sans-serif\", fontsize=11, ranksep=0.3];\n"
                "  node [fontname=\"sans-serif\", fontsize=11, shape=box, height=0.3];\n"
                "  edge [fontname=\"sans-serif\", fontsize=9, arrowsize=0.7];\n");
  draw_regions(&self, module);
  VEC_EACH (op, &ops)
    draw_edges_into(&self, *op);
  text_add(out, "}\n");
  vec_free(&ops);
  map_free(&self.kept);
  map_free(&self.node_of);
  map_free(&self.unmatched);
  arena_free(&self.arena);
  return self.graph;
}
