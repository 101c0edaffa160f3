// Where symbols are mentioned: renaming them, and erasing the functions that nothing mentions.
#include "ir/rewriter.h"

// The first `@name` or `@"name"` from an offset on, in the text of an opaque attribute. The range
// is that of the name alone; it starts at the end of the text if there is none.
static Range next_symbol_in(Str text, size_t from) {
  size_t start = MIN(from + str_find(str_after(text, from), "@") + 1, text.length), end = start;
  if (str_at(text, start) == '"')
    return range_new(start + 1, start + 1 + str_find(str_after(text, start + 1), "\""));
  while (char_is_word(str_at(text, end)) || char_is_one_of(str_at(text, end), "$."))
    end++;
  return range_new(start, end);
}

typedef void SymbolVisitor(void *state, Str name);

static void visit_symbols(const Attr *attr, SymbolVisitor *visit, void *state) {
  if (attr->kind == ATTR_SYMBOL)
    visit(state, attr->string);
  for (size_t i = 0; attr->kind == ATTR_ARRAY && i < attr->count; i++)
    visit_symbols(attr->items[i], visit, state);
  for (size_t i = 0; attr->kind == ATTR_DICTIONARY && i < attr->count; i++)
    visit_symbols(attr->entries[i].value, visit, state);
  for (Range name = {0}; attr->kind == ATTR_OPAQUE && name.end < attr->string.length;) {
    name = next_symbol_in(attr->string, name.end);
    visit(state, str_range(attr->string, name));
  }
}

typedef struct {
  Str name;
  bool is_found;
} Search;

static void note_match(void *search, Str name) {
  ((Search *)search)->is_found |= str_equal(((Search *)search)->name, name);
}

bool symbol_is_mentioned_by(const Op *op, Str name) {
  Search search = {name, false};
  VEC_EACH (attr, &op->attrs)
    visit_symbols(attr->value, note_match, &search);
  return search.is_found;
}

typedef struct {
  Map ops; // by the names that they had
  bool is_mentioned;
} Renamed;

static void note_renamed(void *self, Str name) {
  ((Renamed *)self)->is_mentioned |= map_get(&((Renamed *)self)->ops, name) != NULL;
}

static Str name_now(const Renamed *self, Str name) {
  const Op *op = map_get(&self->ops, name);
  return op ? symbol_name(op) : name;
}

static Str text_renamed(Arena *arena, Str text, const Renamed *names) {
  Text renamed = {0};
  for (size_t at = 0; at < text.length;) {
    Range name = next_symbol_in(text, at);
    text_add_str(&renamed, str_slice(text, at, name.start));
    text_add_str(&renamed, name_now(names, str_range(text, name)));
    at = name.end;
  }
  return str_from(text_finish(&renamed, arena));
}

static const Attr *attr_renamed(Arena *arena, const Attr *attr, Renamed *names) {
  names->is_mentioned = false;
  visit_symbols(attr, note_renamed, names);
  if (!names->is_mentioned)
    return attr;
  Attr *copy = ARENA_COPY(arena, attr, 1);
  if (attr->kind == ATTR_ARRAY) {
    const Attr **items = ARENA_ARRAY(arena, const Attr *, attr->count);
    for (size_t i = 0; i < attr->count; i++)
      items[i] = attr_renamed(arena, attr->items[i], names);
    copy->items = items;
  } else if (attr->kind == ATTR_DICTIONARY) {
    NamedAttr *entries = ARENA_COPY(arena, attr->entries, attr->count);
    for (size_t i = 0; i < attr->count; i++)
      entries[i].value = attr_renamed(arena, entries[i].value, names);
    copy->entries = entries;
  } else {
    copy->string = attr->kind == ATTR_SYMBOL ? name_now(names, attr->string)
                                             : text_renamed(arena, attr->string, names);
  }
  return copy;
}

void symbol_table_rename_all(SymbolTable *self, Builder *builder, const Renaming *renamings,
                             size_t count) {
  Renamed names = {0};
  for (const Renaming *each = renamings; count--; each++) {
    Str old = symbol_name(each->op);
    symbol_table_add(self, builder, each->op, each->wanted);
    map_put(&self->ops, old, NULL);
    map_put(&names.ops, old, each->op);
  }
  EACH_NESTED_OP (user, self->module) {
    NamedAttrs attrs = user->attrs;
    VEC_EACH (attr, &attrs)
      rewrite_set_attr(builder, user, attr->name,
                       attr_renamed(builder->arena, attr->value, &names));
  }
  map_free(&names.ops);
}

void symbol_table_rename(SymbolTable *self, Builder *builder, Op *op, const char *wanted) {
  symbol_table_rename_all(self, builder, &(Renaming){op, wanted}, 1);
}

typedef struct {
  const SymbolTable *table;
  Map reached;
  OpList pending;
} Reach;

static void reach(Reach *self, Op *op) {
  if (op && !map_get_pointer(&self->reached, op)) {
    map_put_pointer(&self->reached, op, op);
    vec_push(&self->pending, op);
  }
}

static void reach_by_name(void *self, Str name) {
  reach(self, symbol_table_find(((Reach *)self)->table, name));
}

static void visit_symbols_under(Op *root, void (*visit)(void *data, Str name), void *data) {
  for (Op *op = root; op; op = op_walk_next(op, root))
    VEC_EACH (attr, &op->attrs)
      visit_symbols(attr->value, visit, data);
}

// The unused functions, with how often the others of them mention each.
typedef struct {
  const SymbolTable *table;
  Map mentions;
  OpList unmentioned;
} Unused;

static void add_mention(void *data, Str name) {
  Unused *self = data;
  size_t *count = map_get_pointer(&self->mentions, symbol_table_find(self->table, name));
  if (count)
    ++*count;
}

static void drop_mention(void *data, Str name) {
  Unused *self = data;
  Op *op = symbol_table_find(self->table, name);
  size_t *count = map_get_pointer(&self->mentions, op);
  if (count && !--*count)
    vec_push(&self->unmentioned, op);
}

// Callers go first, so that each step leaves valid IR. Those in a cycle go in one step.
static void erase_unreached(const SymbolTable *table, Builder *builder, const Map *reached) {
  Unused self = {.table = table};
  OpList all = {0};
  EACH_OP (op, op_body(table->module))
    if (!map_get_pointer(reached, op))
      vec_push(&all, op);
  VEC_EACH (op, &all)
    map_put_pointer(&self.mentions, *op, ARENA_NEW(builder->arena, size_t));
  VEC_EACH (op, &all)
    visit_symbols_under(*op, add_mention, &self);
  VEC_EACH (op, &all)
    if (!*(size_t *)map_get_pointer(&self.mentions, *op))
      vec_push(&self.unmentioned, *op);
  for (size_t i = 0; i < self.unmentioned.count; i++) {
    Op *op = self.unmentioned.items[i];
    visit_symbols_under(op, drop_mention, &self);
    rewrite_under(builder, "erase-unused-function", op);
    rewrite_remark(builder, "%.*s is private, and nothing uses it", STR_ARG(symbol_name(op)));
    rewrite_erase(builder, op);
  }
  bool has_started = false;
  VEC_EACH (op, &all) {
    if ((*op)->block && !has_started)
      rewrite_under(builder, "erase-unused-function", *op);
    has_started |= (*op)->block != NULL;
    if ((*op)->block)
      rewrite_erase(builder, *op);
  }
  map_free(&self.mentions);
  vec_free(&self.unmentioned);
  vec_free(&all);
}

void symbol_table_erase_unused(SymbolTable *self, Builder *builder) {
  Reach live = {.table = self};
  EACH_OP (op, op_body(self->module))
    if (!op_has_trait(op, OP_FUNCTION) || !symbol_is_private(op))
      reach(&live, op);
  while (live.pending.count)
    visit_symbols_under(vec_pop(&live.pending), reach_by_name, &live);
  erase_unreached(self, builder, &live.reached);
  map_free(&live.reached);
  vec_free(&live.pending);
}
