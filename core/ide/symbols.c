// The outline of a file, and who calls whom.
#include "driver/log_stages.h"
#include "ide/describe.h"
#include "ide/instances.h"

static SymbolKind kind_of(Place name) {
  switch (name.mention->kind) {
  case MENTION_FUNCTION:
    return place_function(name)                        ? SYMBOL_FUNCTION
           : op_has_trait(name.mention->op, OP_MODULE) ? SYMBOL_MODULE
                                                       : SYMBOL_CONSTANT;
  case MENTION_STRUCT:
    return SYMBOL_STRUCT;
  case MENTION_FIELD:
    return SYMBOL_FIELD;
  case MENTION_ALIAS:
    return SYMBOL_CONSTANT;
  default:
    return SYMBOL_VARIABLE;
  }
}

static const char *detail_of(Place name, Arena *arena) {
  if (place_function(name)) {
    const char *parameters = strchr(describe_function(name, arena).label, '(');
    return parameters ? parameters : "";
  }
  const Type *type = name.mention->value ? followed_type(name.unit, name.mention->value) : NULL;
  return type && type_is_informative(type) ? shape_label(arena, type) : "";
}

// A module's functions and its closing brace are items of their own.
static size_t end_of(Place name) {
  const Document *document = name.unit->document;
  size_t start = name.item->range.start;
  if (name.item->kind != ITEM_MODULE_OPEN)
    return start + MAX(name.mention->extent.end, name.mention->range.end);
  size_t last = document_item_at(document, start);
  while (last + 1 < document->items.count && document->items.items[last + 1]->is_in_module)
    last++;
  const Item *item = document->items.items[last];
  return item->kind == ITEM_MODULE_CLOSE ? item->range.start + 1 : item->range.end;
}

static Symbol symbol_of(Place name, Arena *arena) {
  size_t start = MIN(name.mention->extent.start, name.mention->range.start);
  Str text = name.mention->kind == MENTION_ALIAS ? place_text(name) : place_name(name);
  return (Symbol){.kind = kind_of(name),
                  .name = arena_string(arena, text.length ? text : place_text(name)),
                  .detail = detail_of(name, arena),
                  .range = range_new(name.item->range.start + start, end_of(name)),
                  .name_range = place_range(name)};
}

static bool is_in_outline(const Mention *mention) {
  return mention->defines && (!mention_is_local(mention) || mention->kind == MENTION_VARIABLE);
}

static void add_nested(Symbols *symbols, Arena *arena, Symbol symbol) {
  while (symbols->count && vec_last(symbols)->range.start <= symbol.range.start &&
         symbol.range.end <= vec_last(symbols)->range.end)
    symbols = &vec_last(symbols)->children;
  arena_push(arena, symbols, symbol);
}

// It reaches to the next one.
static Symbol symbol_of_dump(const Document *document, Item *const *dump, Arena *arena) {
  Item *const *last = dump;
  while (last != vec_last(&document->items) && last[1]->kind != ITEM_DUMP)
    last++;
  Str header = item_text(document, *dump);
  header.length = line_end_after(header, 0);
  const char *name = log_stage_name(arena, header);
  return (Symbol){SYMBOL_DUMP, *name ? name : "dump", "",
                  range_new((*dump)->range.start, (*last)->range.end),
                  .name_range = range_shift(range_new(0, header.length), (*dump)->range.start)};
}

Symbols ide_symbols(const Unit *unit, Arena *arena) {
  Symbols symbols = {0};
  VEC_EACH (item, &unit->document->items) {
    if ((*item)->kind == ITEM_DUMP)
      arena_push(arena, &symbols, symbol_of_dump(unit->document, item, arena));
    VEC_EACH (mention, &(*item)->mentions)
      if (is_in_outline(*mention))
        add_nested(&symbols, arena, symbol_of((Place){unit, *item, *mention}, arena));
  }
  return symbols;
}

static Place function_at(const Unit *unit, size_t offset) {
  Place name = place_of_name(unit, offset);
  Place definition = name.mention ? place_definition(name) : name;
  return place_function(definition) ? definition : (Place){0};
}

Symbol ide_function_at(const Unit *unit, Arena *arena, size_t offset) {
  Place function = function_at(unit, offset);
  return function.mention ? symbol_of(function, arena) : (Symbol){0};
}

static Place function_around(Place use) {
  const Mentions *mentions = &use.item->mentions;
  const Op *op = unit_is_toy(use.unit) ? NULL : place_op(use);
  const Op *function = op ? op_enclosing(op, OP_FUNCTION) : NULL;
  for (size_t i = function ? mentions_from(mentions, function->range.start) : 0;
       i < mentions->count; i++) {
    Place name = {use.unit, use.item, mentions->items[i]};
    if (name.mention->defines && place_function(name) &&
        range_touches(name.mention->extent, use.mention->range.start))
      return name;
  }
  return (Place){0};
}

typedef struct {
  Arena *arena;
  CallEdges edges;
  Map positions; // from a function's mention to the index of its edge
} Graph;

static void add_call(Graph *self, Place function, Place call) {
  if (!place_function(function))
    return;
  const size_t *position = map_get_pointer(&self->positions, function.mention);
  if (!position) {
    position = ARENA_COPY(self->arena, &self->edges.count, 1);
    map_put_pointer(&self->positions, function.mention, position);
    arena_push(self->arena, &self->edges, (CallEdge){.function = symbol_of(function, self->arena)});
  }
  arena_push(self->arena, &self->edges.items[*position].calls, place_range(call));
}

CallEdges ide_incoming_calls(const Unit *unit, Arena *arena, size_t offset) {
  Graph graph = {.arena = arena};
  Place function = function_at(unit, offset);
  Places uses = function.mention ? place_mentions(function, arena) : (Places){0};
  VEC_EACH (use, &uses)
    if (!use->mention->defines)
      add_call(&graph, function_around(*use), *use);
  map_free(&graph.positions);
  return graph.edges;
}

// From a name to its Place, so that thousands of calls need not each search the file.
static Map definitions_seen_by(Place use, Arena *arena) {
  Map definitions = {0};
  VEC_EACH (item, &use.unit->document->items) {
    VEC_EACH (mention, &(*item)->mentions) {
      Place name = {use.unit, *item, *mention};
      if ((*mention)->defines && place_shares_namespace(use, name) &&
          !map_get(&definitions, place_name(name)))
        map_put(&definitions, place_name(name), ARENA_COPY(arena, &name, 1));
    }
  }
  return definitions;
}

CallEdges ide_outgoing_calls(const Unit *unit, Arena *arena, size_t offset) {
  Graph graph = {.arena = arena};
  Place function = function_at(unit, offset);
  Map callees = function.mention ? definitions_seen_by(function, arena) : (Map){0};
  for (size_t i = 0; function.mention && i < function.item->mentions.count; i++) {
    Place use = {unit, function.item, function.item->mentions.items[i]};
    if (use.mention->kind != MENTION_FUNCTION || use.mention->defines ||
        !range_touches(function.mention->extent, use.mention->range.start))
      continue;
    const Place *callee = map_get(&callees, place_name(use));
    if (callee)
      add_call(&graph, *callee, use);
  }
  map_free(&callees);
  map_free(&graph.positions);
  return graph.edges;
}
