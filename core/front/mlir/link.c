// MLIR at the level of the document: sections, aliases, and the symbols that items share.
#include "front/mlir/item.h"
#include "front/mlir/log.h"
#include "front/mlir/split.h"
#include "ir/verifier.h"
#include "support/spelling.h"

// Looking for a near name among thousands is slow, so only the first few unknown ones get one.
enum { MOST_SUGGESTIONS = 20 };

// The items between two splits, or of one scope.
typedef struct {
  Item **items;
  size_t count;
} Items;

static void report_bracket(Item *item, Str text, const Tokens *tokens) {
  char bracket = text.data[tokens->offender.start];
  if (tokens->is_too_deep)
    diagnostics_add(&item->diagnostics, CODE_LIMIT, tokens->offender,
                    "brackets nest deeper than the limit of %d levels", LIMIT_NESTING);
  else
    diagnostics_add(&item->diagnostics, CODE_SYNTAX, tokens->offender,
                    char_is_one_of(bracket, "([{") ? "expected this '%c' to be closed"
                                                   : "expected an opening bracket for this '%c'",
                    bracket);
}

static void read_item(Reader *reader, Item *item, Tokens *tokens) {
  if (item->kind == ITEM_MODULE_OPEN) { // its `}` is another item's
    Token end = *vec_last(&tokens->list);
    vec_last(&tokens->list)->kind = '}';
    vec_push(&tokens->list, end);
  }
  if (item->kind == ITEM_MODULE_OPEN || item->kind == ITEM_MODULE_CLOSE)
    tokens->offender = (Range){0};
  reader->tokens = tokens->list.items;
  reader->reports_once = range_length(tokens->offender) > 0;
  if (item->kind == ITEM_MODULE_CLOSE) {
    reader_advance(reader);
    read_location(reader);
  } else if (item->kind == ITEM_ALIAS && !tokens->is_too_deep) {
    mlir_item(item)->alias = read_alias_definition(reader);
  }
  if (!reader->failed)
    read_operations(reader);
}

// Symbols inside a nested module are that module's own, and an opaque op may be such a module.
static void collect_symbol_uses(Reader *reader, Item *item, bool is_valid) {
  EACH_NESTED_OP (op, item->holder) {
    if (op_enclosing(op, OP_MODULE) != item->holder)
      continue;
    if (op_has_trait(op, OP_MODULE) && is_valid)
      verify_symbols(reader->builder.context, op, &item->diagnostics);
    if (symbol_referenced(op).length && !op_enclosing(op, OP_OPAQUE | OP_SYMBOL_SCOPE))
      arena_push(&item->arena, &mlir_item(item)->symbol_uses, op);
  }
}

static void build(Document *document, Item *item, const Map *aliases, uint64_t inputs) {
  size_t indentation = 0;
  for (const char *start = item_text(document, item).data;
       indentation < item->range.start && char_is_one_of(*(start - indentation - 1), " \t");)
    indentation++;
  inputs += indentation;
  if (item->serial && item->inputs == inputs)
    return;
  Reader reader = {.builder = item_start_build(document, item, inputs),
                   .text = item_text(document, item),
                   .aliases = aliases,
                   .diagnostics = &item->diagnostics,
                   .mentions = &item->mentions,
                   .first_indentation = indentation};
  *mlir_item(item) = (MlirItem){0};
  if (item->kind == ITEM_RESOURCES && str_find(reader.text, "#-}") == reader.text.length)
    diagnostics_add(&item->diagnostics, CODE_SYNTAX, range_new(0, strlen("{-#")),
                    "expected '#-}' to close this '{-#'");
  if (item->kind == ITEM_SPLIT || item->kind == ITEM_DUMP || item->kind == ITEM_RESOURCES)
    return;
  Tokens tokens = lex_mlir(reader.text);
  read_item(&reader, item, &tokens);
  if (reader.reports_once && !reader.syntax_errors)
    report_bracket(item, reader.text, &tokens);
  vec_free(&tokens.list);
  mentions_sort(&item->mentions);

  block_number_ops(op_body(item->holder));
  EACH_OP (op, op_body(item->holder))
    if (!reader.reports_once &&
        !(reader.syntax_errors && !op_has_trait(op, OP_FUNCTION | OP_MODULE)))
      verify_op(document->context, op, &item->diagnostics);
  collect_symbol_uses(&reader, item, !diagnostics_error_count(&item->diagnostics));
}

static void build_section(Document *document, Items section) {
  Map aliases = {0};
  uint64_t inputs = 0;
  VEC_EACH (each, &section) {
    Item *item = *each;
    if (item->kind != ITEM_ALIAS)
      continue;
    build(document, item, &aliases, inputs);
    inputs = hash_combine(inputs, item->serial);
    if (!item->mentions.count)
      continue;
    Range range = range_shift(item->mentions.items[0]->range, item->range.start);
    Str name = str_range(source_str(&document->source), range);
    if (map_get(&aliases, name))
      diagnostics_add(&document->diagnostics, CODE_REDEFINITION, range,
                      "redefinition of the alias '%.*s'", STR_ARG(name));
    else
      map_put(&aliases, name, &mlir_item(item)->alias);
  }
  VEC_EACH (item, &section) {
    if ((*item)->kind != ITEM_ALIAS)
      build(document, *item, &aliases, inputs);
    diagnostics_append(&document->diagnostics, &(*item)->diagnostics, (*item)->range.start);
  }
  map_free(&aliases);
}

// Where the op spells a symbol, in the document.
static Range symbol_range(const Item *item, const Op *op) {
  VEC_EACH (mention, &item->mentions)
    if ((*mention)->kind == MENTION_FUNCTION && (*mention)->range.start >= op->range.start)
      return range_shift((*mention)->range, item->range.start);
  return range_shift(op->range, item->range.start);
}

typedef struct {
  Document *document;
  Items items;
  Map symbols;
  bool has_lost_name; // to a syntax error, or since a dump shows only a part of its module
  size_t unknown;
} Linker;

static void declare(Linker *self, const Item *item, const Op *op) {
  Str name = symbol_name(op);
  self->has_lost_name |= op_has_trait(op, OP_OPAQUE) && diagnostics_error_count(&item->diagnostics);
  const Op *first = name.length ? map_get(&self->symbols, name) : NULL;
  if (first && !op_has_trait(op, OP_OPAQUE) && !op_has_trait(first, OP_OPAQUE)) {
    const Item *home = NULL;
    for (size_t i = 0;
         !home && self->document->diagnostics.counts[SEVERITY_ERROR] < LIMIT_DIAGNOSTICS; i++)
      home = self->items.items[i]->holder == op_parent(first) ? self->items.items[i] : NULL;
    Diagnostic *error =
        diagnostics_add(&self->document->diagnostics, CODE_REDEFINITION, symbol_range(item, op),
                        "redefinition of symbol '@%.*s'", STR_ARG(name));
    if (home)
      diagnostics_note(&self->document->diagnostics, error, symbol_range(home, first),
                       "first defined here");
  } else if (name.length && (!first || op_has_trait(first, OP_OPAQUE))) {
    map_put(&self->symbols, name, op);
  }
}

static void suggest_symbol(Linker *self, Diagnostic *error, Str name) {
  NearName near = near_name_start(name);
  VEC_EACH (item, &self->items)
    EACH_OP (op, op_body((*item)->holder))
      near_name_consider(&near, symbol_name(op));
  Diagnostics *diagnostics = &self->document->diagnostics;
  if (near.best.length)
    diagnostics_suggest(diagnostics, error, error->range,
                        str_from(arena_printf(&diagnostics->arena, "@%.*s", STR_ARG(near.best))));
}

static void check_use(Linker *self, const Item *item, const Op *op) {
  const Op *definition = map_get(&self->symbols, symbol_referenced(op));
  if (definition ? diagnostics_error_count(&item->diagnostics) && !op_has_trait(op, OP_CALL)
                 : self->has_lost_name)
    return;
  Diagnostic *error =
      verify_symbol_use(self->document->context, op, definition, &self->document->diagnostics);
  if (!error)
    return;
  error->range = definition ? range_shift(error->range, item->range.start) : symbol_range(item, op);
  if (!definition && self->unknown++ < MOST_SUGGESTIONS)
    suggest_symbol(self, error, symbol_referenced(op));
}

static void link_scope(Document *document, Items items, size_t scope) {
  Linker self = {.document = document, .items = items};
  VEC_EACH (item, &items)
    self.has_lost_name |= (*item)->kind == ITEM_DUMP;
  document->has_dumps |= self.has_lost_name;
  VEC_EACH (item, &items)
    if ((*item)->scope == scope)
      EACH_OP (op, op_body((*item)->holder))
        declare(&self, *item, op);
  VEC_EACH (item, &items)
    for (size_t i = 0; (*item)->scope == scope && i < mlir_item(*item)->symbol_uses.count; i++)
      check_use(&self, *item, mlir_item(*item)->symbol_uses.items[i]);
  map_free(&self.symbols);
}

// A `module { }` is a scope of its own; all else in a section shares one.
static void link_section(Document *document, Items section, size_t *last_scope) {
  size_t outer = ++*last_scope;
  for (size_t i = 0; i < section.count;) {
    const Item *open = section.items[i];
    section.items[i++]->scope = outer;
    if (open->kind != ITEM_MODULE_OPEN)
      continue;
    Items inside = {section.items + i, 0};
    for (++*last_scope; i < section.count && section.items[i]->kind != ITEM_MODULE_CLOSE &&
                        section.items[i]->is_in_module;
         inside.count++)
      section.items[i++]->scope = *last_scope;
    link_scope(document, inside, *last_scope);
    const Item *last = section.items[i - 1];
    if ((i == section.count || !section.items[i]->is_in_module) &&
        !diagnostics_error_count(&last->diagnostics)) {
      size_t end = last->range.start + str_trim(item_text(document, last)).length;
      Diagnostic *error =
          diagnostics_add(&document->diagnostics, CODE_SYNTAX, range_new(end - 1, end),
                          "expected '}' to close the module");
      diagnostics_note(&document->diagnostics, error, range_at(open->range.start),
                       "the module starts here");
    }
  }
  link_scope(document, section, outer);
}

// From one item up to the next of a kind.
static Items take_until(Items *rest, ItemKind kind) {
  Items taken = {rest->items, 1};
  while (taken.count < rest->count && taken.items[taken.count]->kind != kind)
    taken.count++;
  *rest = (Items){rest->items + taken.count, rest->count - taken.count};
  return taken;
}

static void link_items(Document *document) {
  size_t last_scope = 0, number = 0;
  document->has_dumps = false;
  for (Items rest = {document->items.items, document->items.count}; rest.count;) {
    Items part = take_until(&rest, ITEM_SPLIT);
    bool is_log = log_repeats_names(document, part.items, part.count);
    while (part.count) {
      Items section = take_until(&part, is_log ? ITEM_DUMP : ITEM_SPLIT);
      number += section.items != document->items.items || section.items[0]->kind == ITEM_SPLIT;
      VEC_EACH (item, &section)
        (*item)->section = number;
      build_section(document, section);
      link_section(document, section, &last_scope);
    }
  }
}

static void start(Document *document) {
  structure_init(document->own);
}

static void finish(Document *document) {
  structure_free(document->own);
}

static void edit(Document *document) {
  structure_set_text(document->own, source_str(&document->source));
}

static ItemExtent split(Document *document, size_t start, bool is_in_module) {
  return mlir_split(document->own, start, is_in_module);
}

const FrontEnd MLIR_FRONT_END = {
    .file_size = sizeof(Structure),
    .item_size = sizeof(MlirItem),
    .start = start,
    .finish = finish,
    .edit = edit,
    .split = split,
    .link = link_items,
};
