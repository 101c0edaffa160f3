// Toy's built-in functions: which there are, and calls of them.
#include "dialects/toy.h"
#include "front/toy/scope.h"

#include <math.h>

// With no summary of its own, a function has its op's.
static const ToyBuiltin TOY_BUILTINS[] = {
    {"transpose", "a", "Reverses all dimensions of a tensor.", &TOY_TRANSPOSE, false},
    {"matmul", "a, b", "The matrix product: [M,K] x [K,N] gives [M,N].", &TOY_MATMUL, true},
    {"print", "a", "Prints a tensor, a row to a line.", &TOY_PRINT, false},
    {"abs", "a", NULL, &TOY_ABS, true},
    {"exp", "a", NULL, &TOY_EXP, true},
    {"log", "a", NULL, &TOY_LOG, true},
    {"sqrt", "a", NULL, &TOY_SQRT, true},
    {"tanh", "a", NULL, &TOY_TANH, true},
    {"sin", "a", NULL, &TOY_SIN, true},
    {"cos", "a", NULL, &TOY_COS, true},
    {"maximum", "a, b", NULL, &TOY_MAXIMUM, true},
    {"minimum", "a, b", NULL, &TOY_MINIMUM, true},
    {"pow", "a, b", NULL, &TOY_POW, true},
    {"greater", "a, b", NULL, &TOY_GREATER, true},
    {"sum", "a, axis", NULL, &TOY_SUM, true},
    {"max", "a, axis", NULL, &TOY_MAX, true},
    {"mean", "a, axis", NULL, &TOY_MEAN, true},
    {"broadcast", "a",
     "As an operand of an element-wise operation, stretches a to the other's shape by NumPy's "
     "rule.",
     &TOY_BROADCAST, true},
    {"repeat", "n, f, state, rest...",
     "Applies f(state, rest...) n times, each to the last result. f must keep the state's shapes.",
     &TOY_REPEAT, true},
    {"grad", "f, x, rest...", "The gradient of the scalar f(x, rest...) in x, a tensor or struct.",
     &TOY_GRAD, true},
};

static bool ends_with_run(ValueFields fields) {
  return fields.count && fields.items[fields.count - 1].arity == ARITY_VARIADIC;
}

static bool are_tensors(Context *context, ValueFields fields) {
  const Type *matrix = type_shaped(context, TYPE_TENSOR, SHAPE(1, 1), type_float(context, 64));
  VEC_EACH (field, &fields)
    if ((field->arity != ARITY_ONE &&
         !(ends_with_run(fields) && field == &fields.items[fields.count - 1])) ||
        !(constraint_holds(field->constraint, toy_generic_type(context)) ||
          constraint_holds(field->constraint, matrix)))
      return false;
  return true;
}

// A user's own `toy.exp` is their function, and has their shapes; their `toy.add` is just `+`.
static bool stands_for_tutorial_op(const OpInfo *op) {
  for (size_t i = 0; i < COUNT_OF(TOY_BUILTINS); i++)
    if (TOY_BUILTINS[i].op == op->namesake && op->namesake != &TOY_MATMUL)
      return !TOY_BUILTINS[i].can_be_redefined;
  return op->namesake;
}

static bool is_function(Context *context, const OpInfo *op) {
  VEC_EACH (field, &op->attrs)
    if (!field->is_optional)
      return false;
  return (op->traits & OP_LOADED) && !stands_for_tutorial_op(op) && !op->regions.count &&
         !op->successors.count && op->results.count == 1 && !ends_with_run(op->results) &&
         !(op->traits & OP_SEGMENTED) && are_tensors(context, op->operands) &&
         are_tensors(context, op->results);
}

ToyBuiltins toy_list_builtins(Context *context) {
  ToyBuiltins all = {0};
  for (size_t i = 0; i < COUNT_OF(TOY_BUILTINS); i++) {
    ToyBuiltin builtin = TOY_BUILTINS[i];
    builtin.summary = builtin.summary ? builtin.summary : builtin.op->summary;
    arena_push(&context->arena, &all, builtin);
  }
  const Dialect *dialect = map_get(&context->registry->dialects_by_name, str_from("toy"));
  for (const OpInfo *const *op = dialect->ops; *op; op++) {
    if (!is_function(context, *op))
      continue;
    Text parameters = {0};
    VEC_EACH (field, &(*op)->operands)
      text_printf(&parameters, "%s%s", parameters.count ? ", " : "",
                  *field->name ? field->name : "a");
    text_add(&parameters, ends_with_run((*op)->operands) ? "..." : "");
    ToyBuiltin added = {(*op)->name + strlen("toy."), text_finish(&parameters, &context->arena),
                        (*op)->summary, *op, true};
    size_t at = 0;
    while (at < all.count && strcmp(all.items[at].name, added.name) != 0)
      at++;
    if (at == all.count)
      arena_push(&context->arena, &all, added);
    all.items[at] = added;
  }
  return all;
}

const ToyBuiltin *toy_find_builtin(const Document *document, Str name) {
  VEC_EACH (builtin, &toy_file(document)->builtins)
    if (str_is(name, builtin->name))
      return builtin->can_be_redefined && map_get(&toy_file(document)->functions, name) ? NULL
                                                                                        : builtin;
  return NULL;
}

bool toy_check_argument_count(ToyScope *self, const ToyNode *node, size_t least, size_t most) {
  bool fits = node->child_count >= least && node->child_count <= most;
  if (!fits)
    diagnostics_add(&self->item->diagnostics, CODE_ARGUMENT_COUNT, node->range,
                    "'%.*s' takes %s%zu%s argument%s, but is given %u",
                    STR_ARG(str_range(self->text, node->name)), most == SIZE_MAX ? "at least " : "",
                    least,
                    most == least + 1 ? arena_printf(self->builder.arena, " or %zu", most) : "",
                    plural(MIN(most, least + 1)), node->child_count);
  return fits;
}

bool toy_take_integer(ToyScope *self, ToyValue operand, const char *role, int64_t *number) {
  const ToyNode *node = operand.node;
  double sign = 1;
  for (; node->kind == NODE_NEGATION || node->kind == NODE_PARENTHESES; node--)
    sign = node->kind == NODE_NEGATION ? -sign : sign;
  if (node->kind == NODE_NUMBER && !node->literal)
    return false;
  double value = node->kind == NODE_NUMBER ? sign * node->literal->elements[0].real : NAN;
  if (value != floor(value) || fabs(value) > 0x1p53) {
    diagnostics_add(&self->item->diagnostics, CODE_TYPE, operand.node->range,
                    "%s must be a whole number that is written out", role);
    return false;
  }
  *number = (int64_t)value;
  for (Op *op = operand.value->op, *next; op; op = next) {
    next = op->operand_count ? op_operand(op, 0)->op : NULL;
    rewrite_erase(&self->builder, op);
  }
  for (size_t i = self->item->mentions.count; i--;) {
    Mention *mention = self->item->mentions.items[i];
    if (mention->range.end <= operand.node->range.start && mention->kind == MENTION_EXPRESSION)
      break;
    if (mention->range.start >= operand.node->range.start &&
        mention->range.end <= operand.node->range.end)
      mention->value = NULL;
  }
  return true;
}

static ToyValue build_reduction(ToyScope *self, const ToyNode *node, const OpInfo *info,
                                const char *role) {
  const ToyValue *given = toy_children(self, node);
  int64_t axis = 0;
  if (!toy_check_argument_count(self, node, 1, 2) ||
      (node->child_count == 2 && !toy_take_integer(self, given[1], "the axis", &axis)))
    return toy_poison(self);
  ToyValue result = toy_build_on_tensors(self, given, 1, info, role);
  if (node->child_count == 2)
    rewrite_set_attr(&self->builder, result.value->op, "axis",
                     build_i64_attr(&self->builder, axis));
  return result;
}

// Until it is known what it is combined with, it stretches to itself.
static ToyValue build_broadcast(ToyScope *self, const ToyNode *node, const char *role) {
  if (!toy_check_argument_count(self, node, 1, 1))
    return toy_poison(self);
  ToyType tensor = {toy_generic_type(self->builder.context), NULL};
  Value *input = toy_require(self, *toy_children(self, node), &tensor, role).value;
  return (ToyValue){build_value(&self->builder, &TOY_BROADCAST, tensor.type, VALUES(input, input)),
                    .stretches = true};
}

static ToyValue build_builtin(ToyScope *self, const ToyNode *node, const ToyBuiltin *builtin) {
  const OpInfo *info = builtin->op;
  const char *role = arena_printf(self->builder.arena, "an argument of '%s'", builtin->name);
  if (info == &TOY_GRAD)
    return toy_build_grad(self, node);
  if (info == &TOY_REPEAT)
    return toy_build_repeat(self, node);
  if (info == &TOY_BROADCAST)
    return build_broadcast(self, node, role);
  if (info == &TOY_SUM || info == &TOY_MAX || info == &TOY_MEAN)
    return build_reduction(self, node, info, role);
  size_t count = info->operands.count;
  return toy_check_argument_count(self, node, count,
                                  ends_with_run(info->operands) ? SIZE_MAX : count)
             ? toy_build_on_tensors(self, toy_children(self, node), node->child_count, info, role)
             : toy_poison(self);
}

ToyValue toy_build_builtin_call(ToyScope *self, const ToyNode *node, const ToyBuiltin *builtin) {
  Mention *mention = toy_mention(self, MENTION_BUILTIN, node->name, NULL);
  ToyValue result = build_builtin(self, node, builtin);
  if (!toy_is_poison(result)) {
    mention->value = result.value;
    mention->op = self->builder.block->last;
  }
  return result;
}
