// Builds one item of MLIR text.
#include "front/mlir/item.h"

#include "front/mlir/reread.h"
#include "front/mlir/split.h"
#include "ir/verifier.h"

static void report_bracket(Reader *reader, Balance balance) {
  if (!range_length(balance.offender) || reader->syntax_errors)
    return;
  char bracket = reader->text.data[balance.offender.start];
  if (balance.is_too_deep)
    diagnostics_add(reader->diagnostics, CODE_LIMIT, balance.offender,
                    "brackets nest deeper than the limit of %d levels", LIMIT_NESTING);
  else
    diagnostics_add(reader->diagnostics, CODE_SYNTAX, balance.offender,
                    char_is_one_of(bracket, "([{") ? "expected this '%c' to be closed"
                                                   : "expected an opening bracket for this '%c'",
                    bracket);
}

// The rest of the op is another item's.
static void close_module(const Item *item, Tokens *tokens) {
  mlir_item(item)->is_generic_module = tokens->count && tokens->items[0].kind == TOKEN_STRING;
  Range end = range_at(tokens->count ? vec_last(tokens)->range.end : 0);
  static const int REST[] = {'}', ')', ':', '(', ')', TOKEN_ARROW, '(', ')'};
  for (size_t i = 0; i < (mlir_item(item)->is_generic_module ? COUNT_OF(REST) : 1); i++)
    vec_push(tokens, (Token){REST[i], end});
}

// '}' (')' attrs? ':' '()' '->' '()')? location? The holder keeps the attributes.
static void read_module_close(Reader *reader, Item *item) {
  reader_advance(reader);
  mlir_item(item)->is_generic_module = reader_accept(reader, ')');
  if (mlir_item(item)->is_generic_module) {
    Draft draft = {.info = item->holder->info, .scratch = &item->arena};
    read_attrs(reader, &draft);
    item->holder->attrs = (NamedAttrs){draft.attrs.items, draft.attrs.count};
    Range colon = reader_peek(reader, 0)->range;
    reader_expect(reader, ':');
    if (read_signature_for(reader, 0)->results.count)
      reader_fail(reader, CODE_INVALID_IR, colon, "a module has no results");
  }
  read_location(reader);
}

static void define_alias(Reader *reader, Item *item, Map *aliases) {
  Range name = reader_peek(reader, 0)->range;
  AliasDefinition definition = {arena_str(&item->arena, reader_text(reader)), name,
                                read_alias_definition(reader)};
  AliasDefinition *kept = ARENA_COPY(&item->arena, &definition, 1);
  arena_push(&item->arena, &mlir_item(item)->aliases, kept);
  if (!map_get(aliases, kept->name))
    map_put(aliases, kept->name, &kept->alias);
}

// Says whether its brackets balance.
static bool read_text(Reader *reader, Item *item, Map *aliases, Range range) {
  Tokens tokens = {0};
  lex_mlir(&tokens, str_slice(reader->text, 0, range.end), range);
  if (item->kind == ITEM_MODULE_OPEN)
    close_module(item, &tokens);
  bool is_half = item->kind == ITEM_MODULE_OPEN || item->kind == ITEM_MODULE_CLOSE;
  Balance balance = is_half ? (Balance){0} : tokens_balance(&tokens, reader->text);
  tokens.count = balance.is_too_deep ? 0 : tokens.count;
  tokens_finish(&tokens);
  reader->tokens = tokens.items;
  reader->reports_once = range_length(balance.offender) > 0;
  reader->lacks_brace = balance.lacks_brace;
  if (item->kind == ITEM_MODULE_CLOSE)
    read_module_close(reader, item);
  else if (item->kind == ITEM_ALIAS && !balance.is_too_deep)
    define_alias(reader, item, aliases);
  if (!reader->failed && !reader_at(reader, TOKEN_END))
    read_operations(reader);
  const Op *module = item->kind == ITEM_MODULE_OPEN ? op_body(item->holder)->first : NULL;
  if (module && module->region_count && !op_body(module)) // the generic form leaves it no block
    rewrite_add_block(&reader->builder, module->regions[0], NULL, (Types){0});
  report_bracket(reader, balance);
  vec_free(&tokens);
  return !reader->reports_once;
}

// Each has a reader of its own, so that a mistake in one does not hide the next.
static void read_aliases(const Reader *fresh, Item *item, Map *aliases) {
  Str text = fresh->text;
  for (size_t start = 0, end; start < text.length; start = end) {
    end = lex_mlir_token(text, line_end_after(text, start)).range.start;
    if (!starts_location_alias(str_after(text, start)) ||
        !starts_location_alias(str_after(text, end)))
      end = text.length;
    Reader reader = *fresh;
    read_text(&reader, item, aliases, range_new(start, end));
  }
}

// Symbols inside a nested module are that module's own, and an opaque op may be such a module.
static void collect_symbol_uses(Context *context, Item *item) {
  bool is_valid = !diagnostics_error_count(&item->diagnostics);
  mlir_item(item)->symbol_uses.count = 0;
  EACH_NESTED_OP (op, item->holder) {
    bool uses_symbol = op->attrs.count && symbol_referenced(op).length;
    if ((!uses_symbol && !op_has_trait(op, OP_MODULE)) ||
        op_enclosing(op, OP_MODULE) != item->holder)
      continue;
    if (op_has_trait(op, OP_MODULE) && is_valid)
      verify_symbols(context, op, &item->diagnostics);
    if (uses_symbol && !op_enclosing(op, OP_OPAQUE | OP_SYMBOL_SCOPE))
      arena_push(&item->arena, &mlir_item(item)->symbol_uses, op);
  }
}

static void check(const Reader *reader, Item *item) {
  Context *context = reader->builder.context;
  block_number_ops(op_body(item->holder));
  EACH_OP (op, op_body(item->holder))
    if (!reader->reports_once &&
        !(reader->syntax_errors && !op_has_trait(op, OP_FUNCTION | OP_MODULE)))
      verify_changes(context, op, &item->diagnostics);
  collect_symbol_uses(context, item);
}

static Range outermost_body(const Item *item) {
  Range body = {0};
  EACH_OP (op, op_body(item->holder))
    for (size_t i = 0; i < op->region_count; i++)
      if (range_length(op->regions[i]->range) > range_length(body))
        body = op->regions[i]->range;
  return body;
}

static void read_all(Reader *reader, Item *item, Map *aliases) {
  MlirItem *own = mlir_item(item);
  Str text = reader->text;
  if (item->kind == ITEM_RESOURCES && str_find(text, "#-}") == text.length)
    diagnostics_add(&item->diagnostics, CODE_SYNTAX, range_new(0, strlen("{-#")),
                    "expected '#-}' to close this '{-#'");
  if (item->kind == ITEM_ALIAS)
    read_aliases(reader, item, aliases);
  else if (item->kind != ITEM_SPLIT && item->kind != ITEM_DUMP && item->kind != ITEM_RESOURCES)
    own->can_reread = read_text(reader, item, aliases, range_new(0, text.length)) &&
                      (item->kind == ITEM_FUNCTION || item->kind == ITEM_OTHER) &&
                      !str_has_rare(text, "{-#");
  reader->reports_once |= item->kind == ITEM_ALIAS && diagnostics_error_count(&item->diagnostics);
  mentions_sort(&item->mentions);
  own->fresh_size = item->arena.size;
}

static size_t indentation_of(const Document *document, const Item *item) {
  size_t indentation = 0;
  for (const char *start = item_text(document, item).data;
       indentation < item->range.start && char_is_one_of(*(start - indentation - 1), " \t");)
    indentation++;
  return indentation;
}

bool mlir_item_is_built(const Document *document, const Item *item, uint64_t inputs) {
  return item->serial && item->inputs == inputs + indentation_of(document, item);
}

void mlir_item_build(Document *document, Item *item, Map *aliases, uint64_t inputs) {
  if (mlir_item_is_built(document, item, inputs))
    return;
  MlirItem *own = mlir_item(item);
  Reader fresh = {.builder = {.context = document->context, .arena = &item->arena},
                  .text = item_text(document, item),
                  .aliases = aliases,
                  .diagnostics = &item->diagnostics,
                  .mentions = &item->mentions,
                  .troubles = &own->troubles,
                  .first_indentation = indentation_of(document, item)},
         reader = fresh;
  inputs += reader.first_indentation;
  Balance balance;
  if (item->holder && item->inputs == inputs && own->is_damaged &&
      reread(&reader, item, &balance)) {
    report_bracket(&reader, balance);
    item->serial = ++document->last_serial;
    own->is_damaged = false;
  } else {
    mlir_item_free(item);
    *own = (MlirItem){0};
    reader = fresh;
    reader.builder = item_start_build(document, item, inputs);
    read_all(&reader, item, aliases);
  }
  own->body = own->can_reread ? outermost_body(item) : (Range){0};
  check(&reader, item);
}

void mlir_item_edit(Item *item, Damage damage) {
  MlirItem *own = mlir_item(item);
  if (own->is_damaged) {
    // The later edit is in the text that the earlier one made.
    Damage earlier = own->damage;
    size_t made = earlier.replaced.start + earlier.new_length, end = MAX(made, damage.replaced.end);
    size_t start = MIN(earlier.replaced.start, damage.replaced.start);
    damage = (Damage){range_new(start, earlier.replaced.end + end - made),
                      damage_move(damage, end) - start};
  }
  own->damage = damage;
  own->is_damaged = true;
}

void mlir_item_free(Item *item) {
  vec_free(&mlir_item(item)->troubles);
}

const Alias *mlir_item_alias(const Item *item, size_t offset) {
  VEC_EACH (definition, &mlir_item(item)->aliases)
    if ((*definition)->range.start == offset)
      return &(*definition)->alias;
  return NULL;
}
