#include "dialects/toy.h"
#include "front/toy/scope.h"
#include "support/spelling.h"

static const ToyBuiltin TOY_BUILTINS[] = {
    {"transpose", "a", "Reverses all dimensions of a tensor.", &TOY_TRANSPOSE, false},
    {"matmul", "a, b", "The matrix product: [M,K] x [K,N] gives [M,N].", &TOY_MATMUL, true},
    {"print", "a", "Prints a tensor, a row to a line.", &TOY_PRINT, false},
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

static bool is_function(Context *context, const OpInfo *op) {
  VEC_EACH (field, &op->attrs)
    if (!field->is_optional)
      return false;
  return (op->traits & OP_LOADED) && !op->namesake && !op->regions.count && !op->successors.count &&
         op->results.count == 1 && !ends_with_run(op->results) && !(op->traits & OP_SEGMENTED) &&
         are_tensors(context, op->operands) && are_tensors(context, op->results);
}

ToyBuiltins toy_list_builtins(Context *context) {
  ToyBuiltins all = {0};
  for (size_t i = 0; i < COUNT_OF(TOY_BUILTINS); i++)
    arena_push(&context->arena, &all, TOY_BUILTINS[i]);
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
    arena_push(&context->arena, &all, added);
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

static Diagnostics *diagnostics_of(const ToyScope *self) {
  return &self->item->diagnostics;
}

static bool is_poison(ToyValue operand) {
  return operand.value && operand.value->type->kind == TYPE_UNKNOWN;
}

ToyValue toy_poison(ToyScope *self) {
  static const OpInfo POISON = {.name = "toy.poison", .traits = OP_OPAQUE};
  return (ToyValue){.value = build_value(&self->builder, &POISON,
                                         type_unknown(self->builder.context), NO_VALUES)};
}

Mention *toy_mention(ToyScope *self, MentionKind kind, Range range, Value *value) {
  Mention *mention = mentions_add(&self->item->mentions, self->builder.arena, kind, range);
  mention->value = value;
  return mention;
}

static const char *describe(ToyScope *self, const Type *type, const char *struct_name) {
  if (!type_is_toy_struct(type))
    return "a tensor";
  if (struct_name)
    return arena_printf(self->builder.arena, "the struct '%s'", struct_name);
  return arena_printf(self->builder.arena, "a struct of %zu field%s", type->members.count,
                      plural(type->members.count));
}

ToyValue toy_require(ToyScope *self, ToyValue operand, const ToyType *wanted, const char *role) {
  const ToyNode *node = operand.node;
  if (!operand.value) {
    while (node->kind == NODE_PARENTHESES)
      node--;
    diagnostics_add(diagnostics_of(self), CODE_NO_VALUE, node->range,
                    "'%.*s' returns nothing, so it cannot be %s",
                    STR_ARG(str_range(self->text, node->name)), role);
    return toy_poison(self);
  }
  const Type *type = operand.value->type;
  if (!wanted || is_poison(operand) || wanted->type == type ||
      (wanted->type->kind == TYPE_TENSOR && type->kind == TYPE_TENSOR))
    return operand;
  if (wanted->type->kind != TYPE_UNKNOWN) {
    bool differ_inside =
        type->kind == wanted->type->kind && type->members.count == wanted->type->members.count;
    const char *fields =
        type->kind == wanted->type->kind
            ? arena_printf(self->builder.arena, ", of %zu field%s", wanted->type->members.count,
                           plural(wanted->type->members.count))
            : "";
    diagnostics_add(diagnostics_of(self), CODE_TYPE, node->range,
                    "%s must be %s%s, but this is %s%s", role,
                    describe(self, wanted->type, wanted->struct_name), fields,
                    describe(self, type, operand.struct_name),
                    differ_inside ? " whose fields are of other kinds" : "");
  }
  return toy_poison(self);
}

static ToyValue *children_of(ToyScope *self, const ToyNode *node) {
  return self->operands.items + self->operands.count - node->child_count;
}

// An op on tensors. It is built even of poison, which the shape analysis then passes along.
static ToyValue build_on_tensors(ToyScope *self, const ToyNode *node, const OpInfo *info,
                                 const char *role) {
  ToyType tensor = {toy_generic_type(self->builder.context), NULL};
  Value **operands = ARENA_ARRAY(self->builder.arena, Value *, node->child_count);
  const ToyValue *given = children_of(self, node);
  for (size_t i = 0; i < node->child_count; i++) {
    bool repeats_mistake = i && given[0].value && given[i].value &&
                           type_is_toy_struct(given[0].value->type) &&
                           type_is_toy_struct(given[i].value->type);
    operands[i] = repeats_mistake ? operands[0] : toy_require(self, given[i], &tensor, role).value;
  }
  Op *op = build_op(&self->builder, info,
                    (OpParts){.operands = {operands, node->child_count},
                              .results = {&tensor.type, info->results.count > 0}});
  return (ToyValue){.value = op->result_count ? op_result(op) : NULL};
}

void toy_use_variable(ToyScope *self, Mention *definition, Range range) {
  Mention *use = toy_mention(self, definition->kind, range, definition->value);
  use->definition = definition;
  use->struct_name = definition->struct_name;
  definition->is_used = true;
}

static ToyValue build_variable(ToyScope *self, const ToyNode *node) {
  Str name = str_range(self->text, node->name);
  Mention *definition = map_get(&self->variables, name);
  if (definition) {
    toy_use_variable(self, definition, node->name);
    return (ToyValue){definition->value, definition->struct_name, NULL};
  }
  toy_mention(self, MENTION_VARIABLE, node->name, NULL);
  bool is_explained = self->may_lack_names || map_get(&self->unknown_names, name);
  map_put(&self->unknown_names, name, node);
  Diagnostic *error = is_explained
                          ? NULL
                          : diagnostics_add(diagnostics_of(self), CODE_UNKNOWN_NAME, node->name,
                                            "unknown variable '%.*s'", STR_ARG(name));
  NearName near = near_name_start(name);
  for (size_t i = 0; error && i < self->item->mentions.count; i++) {
    const Mention *other = self->item->mentions.items[i];
    if (other->defines && mention_is_local(other))
      near_name_consider(&near, str_range(self->text, other->range));
  }
  diagnostics_suggest(diagnostics_of(self), error, node->name, near.best);
  if (near.best.length) // it is not unused, but misspelt
    ((Mention *)map_get(&self->variables, near.best))->is_used = true;
  return toy_poison(self);
}

static ToyValue build_literal(ToyScope *self, const ToyNode *node) {
  if (!node->literal)
    return toy_poison(self);
  Context *context = self->builder.context;
  const Type *type =
      type_shaped(context, TYPE_TENSOR, literal_shape(node->literal), type_float(context, 64));
  const Attr *value = attr_dense(self->builder.arena, type, node->literal->elements,
                                 (size_t)type_element_count(type));
  return (ToyValue){.value = build_toy_constant(&self->builder, value, type)};
}

// The members were built as constants of their own; they move into this one.
static ToyValue build_struct_literal(ToyScope *self, const ToyNode *node) {
  Arena *arena = self->builder.arena;
  const Attr **values = ARENA_ARRAY(arena, const Attr *, node->child_count);
  const Type **types = ARENA_ARRAY(arena, const Type *, node->child_count);
  if (!node->child_count)
    diagnostics_add(diagnostics_of(self), CODE_LITERAL, node->range,
                    "empty literal: a struct needs at least one field");
  bool is_valid = node->child_count > 0;
  for (size_t i = 0; i < node->child_count; i++) {
    Value *member = children_of(self, node)[i].value;
    values[i] = value_constant(member);
    types[i] =
        member->type->kind == TYPE_TENSOR ? toy_generic_type(self->builder.context) : member->type;
    is_valid &= values[i] != NULL;
    rewrite_erase(&self->builder, member->op);
  }
  while (self->item->mentions.count &&
         (*vec_last(&self->item->mentions))->range.start > node->range.start)
    self->item->mentions.count--;
  if (!is_valid)
    return toy_poison(self);
  const Type *type =
      type_struct(self->builder.context, &TOY_STRUCT_TYPE, (Types){types, node->child_count});
  return (ToyValue){.value = build_toy_constant(
                        &self->builder, attr_array(arena, values, node->child_count), type)};
}

static ToyValue build_access(ToyScope *self, const ToyNode *node) {
  ToyValue owner = toy_require(self, *children_of(self, node), NULL, "asked for a field");
  Str name = str_range(self->text, node->name);
  Mention *mention = toy_mention(self, MENTION_FIELD, node->name, NULL);
  mention->struct_name = owner.struct_name;
  const Item *definition =
      owner.struct_name ? map_get(&toy_file(self->document)->structs, str_from(owner.struct_name))
                        : NULL;
  if (is_poison(owner))
    return owner;
  if (!definition) {
    diagnostics_add(
        diagnostics_of(self), CODE_TYPE, node->name,
        "%s has no field '%.*s'; to have fields, a variable or parameter must be declared with the "
        "name of its struct",
        describe(self, owner.value->type, NULL), STR_ARG(name));
    return toy_poison(self);
  }
  Arena *arena = self->builder.arena;
  const ToyMember *field =
      toy_find_field(toy_item(definition)->signature, arena_string(arena, name));
  if (field) {
    const char *struct_name = field->type.struct_name;
    mention->value =
        build_toy_struct_access(&self->builder, owner.value,
                                (size_t)(field - toy_item(definition)->signature->members.items));
    return (ToyValue){mention->value,
                      struct_name ? arena_string(arena, str_from(struct_name)) : NULL, NULL};
  }
  NearName near = near_name_start(name);
  Diagnostic *error =
      diagnostics_add(diagnostics_of(self), CODE_UNKNOWN_NAME, node->name,
                      "the struct '%s' has no field '%.*s'", owner.struct_name, STR_ARG(name));
  for (size_t i = 0; error && i < toy_item(definition)->signature->members.count; i++)
    near_name_consider(&near, str_from(toy_item(definition)->signature->members.items[i].name));
  diagnostics_suggest(diagnostics_of(self), error, node->name, near.best);
  return toy_poison(self);
}

static bool check_argument_count(ToyScope *self, const ToyNode *node, size_t count) {
  if (node->child_count != count)
    diagnostics_add(diagnostics_of(self), CODE_ARGUMENT_COUNT, node->range,
                    "'%.*s' takes %zu argument%s, but is given %u",
                    STR_ARG(str_range(self->text, node->name)), count, plural(count),
                    node->child_count);
  return node->child_count == count;
}

static ToyValue build_builtin_call(ToyScope *self, const ToyNode *node, const ToyBuiltin *builtin) {
  Mention *mention = toy_mention(self, MENTION_BUILTIN, node->name, NULL);
  ValueFields fields = builtin->op->operands;
  if (!check_argument_count(
          self, node, ends_with_run(fields) ? MAX(fields.count, node->child_count) : fields.count))
    return toy_poison(self);
  ToyValue result =
      build_on_tensors(self, node, builtin->op,
                       arena_printf(self->builder.arena, "an argument of '%s'", builtin->name));
  mention->value = result.value;
  mention->op = self->builder.block->last;
  return result;
}

static ToyValue build_user_call(ToyScope *self, const ToyNode *node) {
  Arena *arena = self->builder.arena;
  const Item *callee = toy_mention_item(self->document, self->item, MENTION_FUNCTION, node->name);
  Mention *mention = *vec_last(&self->item->mentions);
  if (!callee || toy_item(callee)->syntax->has_broken_header ||
      !check_argument_count(self, node, toy_item(callee)->syntax->parameter_count))
    return toy_poison(self);

  // In a cycle of calls the callee is not built yet. The shape analysis reports the cycle.
  const ToySignature *signature =
      toy_item(callee)->syntax->link_state == LINKED ? toy_item(callee)->signature : NULL;
  ToyType result = signature ? signature->result
                             : (ToyType){toy_item(callee)->syntax->returns_value
                                             ? toy_generic_type(self->builder.context)
                                             : NULL,
                                         NULL};
  Value **arguments = ARENA_ARRAY(arena, Value *, node->child_count);
  for (size_t i = 0; i < node->child_count; i++) {
    ToyValue argument = children_of(self, node)[i];
    const ToyType *wanted = signature ? &signature->members.items[i].type : NULL;
    bool is_plainly_right =
        argument.value && (!wanted || (wanted->type->kind == TYPE_TENSOR &&
                                       argument.value->type->kind == TYPE_TENSOR));
    arguments[i] = is_plainly_right ? argument.value
                                    : toy_require(self, argument, wanted,
                                                  arena_printf(arena, "argument %zu of '%s'", i + 1,
                                                               toy_item(callee)->syntax->name.data))
                                          .value;
  }
  Op *call = build_op(
      &self->builder, &TOY_GENERIC_CALL,
      (OpParts){{arguments, node->child_count},
                {&result.type, result.type != NULL},
                NAMED({"callee", attr_text(arena, ATTR_SYMBOL, toy_item(callee)->syntax->name)}),
                NULL});
  mention->op = call;
  mention->value = result.type ? op_result(call) : NULL;
  return (ToyValue){mention->value,
                    result.struct_name ? arena_string(arena, str_from(result.struct_name)) : NULL,
                    NULL};
}

static ToyValue build_node(ToyScope *self, const ToyNode *node) {
  static const OpInfo *const OPERATORS[] = {&TOY_ADD, &TOY_SUB, &TOY_MUL, &TOY_DIV};
  const ToyBuiltin *builtin;
  switch (node->kind) {
  case NODE_VARIABLE:
    return build_variable(self, node);
  case NODE_NUMBER:
  case NODE_TENSOR:
    return build_literal(self, node);
  case NODE_STRUCT_LITERAL:
    return build_struct_literal(self, node);
  case NODE_CALL:
    builtin = toy_find_builtin(self->document, str_range(self->text, node->name));
    return builtin ? build_builtin_call(self, node, builtin) : build_user_call(self, node);
  case NODE_ACCESS:
    return build_access(self, node);
  case NODE_NEGATION:
    return build_on_tensors(self, node, &TOY_NEG, "the operand of a minus sign");
  case NODE_BINARY:
    return build_on_tensors(self, node, OPERATORS[strcspn("+-*/", (char[]){node->sign, '\0'})],
                            "an operand of arithmetic");
  default:
    return *children_of(self, node);
  }
}

void toy_build_expression(ToyScope *self, const ToyNode *node) {
  ToyValue result = build_node(self, node);
  result.node = node;
  self->operands.count -= node->child_count;
  vec_push(&self->operands, result);
  if (node->kind != NODE_VARIABLE)
    toy_mention(self, MENTION_EXPRESSION, node->range, result.value)->struct_name =
        result.struct_name;
}
