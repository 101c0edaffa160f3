#include "ide/fixes.h"

#include "dialects/toy.h"
#include "front/toy/syntax.h"
#include "ide/instances.h"
#include "ir/inference.h"

enum { MOST_OPERANDS = 4, LONGEST_QUOTE = 24 };

typedef struct {
  const Unit *unit;
  Arena *arena;
  const Diagnostic *diagnostic;
  const Item *item;
  Str text;    // of the item
  Range range; // of the diagnostic, within the item
  Actions actions;
} Guesser;

static Action *propose(Guesser *self, const char *title) {
  arena_push(self->arena, &self->actions, (Action){.title = title, .fixes = self->diagnostic});
  return vec_last(&self->actions);
}

// The text is copied: a type's name does not outlive the trials.
static void add_edit(Guesser *self, Action *action, Range range, const char *text) {
  arena_push(self->arena, &action->edits,
             (Edit){range_shift(range, self->item->range.start),
                    arena_string(self->arena, str_from(text))});
}

static bool is_at(Range a, Range b) {
  return a.start == b.start && a.end == b.end;
}

static const ToyNode *child_before(const Guesser *self, const ToyNode *child) {
  return child->first ? &toy_item(self->item)->syntax->nodes.items[child->first - 1] : NULL;
}

// `the first operand, 'a'`: the text alone does not tell the two in `matmul(a, a)` apart.
static const char *name_operand(const Guesser *self, Range range, size_t position) {
  static const char *const ORDINALS[MOST_OPERANDS] = {"first", "second", "third", "fourth"};
  Str text = str_range(self->text, range);
  if (text.length > LONGEST_QUOTE || has_line_end(text))
    return arena_printf(self->arena, "the %s operand", ORDINALS[position]);
  return arena_printf(self->arena, "the %s operand, '%.*s'", ORDINALS[position], STR_ARG(text));
}

static void guess_wrapping(Guesser *self, const char *verb, const char *function,
                           const ToyNode *operand, size_t position) {
  Action *action = propose(
      self, arena_printf(self->arena, "%s %s", verb, name_operand(self, operand->range, position)));
  bool has_parentheses = operand->kind == NODE_PARENTHESES;
  add_edit(self, action, range_at(operand->range.start),
           has_parentheses ? function : arena_printf(self->arena, "%s(", function));
  if (!has_parentheses)
    add_edit(self, action, range_at(operand->range.end), ")");
}

static void guess_transpose(Guesser *self, const ToyNode *operand, size_t position) {
  if (operand->kind == NODE_CALL && operand->child_count == 1 &&
      str_is(str_range(self->text, operand->name), "transpose")) {
    Range inner = operand[-1].range;
    Action *action = propose(self, arena_printf(self->arena, "Do not transpose %s",
                                                name_operand(self, inner, position)));
    bool needs_parentheses = operand[-1].kind == NODE_BINARY;
    add_edit(self, action, range_new(operand->range.start, inner.start),
             needs_parentheses ? "(" : "");
    add_edit(self, action, range_new(inner.end, operand->range.end), needs_parentheses ? ")" : "");
    return;
  }
  guess_wrapping(self, "Transpose", "transpose", operand, position);
}

static const Op *op_at_diagnostic(const Guesser *self) {
  const Op *found = NULL;
  EACH_NESTED_OP (op, self->item->holder)
    found = is_at(op->range, self->range) ? op : found;
  return found;
}

static void guess_declared_shape(Guesser *self, const ToyNode *declaration) {
  const Op *reshape = op_at_diagnostic(self);
  const Type *type =
      op_is(reshape, &TOY_RESHAPE) ? followed_type(self->unit, op_operand(reshape, 0)) : NULL;
  if (type && type_is_static(type)) {
    const char *shape = shape_label(self->arena, type);
    add_edit(self, propose(self, arena_printf(self->arena, "Change the shape to %s", shape)),
             declaration->shape, shape);
  }
}

// A statement that is alone on its lines takes them with it.
static Range with_its_lines(Str text, Range range) {
  size_t end = line_end_after(text, range.end);
  if (!starts_its_line(text, range.start) || str_trim(str_slice(text, range.end, end)).length)
    return range;
  end += str_starts_with(str_after(text, end), "\r\n") ? 2 : end < text.length;
  return range_new(line_start_before(text, range.start), end);
}

// A call may print, so it stays.
static void guess_removal(Guesser *self, const ToyNode *declaration) {
  bool has_effects = false;
  for (const ToyNode *node = &toy_item(self->item)->syntax->nodes.items[declaration->first];
       node < declaration; node++)
    has_effects |=
        (node->kind == NODE_CALL || node->applied_by) &&
        map_get(&toy_file(self->unit->document)->functions, str_range(self->text, node->name));
  Action *action = propose(self, arena_printf(self->arena, "Remove '%.*s'%s",
                                              STR_ARG(str_range(self->text, declaration->name)),
                                              has_effects ? ", but keep the call" : ""));
  add_edit(self, action,
           has_effects ? range_new(declaration->range.start, declaration[-1].range.start)
                       : with_its_lines(self->text, declaration->range),
           "");
}

static void guess_in_toy(Guesser *self) {
  DiagnosticCode code = self->diagnostic->code;
  VEC_EACH (node, &toy_item(self->item)->syntax->nodes) {
    if (node->kind == NODE_DECLARATION && code == CODE_UNUSED && is_at(node->name, self->range))
      guess_removal(self, node);
    if (code != CODE_SHAPE || !is_at(node->range, self->range))
      continue;
    if (node->kind == NODE_DECLARATION)
      guess_declared_shape(self, node);
    if ((node->kind != NODE_CALL && node->kind != NODE_BINARY) || node->child_count > MOST_OPERANDS)
      continue;
    const ToyNode *child = node - 1;
    for (size_t i = node->child_count; i--; child = child_before(self, child)) {
      guess_transpose(self, child, i);
      if (node->child_count == 2 && op_has_trait(op_at_diagnostic(self), OP_ELEMENTWISE))
        guess_wrapping(self, "Broadcast", "broadcast", child, i);
    }
  }
}

// Changes the last spelling of a type within a range.
static void respell(Guesser *self, Action *action, Range range, const Type *old, const Type *to) {
  for (size_t at = range.end; at-- > range.start;) {
    if (str_starts_with(str_slice(self->text, at, range.end), old->name)) {
      add_edit(self, action, range_new(at, at + old->name_length), to->name);
      return;
    }
  }
}

// NULL if the operands do not tell.
static const Type *right_result(Guesser *self, const Op *op) {
  Context *context = self->unit->document->context;
  TypeList operands = {0};
  for (size_t i = 0; i < op->operand_count; i++)
    arena_push(self->arena, &operands, followed_type(self->unit, op_operand(op, i)));
  VEC_EACH (type, &operands)
    if ((*type)->kind != TYPE_TENSOR)
      return NULL;
  if (op->info->infer) {
    Text error = {0};
    const Type *inferred =
        op->info->infer(&(Inference){context, op, TYPES_OF(operands), &error, NULL});
    text_free(&error);
    return inferred;
  }
  if (!op_has_trait(op, OP_PRODUCT) || operands.items[0]->rank != 2 || operands.items[1]->rank != 2)
    return NULL;
  const Type *a = operands.items[0], *b = operands.items[1];
  return type_shaped(context, TYPE_TENSOR, SHAPE(a->dims[0], b->dims[1]), a->element);
}

static void guess_result_type(Guesser *self, const Op *op) {
  const Type *declared = op_result(op)->type, *right = right_result(self, op);
  if (!right || right == declared)
    return;
  Action *action =
      propose(self, arena_printf(self->arena, "Change the result type to %s", right->name));
  const Op *function = op_enclosing(op, OP_FUNCTION);
  bool is_returned = false;
  EACH_USE (use, op_result(op))
    is_returned |= op_has_trait(use->user, OP_RETURN);
  if (is_returned && function && function->range.end <= op->range.start)
    respell(self, action, function->range, declared, right);
  respell(self, action, op->range, declared, right);
  for (const Op *user = op->next; user; user = user->next)
    if (user->operand_count == 1 && !user->result_count && op_operand(user, 0) == op_result(op))
      respell(self, action, user->range, declared, right);
}

static void guess_in_mlir(Guesser *self) {
  const Op *op = op_at_diagnostic(self), *function = op ? op_enclosing(op, OP_FUNCTION) : NULL;
  if (op && op->result_count == 1 && diagnostic_severity(self->diagnostic) == SEVERITY_ERROR) {
    guess_result_type(self, op);
  } else if (op_has_trait(op, OP_RETURN) && op->operand_count == 1 && function &&
             function_type(function)->results.count == 1) {
    const Type *returned = op_operand_type(op, 0);
    respell(self,
            propose(self, arena_printf(self->arena, "Change the function's result type to %s",
                                       returned->name)),
            function->range, function_type(function)->results.items[0], returned);
  }
}

Actions fixes_guess(const Unit *unit, Arena *arena, const Diagnostic *diagnostic) {
  Guesser self = {unit, arena, diagnostic, .item = place_at(unit, diagnostic->range.start).item};
  if (diagnostic->fix_title) {
    Action *own = propose(&self, diagnostic->fix_title);
    arena_push(arena, &own->edits, diagnostic->fix);
  }
  if (!self.item || diagnostic->range.start < self.item->range.start)
    return self.actions;
  self.text = item_text(unit->document, self.item);
  self.range = range_new(diagnostic->range.start - self.item->range.start,
                         diagnostic->range.end - self.item->range.start);
  (unit_is_toy(unit) ? guess_in_toy : guess_in_mlir)(&self);
  return self.actions;
}
