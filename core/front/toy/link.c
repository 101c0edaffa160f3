// Toy at the level of the document: where items start, and the order in which they are built.
#include "front/language.h"
#include "front/toy/build.h"
#include "front/toy/hints.h"
#include "front/toy/tokens.h"
#include "support/spelling.h"

static ToyToken next_code_token(Str text, size_t offset) {
  ToyToken token = toy_next_token(text, offset);
  while (token.kind == TOY_COMMENT)
    token = toy_next_token(text, token.range.end);
  return token;
}

// Numbers, commas and brackets cannot start an item, and large literals are nothing else.
static size_t skip_literal_text(Str text, size_t offset) {
  size_t end = offset;
  for (char c; (c = str_at(text, offset)) && (char_is_space(c) || char_is_digit(c) ||
                                              (c >= '+' && c <= '.') || c == '[' || c == ']');
       offset++)
    end = c == ',' || c == '[' || c == ']' ? offset : end;
  return end;
}

// Whether the tokens from here to a `{` could be an item's header, but for its keyword.
static bool is_bare_header(Str text, ToyToken token) {
  int previous = token.kind;
  for (; token.kind == TOY_NAME || token.kind == TOY_NUMBER ||
         (token.kind < TOY_NAME && char_is_one_of((char)token.kind, "(),<>"));
       token = next_code_token(text, token.range.end))
    previous = token.kind;
  return token.kind == '{' && (previous == ')' || previous == TOY_NAME);
}

// An item starts at `def` or `struct`. Should that keyword be lost, it starts at a name after a
// `}`, if that is in the first column or begins a header. No bracket is counted, so an unbalanced
// one cannot spoil the next item.
static ItemExtent split(Document *document, size_t start, bool is_in_module) {
  Str text = source_str(&document->source);
  (void)is_in_module;
  ToyToken token = next_code_token(text, start), second = next_code_token(text, token.range.end);
  if (token.range.start > start)
    return (ItemExtent){ITEM_OTHER, token.range.start, false};
  bool lacks_keyword =
      token.kind == TOY_NAME &&
      (second.kind == '{' ||
       (second.kind == TOY_NAME && next_code_token(text, second.range.end).kind == '{'));
  ItemKind kind = token.kind == TOY_STRUCT_WORD || lacks_keyword ? ITEM_STRUCT : ITEM_FUNCTION;
  for (int previous = token.kind; token.kind != TOY_END; previous = token.kind) {
    token = next_code_token(text, previous == '[' ? skip_literal_text(text, token.range.end)
                                                  : token.range.end);
    bool is_keyword = token.kind == TOY_DEF_WORD || token.kind == TOY_STRUCT_WORD;
    if (is_keyword ? token.starts_line || previous == '}' || previous == ';'
                   : token.kind == TOY_NAME && previous == '}' &&
                         !toy_is_control_word(str_range(text, token.range)) &&
                         (char_is_line_end(text.data[token.range.start - 1]) ||
                          is_bare_header(text, token)))
      break;
  }
  return (ItemExtent){kind, token.range.start, false};
}

static Map *names_of(Document *document, bool is_struct) {
  return is_struct ? &toy_file(document)->structs : &toy_file(document)->functions;
}

static Item *find(Document *document, const Dependency *dependency) {
  return map_get(names_of(document, dependency->is_struct), dependency->name);
}

static uint64_t hash_type(Document *document, uint64_t hash, ToyType type) {
  const Item *definition =
      type.struct_name ? map_get(&toy_file(document)->structs, str_from(type.struct_name)) : NULL;
  return hash_combine(hash_combine(hash, (uintptr_t)type.type),
                      definition ? toy_item(definition)->signature->hash : 0);
}

static void build(Document *document, Item *item, uint64_t inputs) {
  const ToySyntax *syntax = toy_item(item)->syntax;
  Builder builder = item_start_build(document, item, inputs);
  ToySignature *signature = toy_item(item)->signature = ARENA_NEW(&item->arena, ToySignature);
  if (syntax->name.length) {
    Mention *name = mentions_add(&item->mentions, &item->arena,
                                 item->kind == ITEM_STRUCT ? MENTION_STRUCT : MENTION_FUNCTION,
                                 syntax->name_range);
    name->defines = true;
    name->extent = syntax->range;
  }
  if (item->kind == ITEM_STRUCT)
    toy_build_struct(document, item, builder);
  else if (syntax->name.length || syntax->nodes.count)
    toy_build_function(document, item, builder);
  mentions_sort(&item->mentions);

  uint64_t hash =
      hash_type(document, str_hash(syntax->name) + syntax->has_broken_header, signature->result);
  VEC_EACH (member, &signature->members)
    hash = hash_type(
        document,
        item->kind == ITEM_STRUCT ? hash_combine(hash, str_hash(str_from(member->name))) : hash,
        member->type);
  signature->hash = hash_combine(hash, signature->repeated);
}

typedef struct {
  Item *item;
  size_t next;
  uint64_t inputs;
} Visit;

typedef Vec(Visit) Visits;

// Builds what an item uses before the item itself, and each only if what it uses has changed.
static void build_from(Document *document, Item *root, Visits *stack) {
  vec_push(stack, (Visit){root, 0, 0});
  while (stack->count) {
    Visit *visit = vec_last(stack);
    ToySyntax *syntax = toy_item(visit->item)->syntax;
    syntax->link_state = LINKING;
    if (visit->next == syntax->dependencies.count) {
      if (!visit->item->serial || visit->item->inputs != visit->inputs)
        build(document, visit->item, visit->inputs);
      syntax->link_state = LINKED;
      stack->count--;
      continue;
    }
    Item *used = find(document, &syntax->dependencies.items[visit->next]);
    if (used && toy_item(used)->syntax->link_state == UNLINKED) {
      vec_push(stack, (Visit){used, 0, 0});
      continue;
    }
    uint64_t seen = !used ? 0
                    : toy_item(used)->syntax->link_state == LINKED
                        ? toy_item(used)->signature->hash
                        : 1 + toy_item(used)->syntax->parameter_count * 4 +
                              (toy_item(used)->syntax->returns_value ? 2 : 0) +
                              toy_item(used)->syntax->has_broken_header;
    visit->inputs = hash_combine(visit->inputs + 1, seen);
    visit->next++;
  }
}

static void declare(Document *document, Item *item) {
  const ToySyntax *syntax = toy_item(item)->syntax;
  Map *names = names_of(document, item->kind == ITEM_STRUCT);
  const Item *first = map_get(names, syntax->name);
  if (!first) {
    map_put(names, syntax->name, item);
    return;
  }
  if (syntax->has_broken_header)
    return;
  Diagnostic *error = diagnostics_add(
      &document->diagnostics, CODE_REDEFINITION, range_shift(syntax->name_range, item->range.start),
      "redefinition of the %s '%s'", item->kind == ITEM_STRUCT ? "struct" : "function",
      syntax->name.data);
  diagnostics_note(&document->diagnostics, error,
                   range_shift(toy_item(first)->syntax->name_range, first->range.start),
                   "first defined here");
}

static void report_unresolved(Document *document, const Item *item, const Mention *mention,
                              bool suggests) {
  bool is_struct = mention->kind == MENTION_STRUCT;
  Str name = str_range(item_text(document, item), mention->range);
  Range range = range_shift(mention->range, item->range.start);
  Diagnostic *error =
      diagnostics_add(&document->diagnostics, CODE_UNKNOWN_NAME, range, "unknown %s '%.*s'",
                      is_struct ? "struct" : "function", STR_ARG(name));
  if (!suggests)
    return;
  NearName near = near_name_start(name);
  VEC_EACH (other, &document->items)
    if (((*other)->kind == ITEM_STRUCT) == is_struct)
      near_name_consider(&near, toy_item(*other)->syntax->name);
  VEC_EACH (builtin, &toy_file(document)->builtins)
    near_name_consider(&near, str_from(is_struct ? "var" : builtin->name));
  bool means_var = is_struct && str_is_one_of(name, "let const auto val double float tensor");
  diagnostics_suggest(&document->diagnostics, error, range,
                      means_var ? str_from("var") : near.best);
}

static void link_items(Document *document) {
  if (!document->fresh_context_size)
    toy_file(document)->builtins = toy_list_builtins(document->context);
  map_clear(&toy_file(document)->functions);
  map_clear(&toy_file(document)->structs);
  bool has_lost_name[2] = {false, false};
  VEC_EACH (each, &document->items) {
    Item *item = *each;
    toy_item(item)->syntax =
        toy_item(item)->syntax ? toy_item(item)->syntax : toy_syntax_new(document, item);
    toy_item(item)->syntax->link_state = UNLINKED;
    if (toy_item(item)->syntax->name.length)
      declare(document, item);
    has_lost_name[item->kind == ITEM_STRUCT] |= toy_item(item)->syntax->has_doubtful_name;
  }

  Visits stack = {0};
  size_t unresolved = 0;
  bool follows_foreign = false;
  VEC_EACH (each, &document->items) {
    Item *item = *each;
    if (toy_item(item)->syntax->link_state == UNLINKED)
      build_from(document, item, &stack);
    // Text in another language gets one error, not one for each of its paragraphs.
    bool is_foreign = toy_item(item)->syntax->has_doubtful_name &&
                      !toy_item(item)->syntax->name.length && !toy_item(item)->syntax->nodes.count;
    if (!is_foreign || !follows_foreign)
      diagnostics_append(&document->diagnostics, &toy_item(item)->syntax->diagnostics,
                         item->range.start);
    follows_foreign = is_foreign;
    diagnostics_append(&document->diagnostics, &item->diagnostics, item->range.start);
    VEC_EACH (mention, &toy_item(item)->signature->unresolved)
      if (!has_lost_name[(*mention)->kind == MENTION_STRUCT])
        report_unresolved(document, item, *mention, unresolved++ < MOST_SUGGESTIONS);
  }
  vec_free(&stack);
}

static void start(Document *document) {
  toy_file(document)->parser = toy_parser_new();
}

static void finish(Document *document) {
  map_free(&toy_file(document)->functions);
  map_free(&toy_file(document)->structs);
  parser_free(&toy_file(document)->parser);
}

// Code after a `return` is checked, but not compiled.
static void drop_unreachable(Builder *builder, Op *function) {
  Op *first = op_body(function)->first;
  while (!op_has_trait(first, OP_RETURN))
    first = first->next;
  while (first->next)
    rewrite_erase(builder, first->block->last);
}

const FrontEnd TOY_FRONT_END = {
    .file_size = sizeof(ToyFile),
    .item_size = sizeof(ToyItem),
    .start = start,
    .finish = finish,
    .split = split,
    .edit_item = toy_item_edit,
    .free_item = toy_item_free,
    .link = link_items,
    .prepare = drop_unreachable,
};
