// The context comes from tokens, since the statement under the cursor is seldom correct.
#include "front/toy/tokens.h"
#include "ide/completion.h"
#include "ide/describe.h"
#include "ide/instances.h"

static void offer_keyword(Completer *self, const char *word, const char *snippet) {
  if (completer_wants(self, str_from(word)))
    completer_add(self, COMPLETION_KEYWORD, str_from(word))->snippet = snippet;
}

static void offer_items(Completer *self) {
  offer_keyword(self, "def", "def ${1:name}(${2}) {\n\t$0\n}");
  offer_keyword(self, "struct", "struct ${1:Name} {\n\t$0\n}");
  if (!map_get(&toy_file(self->unit->document)->functions, str_from("main")) &&
      completer_wants(self, str_from("def main")))
    completer_add(self, COMPLETION_SNIPPET, str_from("def main"))->snippet =
        "def main() {\n\t$0\n}";
}

// Only the name: an editor types over a `)` that it added itself, but not over one from a snippet.
static void offer_call(Completer *self, Str name, Signature signature) {
  Completion *entry = completer_add(self, COMPLETION_FUNCTION, name);
  entry->detail = signature.label;
  entry->documentation = signature.documentation;
}

static void offer_definitions(Completer *self, ItemKind kind) {
  VEC_EACH (each, &self->unit->document->items) {
    const Item *item = *each;
    if (item->kind != kind || item == self->item ||
        !completer_wants(self, toy_item(item)->syntax->name))
      continue;
    size_t start = item->range.start + toy_item(item)->syntax->name_range.start;
    Place name = place_of_name(self->unit, start);
    if (kind == ITEM_STRUCT) {
      Completion *entry = completer_add(self, COMPLETION_STRUCT, toy_item(item)->syntax->name);
      entry->detail = describe_struct(item, self->arena);
      entry->documentation = name.mention ? describe_comment_above(name, self->arena) : NULL;
    } else if (name.mention && !str_is(toy_item(item)->syntax->name, "main")) {
      offer_call(self, toy_item(item)->syntax->name, describe_function(name, self->arena));
    }
  }
}

// A variable is not in scope within its own declaration.
static bool is_in_scope(const Completer *self, const Mention *mention) {
  return mention->defines && mention_is_local(mention) &&
         self->item->range.start + mention->extent.end < self->before.length + 1 &&
         (mention->kind == MENTION_PARAMETER ||
          str_at(self->before, self->item->range.start + mention->extent.end - 1) != '=');
}

static void offer_values(Completer *self) {
  for (size_t i = self->item->mentions.count; i--;) {
    Place name = {self->unit, self->item, self->item->mentions.items[i]};
    if (!is_in_scope(self, name.mention) || !completer_wants(self, place_text(name)))
      continue;
    const Type *type = followed_type(self->unit, name.mention->value);
    completer_add(self, COMPLETION_VARIABLE, place_text(name))->detail =
        name.mention->struct_name   ? name.mention->struct_name
        : type_is_informative(type) ? shape_label(self->arena, type)
                                    : NULL;
  }
  VEC_EACH (builtin, &toy_file(self->unit->document)->builtins)
    if (toy_find_builtin(self->unit->document, str_from(builtin->name)) &&
        completer_wants(self, str_from(builtin->name)))
      offer_call(self, str_from(builtin->name), describe_builtin(builtin, self->arena));
}

static const ToySignature *signature_in(const Map *items, Str name) {
  const Item *item = map_get(items, name);
  return item ? toy_item(item)->signature : NULL;
}

static const ToySignature *struct_named(const Completer *self, const char *name) {
  return name ? signature_in(&toy_file(self->unit->document)->structs, str_from(name)) : NULL;
}

// The struct of a variable, or of the call whose `)` is the token.
static const char *struct_of_primary(const Completer *self, const ToyTokens *tokens, Str text,
                                     size_t at) {
  if (tokens->items[at].kind == ')') {
    for (int depth = 0; at; at--) {
      depth += (tokens->items[at].kind == ')') - (tokens->items[at].kind == '(');
      if (!depth)
        break;
    }
    const ToySignature *callee = at ? signature_in(&toy_file(self->unit->document)->functions,
                                                   str_range(text, tokens->items[at - 1].range))
                                    : NULL;
    return callee ? callee->result.struct_name : NULL;
  }
  VEC_EACH (mention, &self->item->mentions)
    if (is_in_scope(self, *mention) &&
        str_equal(str_range(text, (*mention)->range), str_range(text, tokens->items[at].range)))
      return (*mention)->struct_name;
  return NULL;
}

// primary ('.' field)* '.'
static void offer_fields(Completer *self, const ToyTokens *tokens, Str text) {
  size_t at = tokens->count - 2;
  while (at >= 2 && tokens->items[at].kind == TOY_NAME && tokens->items[at - 1].kind == '.')
    at -= 2;
  const ToySignature *owner = struct_named(self, struct_of_primary(self, tokens, text, at));
  for (at += 2; owner && at < tokens->count; at += 2) {
    const ToySignature *outer = owner;
    owner = NULL;
    VEC_EACH (field, &outer->members)
      if (str_is(str_range(text, tokens->items[at].range), field->name))
        owner = struct_named(self, field->type.struct_name);
  }
  for (size_t i = 0; owner && i < owner->members.count; i++) {
    const ToyMember *field = &owner->members.items[i];
    if (completer_wants(self, str_from(field->name)))
      completer_add(self, COMPLETION_FIELD, str_from(field->name))->detail =
          field->type.struct_name;
  }
}

// Inside a literal or a shape only numbers may stand.
static bool is_among_numbers(const ToyTokens *tokens) {
  int depth = 0;
  for (size_t i = tokens->count; i--;) {
    int kind = tokens->items[i].kind;
    if (kind == ';')
      break;
    bool is_literal = kind == '{' && i && tokens->items[i - 1].kind != ')';
    depth += kind == ']' || kind == '>' || kind == '}';
    depth -= kind == '[' || kind == '<' || is_literal;
    if (depth < 0)
      return true;
  }
  return false;
}

static bool precedes_value(int kind) {
  return kind == TOY_RETURN_WORD || (kind < TOY_NAME && char_is_one_of((char)kind, "=(,+-*/"));
}

static void offer_in_body(Completer *self, const ToyTokens *tokens, Str text) {
  const ToyToken *last = vec_last(tokens);
  bool is_function = self->item->kind == ITEM_FUNCTION;
  if (is_function && is_among_numbers(tokens))
    return;
  if (last->kind == '.') {
    offer_fields(self, tokens, text);
    return;
  }
  // The line before may still lack its `;`.
  bool starts_statement = last->kind == ';' || last->kind == '{' ||
                          (!precedes_value(last->kind) && last->kind != TOY_VAR_WORD &&
                           has_line_end(str_after(text, last->range.end)));
  bool takes_value = is_function && (starts_statement || precedes_value(last->kind));
  if (takes_value)
    offer_values(self);
  if (starts_statement) {
    offer_keyword(self, "var", NULL);
    if (is_function)
      offer_keyword(self, "return", NULL);
    offer_definitions(self, ITEM_STRUCT);
  }
  if (takes_value)
    offer_definitions(self, ITEM_FUNCTION);
}

static void offer_in_item(Completer *self, const ToyTokens *tokens, Str text) {
  int braces = 0;
  VEC_EACH (token, tokens)
    braces += (token->kind == '{') - (token->kind == '}');
  int last = tokens->count ? vec_last(tokens)->kind : '}';
  if (braces > 0)
    offer_in_body(self, tokens, text);
  else if (last == '}' || last == ';')
    offer_items(self);
  else if (last == '(' || last == ',')
    offer_definitions(self, ITEM_STRUCT);
}

void complete_toy(Completer *self) {
  if (!self->item || self->item->range.start > self->before.length) {
    offer_items(self);
    return;
  }
  Str text = str_after(self->before, self->item->range.start);
  ToyTokens tokens = toy_tokens(text, false);
  tokens.count--; // the end
  offer_in_item(self, &tokens, text);
  vec_free(&tokens);
}
