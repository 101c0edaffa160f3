#include "dialects/function_like.h"
#include "dialects/toy.h"
#include "front/toy/scope.h"
#include "front/toy/tokens.h"

typedef struct {
  ToyScope scope;
  const ToyNode *first_return;
  bool may_return_anything; // a broken statement may have been the `return`
} FunctionBuilder;

static void define(ToyScope *self, MentionKind kind, const ToyNode *node, ToyValue value) {
  Str name = str_range(self->text, node->name);
  Mention *mention = toy_mention(self, kind, node->name, value.value);
  mention->defines = true;
  mention->definition = mention;
  mention->extent = node->range;
  mention->struct_name = value.struct_name;
  mention->is_used = node->kind != NODE_DECLARATION || name.data[0] == '_';

  Mention *first = map_get(&self->variables, name);
  if (first && node->kind != NODE_BROKEN) {
    Diagnostic *error = diagnostics_add(
        &self->item->diagnostics, CODE_REDEFINITION, node->name,
        "redefinition of '%.*s'; values cannot be changed, so give this one a new name",
        STR_ARG(name));
    diagnostics_note(&self->item->diagnostics, error, first->range, "first defined here");
    first->is_used = mention->is_used = true;
  }
  map_put(&self->variables, name, mention);
}

static void build_parameter(ToyScope *self, const ToyNode *node) {
  ToyMember parameter = {arena_string(self->builder.arena, str_range(self->text, node->name)),
                         toy_binding_type(self->document, self->item, node)};
  arena_push(self->builder.arena, &toy_item(self->item)->signature->members, parameter);
  Value *argument = rewrite_add_argument(&self->builder, self->builder.block, parameter.type.type);
  define(self, MENTION_PARAMETER, node,
         (ToyValue){argument, .struct_name = parameter.type.struct_name});
}

static const Attr *named_shape(Builder *builder, const Literal *shape) {
  const Attr *entries[LIMIT_RANK];
  for (size_t i = 0; i < shape->rank; i++)
    entries[i] = shape->names[i].length ? attr_text(builder->arena, ATTR_STRING, shape->names[i])
                                        : build_i64_attr(builder, shape->dims[i]);
  return attr_array(builder->arena, entries, shape->rank);
}

static void set_named_shapes(Builder *builder, Op *function, const ToySyntax *syntax) {
  const Attr **all = ARENA_ARRAY(builder->arena, const Attr *, syntax->parameter_count);
  bool has_any = false;
  for (size_t i = 0; i < syntax->parameter_count; i++) {
    const Literal *shape = syntax->nodes.items[i].literal;
    bool has_names = shape && shape->names;
    has_any |= has_names;
    all[i] = attr_dictionary(builder->arena,
                             has_names ? NAMED({TOY_NAMED_SHAPE, named_shape(builder, shape)})
                                       : (NamedAttrs){0});
  }
  if (has_any)
    rewrite_set_attr(builder, function, "arg_attrs",
                     attr_array(builder->arena, all, syntax->parameter_count));
}

static void build_declaration(ToyScope *self, const ToyNode *node) {
  ToyType declared = toy_binding_type(self->document, self->item, node);
  bool is_plain = declared.type->is_unranked;
  const char *role = is_plain && vec_last(&self->operands)->value
                         ? ""
                         : arena_printf(self->builder.arena, "the value of '%.*s'",
                                        STR_ARG(str_range(self->text, node->name)));
  ToyValue value = toy_require(self, vec_pop(&self->operands), is_plain ? NULL : &declared, role);
  if (declared.type->kind == TYPE_TENSOR && !is_plain)
    value.value = build_value(&self->builder, &TOY_RESHAPE, declared.type, VALUES(value.value));
  if (declared.type->kind == TYPE_UNKNOWN)
    value = toy_poison(self);
  value.struct_name = declared.struct_name ? declared.struct_name : value.struct_name;
  define(self, MENTION_VARIABLE, node, value);
}

static void build_return(FunctionBuilder *self, const ToyNode *node) {
  ToyScope *scope = &self->scope;
  ToyValue value = node->child_count
                       ? toy_require(scope, vec_pop(&scope->operands), NULL, "returned")
                       : (ToyValue){0};
  if (self->first_return)
    return;
  self->first_return = node;
  toy_item(scope->item)->signature->result =
      (ToyType){value.value ? value.value->type : NULL, value.struct_name};
  build_effect(&scope->builder, &TOY_RETURN, (Values){&value.value, value.value != NULL});
}

// The names in it still count as uses, and the one that it declares stands for poison.
static void build_broken(FunctionBuilder *self, const ToyNode *node) {
  ToyScope *scope = &self->scope;
  Str text = str_slice(scope->text, 0, node->range.end);
  size_t declarations = 0;
  for (ToyToken token = toy_next_token(text, node->range.start); token.kind != TOY_END;
       token = toy_next_token(text, token.range.end)) {
    Mention *definition =
        token.kind == TOY_NAME ? map_get(&scope->variables, str_range(text, token.range)) : NULL;
    if (definition && token.range.start != node->name.start)
      toy_use_variable(scope, definition, token.range);
    declarations += token.kind == TOY_VAR_WORD;
    scope->may_lack_names |= (token.kind == '=' && !range_length(node->name)) ||
                             declarations > (range_length(node->name) > 0);
    self->may_return_anything |= token.kind == TOY_RETURN_WORD || !range_length(node->name);
  }
  if (!range_length(node->name))
    return;
  // In `var x1, 2> = ...` and in `Layer = ...`, what seems to be the name is not.
  int after = toy_next_token(text, node->name.end).kind;
  scope->may_lack_names |= node->name.start == node->range.start
                               ? !map_get(&scope->variables, str_range(text, node->name))
                               : after == ',' || after == '>';
  define(scope, MENTION_VARIABLE, node, toy_poison(scope));
}

static void build_node(FunctionBuilder *self, const ToyNode *node) {
  ToyScope *scope = &self->scope;
  scope->builder.range = node->range;
  switch (node->kind) {
  case NODE_PARAMETER:
    build_parameter(scope, node);
    break;
  case NODE_DECLARATION:
    build_declaration(scope, node);
    break;
  case NODE_RETURN:
    build_return(self, node);
    break;
  case NODE_STATEMENT:
    scope->operands.count--;
    break;
  case NODE_BROKEN:
    build_broken(self, node);
    break;
  default:
    toy_build_expression(scope, node);
  }
}

static void warn(FunctionBuilder *self) {
  Item *item = self->scope.item;
  const ToySyntax *syntax = toy_item(item)->syntax;
  if (diagnostics_error_count(&syntax->diagnostics))
    return;
  VEC_EACH (each, &item->mentions)
    if ((*each)->kind == MENTION_VARIABLE && (*each)->defines && !(*each)->is_used)
      diagnostics_add(&item->diagnostics, CODE_UNUSED, (*each)->range, "unused variable '%.*s'",
                      STR_ARG(str_range(self->scope.text, (*each)->range)));
  if (self->first_return && self->first_return != vec_last(&syntax->nodes)) {
    const ToyNode *next = self->first_return + 1;
    while (next->kind > NODE_BROKEN)
      next++;
    Diagnostic *warning =
        diagnostics_add(&item->diagnostics, CODE_UNREACHABLE,
                        range_new(next->range.start, vec_last(&syntax->nodes)->range.end),
                        "unreachable code: it comes after a 'return'");
    diagnostics_note(&item->diagnostics, warning, self->first_return->range,
                     "the function returns here");
  }
  if (toy_find_builtin(self->scope.document, syntax->name) &&
      !toy_find_builtin(self->scope.document, syntax->name)->can_be_redefined)
    diagnostics_add(&item->diagnostics, CODE_UNREACHABLE, syntax->name_range,
                    "this function is never called: '%s' always means the built-in",
                    syntax->name.data);
}

void toy_build_function(Document *document, Item *item, Builder builder) {
  const ToySyntax *syntax = toy_item(item)->syntax;
  Context *context = builder.context;
  builder.range = range_new(syntax->range.start, syntax->name_range.end);
  Op *function = build_function(&builder, &TOY_FUNC, syntax->name.data,
                                type_function(context, (Types){0}, (Types){0}), true);
  symbol_set_private(&builder, function, !str_is(syntax->name, "main"));

  FunctionBuilder self = {.scope = {document, item, item_text(document, item),
                                    builder_at_end(&builder, op_body(function)),
                                    .may_lack_names = syntax->has_broken_header}};
  VEC_EACH (node, &syntax->nodes)
    build_node(&self, node);
  ToyType *result = &toy_item(item)->signature->result;
  if (!self.first_return) {
    self.scope.builder.range = range_new(MAX(syntax->range.end, 1) - 1, syntax->range.end);
    Value *poison = self.may_return_anything ? toy_poison(&self.scope).value : NULL;
    result->type = poison ? poison->type : NULL;
    build_effect(&self.scope.builder, &TOY_RETURN, (Values){&poison, poison != NULL});
  }
  Types inputs = values_types(builder.arena, VALUES_OF(op_body(function)->arguments));
  rewrite_set_attr(
      &builder, function, "function_type",
      attr_type(builder.arena,
                type_function(context, inputs, (Types){&result->type, result->type != NULL})));
  set_named_shapes(&builder, function, syntax);
  toy_item(item)->signature->repeated = toy_repeated_parameters(&self.scope, function);
  warn(&self);
  map_free(&self.scope.variables);
  map_free(&self.scope.unknown_names);
  vec_free(&self.scope.operands);
}
