#include "dialects/toy.h"
#include "front/toy/scope.h"
#include "support/spelling.h"

static Diagnostics *diagnostics_of(const ToyScope *self) {
  return &self->item->diagnostics;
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
  if (operand.stretches) {
    diagnostics_add(diagnostics_of(self), CODE_TYPE, node->range,
                    "a broadcast cannot be %s: it takes its shape from the other operand of an "
                    "element-wise operation, as in 'a + broadcast(b)'",
                    *role ? role : "a variable's value");
    return toy_poison(self);
  }
  const Type *type = operand.value->type;
  if (!wanted || toy_is_poison(operand) || wanted->type == type ||
      (wanted->type->kind == TYPE_TENSOR && type->kind == TYPE_TENSOR))
    return operand;
  if (wanted->type->kind != TYPE_UNKNOWN) {
    bool differ_inside =
        type->kind == wanted->type->kind && type->members.count == wanted->type->members.count;
    const char *fields =
        type->kind == wanted->type->kind && wanted->struct_name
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

// Each `broadcast` moves behind the other operand, whose shape it is to take.
static void stretch(ToyScope *self, ToyValue *pair) {
  Value *inputs[2];
  for (size_t i = 0; i < 2; i++)
    inputs[i] = pair[i].stretches ? op_operand(pair[i].value->op, 0) : pair[i].value;
  for (size_t i = 0; i < 2; i++) {
    if (pair[i].stretches && inputs[!i] && !type_is_toy_struct(inputs[!i]->type)) {
      rewrite_move(&self->builder, pair[i].value->op, self->builder.block, self->builder.before);
      rewrite_set_operand(&self->builder, pair[i].value->op, 1, inputs[!i]);
    }
    pair[i].stretches = false;
  }
}

ToyValue toy_build_on_tensors(ToyScope *self, const ToyValue *given, size_t count,
                              const OpInfo *info, const char *role) {
  ToyType tensor = {toy_generic_type(self->builder.context), NULL};
  Value **operands = ARENA_ARRAY(self->builder.arena, Value *, count);
  ToyValue pair[2];
  if (count == 2 && (info->traits & OP_ELEMENTWISE)) {
    memory_copy(pair, given, sizeof pair);
    stretch(self, pair);
    given = pair;
  }
  for (size_t i = 0; i < count; i++) {
    bool repeats_mistake = i && given[0].value && given[i].value &&
                           type_is_toy_struct(given[0].value->type) &&
                           type_is_toy_struct(given[i].value->type);
    operands[i] = repeats_mistake ? operands[0] : toy_require(self, given[i], &tensor, role).value;
  }
  Op *op = build_op(
      &self->builder, info,
      (OpParts){.operands = {operands, count}, .results = {&tensor.type, info->results.count > 0}});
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
    return (ToyValue){definition->value, .struct_name = definition->struct_name};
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
static Value *gather_constants(ToyScope *self, const ToyNode *node, Value **members,
                               const Type *type) {
  const Attr **values = ARENA_ARRAY(self->builder.arena, const Attr *, node->child_count);
  for (size_t i = 0; i < node->child_count; i++) {
    values[i] = value_constant(members[i]);
    rewrite_erase(&self->builder, members[i]->op);
  }
  while (self->item->mentions.count &&
         (*vec_last(&self->item->mentions))->range.start > node->range.start)
    self->item->mentions.count--;
  return build_toy_constant(&self->builder,
                            attr_array(self->builder.arena, values, node->child_count), type);
}

static ToyValue build_struct_literal(ToyScope *self, const ToyNode *node) {
  Arena *arena = self->builder.arena;
  Value **members = ARENA_ARRAY(arena, Value *, node->child_count);
  const Type **types = ARENA_ARRAY(arena, const Type *, node->child_count);
  if (!node->child_count)
    diagnostics_add(diagnostics_of(self), CODE_LITERAL, node->range,
                    "empty literal: a struct needs at least one field");
  bool is_valid = node->child_count > 0, is_constant = true;
  size_t bytes = 0, depth = 0;
  for (size_t i = 0; i < node->child_count; i++) {
    ToyValue member = toy_require(self, toy_children(self, node)[i], NULL, "a field");
    ToyNodeKind kind = toy_children(self, node)[i].node->kind;
    members[i] = member.value;
    types[i] = member.value->type->kind == TYPE_TENSOR ? toy_generic_type(self->builder.context)
                                                       : member.value->type;
    bytes += types[i]->name_length;
    depth = MAX(depth, types[i]->depth);
    is_valid &= !toy_is_poison(member);
    is_constant &= kind >= NODE_NUMBER && kind <= NODE_STRUCT_LITERAL && value_constant(members[i]);
  }
  bool is_too_large = !is_constant && (bytes > LIMIT_TYPE_BYTES || depth > LIMIT_NESTING + 1);
  if (is_too_large)
    diagnostics_add(diagnostics_of(self), CODE_LIMIT, node->range,
                    "this struct is past the limit of %d levels of nesting, or of 1 MiB as a type",
                    LIMIT_NESTING);
  if (!is_valid || is_too_large)
    return toy_poison(self);
  const Type *type =
      type_struct(self->builder.context, &TOY_STRUCT_TYPE, (Types){types, node->child_count});
  return (ToyValue){.value = is_constant ? gather_constants(self, node, members, type)
                                         : build_value(&self->builder, &TOY_STRUCT_MAKE, type,
                                                       (Values){members, node->child_count})};
}

static ToyValue build_access(ToyScope *self, const ToyNode *node) {
  ToyValue owner = toy_require(self, *toy_children(self, node), NULL, "asked for a field");
  Str name = str_range(self->text, node->name);
  Mention *mention = toy_mention(self, MENTION_FIELD, node->name, NULL);
  mention->struct_name = owner.struct_name;
  const Item *definition =
      owner.struct_name ? map_get(&toy_file(self->document)->structs, str_from(owner.struct_name))
                        : NULL;
  if (toy_is_poison(owner))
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
                      .struct_name =
                          struct_name ? arena_string(arena, str_from(struct_name)) : NULL};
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

const Item *toy_find_callee(ToyScope *self, const ToyNode *node, Range name, size_t count) {
  const Item *callee = toy_mention_item(self->document, self->item, MENTION_FUNCTION, name);
  if (!callee || toy_item(callee)->syntax->has_broken_header)
    return NULL;
  size_t wanted = toy_item(callee)->syntax->parameter_count;
  if (count != wanted)
    diagnostics_add(diagnostics_of(self), CODE_ARGUMENT_COUNT, node->range,
                    "'%.*s' takes %zu argument%s, but is given %zu",
                    STR_ARG(str_range(self->text, name)), wanted, plural(wanted), count);
  return count == wanted ? callee : NULL;
}

ToyValue toy_build_call(ToyScope *self, const Item *callee, const ToyValue *given, size_t count) {
  Arena *arena = self->builder.arena;
  Mention *mention = *vec_last(&self->item->mentions);
  const ToySyntax *syntax = toy_item(callee)->syntax;
  // In a cycle of calls the callee is not built yet. The shape analysis reports the cycle.
  const ToySignature *signature = syntax->link_state == LINKED ? toy_item(callee)->signature : NULL;
  ToyType result =
      signature
          ? signature->result
          : (ToyType){syntax->returns_value ? toy_generic_type(self->builder.context) : NULL, NULL};
  self->may_repeat |= signature && signature->repeated;
  Value **arguments = ARENA_ARRAY(arena, Value *, count);
  for (size_t i = 0; i < count; i++) {
    const ToyType *wanted = signature ? &signature->members.items[i].type : NULL;
    bool is_plainly_right = given[i].value && !given[i].stretches &&
                            (!wanted || (wanted->type->kind == TYPE_TENSOR &&
                                         given[i].value->type->kind == TYPE_TENSOR));
    arguments[i] =
        is_plainly_right
            ? given[i].value
            : toy_require(self, given[i], wanted,
                          arena_printf(arena, "argument %zu of '%s'", i + 1, syntax->name.data))
                  .value;
  }
  Op *call = build_op(&self->builder, &TOY_GENERIC_CALL,
                      (OpParts){{arguments, count},
                                {&result.type, result.type != NULL},
                                NAMED({"callee", attr_text(arena, ATTR_SYMBOL, syntax->name)}),
                                NULL});
  mention->op = call;
  mention->value = result.type ? op_result(call) : NULL;
  return (ToyValue){
      mention->value,
      .struct_name = result.struct_name ? arena_string(arena, str_from(result.struct_name)) : NULL};
}

static ToyValue build_call_node(ToyScope *self, const ToyNode *node) {
  const ToyBuiltin *builtin = toy_find_builtin(self->document, str_range(self->text, node->name));
  if (builtin)
    return toy_build_builtin_call(self, node, builtin);
  const Item *callee = toy_find_callee(self, node, node->name, node->child_count);
  return callee ? toy_build_call(self, callee, toy_children(self, node), node->child_count)
                : toy_poison(self);
}

// Then it has no value of its own, and its parent looks the function up.
static bool names_function(const ToyScope *self, const ToyNode *node) {
  const ToyBuiltin *builtin =
      node->applied_by
          ? toy_find_builtin(self->document,
                             str_from(node->applied_by == APPLIED_BY_GRAD ? "grad" : "repeat"))
          : NULL;
  return builtin && !(builtin->op->traits & OP_LOADED);
}

static ToyValue build_node(ToyScope *self, const ToyNode *node) {
  static const OpInfo *const OPERATORS[] = {&TOY_ADD, &TOY_SUB, &TOY_MUL, &TOY_DIV};
  switch (node->kind) {
  case NODE_VARIABLE:
    return names_function(self, node) ? (ToyValue){0} : build_variable(self, node);
  case NODE_NUMBER:
  case NODE_TENSOR:
    return build_literal(self, node);
  case NODE_STRUCT_LITERAL:
    return build_struct_literal(self, node);
  case NODE_CALL:
    return build_call_node(self, node);
  case NODE_ACCESS:
    return build_access(self, node);
  case NODE_NEGATION:
    return toy_build_on_tensors(self, toy_children(self, node), 1, &TOY_NEG,
                                "the operand of a minus sign");
  case NODE_BINARY:
    return toy_build_on_tensors(self, toy_children(self, node), 2,
                                OPERATORS[strcspn("+-*/", (char[]){node->sign, '\0'})],
                                "an operand of arithmetic");
  default:
    return *toy_children(self, node);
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
