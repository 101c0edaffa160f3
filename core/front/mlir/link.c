// MLIR at the level of the document: sections, aliases, and the symbols that items share.
#include "front/mlir/item.h"
#include "front/mlir/log.h"
#include "front/mlir/split.h"
#include "ir/verifier.h"
#include "support/spelling.h"

// The items between two splits, or of one scope.
typedef struct {
  Item **items;
  size_t count;
} Items;

typedef struct {
  Structure structure;
  // An exported file has an alias for each op, so those of the last section are kept.
  Map aliases;
  uint64_t aliases_key; // 0 if they are not to be used again
} MlirFile;

// What stands for the section's aliases, if all of them are up to date; else 0.
static uint64_t key_of_aliases(const Document *document, Items section) {
  uint64_t key = 0;
  VEC_EACH (item, &section) {
    if ((*item)->kind != ITEM_ALIAS)
      continue;
    if (!mlir_item_is_built(document, *item, key))
      return 0;
    key = hash_combine(key, (*item)->serial);
  }
  return key;
}

static uint64_t build_aliases(Document *document, Items section) {
  MlirFile *file = document->own;
  uint64_t key = key_of_aliases(document, section);
  if (key && key == file->aliases_key)
    return key;
  map_free(&file->aliases);
  bool has_doubles = false;
  key = 0;
  VEC_EACH (each, &section) {
    Item *item = *each;
    if (item->kind != ITEM_ALIAS)
      continue;
    mlir_item_build(document, item, &file->aliases, key);
    key = hash_combine(key, item->serial);
    VEC_EACH (definition, &mlir_item(item)->aliases) {
      const Alias *first = map_get(&file->aliases, (*definition)->name);
      has_doubles |= first && first != &(*definition)->alias;
      if (!first)
        map_put(&file->aliases, (*definition)->name, &(*definition)->alias);
      else if (first != &(*definition)->alias)
        diagnostics_add(&document->diagnostics, CODE_REDEFINITION,
                        range_shift((*definition)->range, item->range.start),
                        "redefinition of the alias '%.*s'", STR_ARG((*definition)->name));
    }
  }
  file->aliases_key = has_doubles ? 0 : key;
  return key;
}

static void build_section(Document *document, Items section) {
  uint64_t inputs = build_aliases(document, section);
  VEC_EACH (item, &section) {
    if ((*item)->kind != ITEM_ALIAS)
      mlir_item_build(document, *item, &((MlirFile *)document->own)->aliases, inputs);
    diagnostics_append(&document->diagnostics, &(*item)->diagnostics, (*item)->range.start);
  }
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

static void declare(Linker *self, const Item *item, const TopOp *top) {
  const Op *op = top->op;
  Str name = top->name;
  self->has_lost_name |= (top->traits & OP_OPAQUE) && diagnostics_error_count(&item->diagnostics);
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
  size_t in_scope = 0;
  VEC_EACH (item, &items) {
    self.has_lost_name |= (*item)->kind == ITEM_DUMP;
    in_scope += (*item)->scope == scope;
  }
  map_reserve(&self.symbols, in_scope);
  document->has_dumps |= self.has_lost_name;
  VEC_EACH (item, &items)
    if ((*item)->scope == scope)
      VEC_EACH (top, item_top_ops(*item))
        declare(&self, *item, top);
  VEC_EACH (item, &items)
    for (size_t i = 0; (*item)->scope == scope && i < mlir_item(*item)->symbol_uses.count; i++)
      check_use(&self, *item, mlir_item(*item)->symbol_uses.items[i]);
  map_free(&self.symbols);
}

static void check_module_close(Document *document, const Item *open, const Item *close) {
  bool is_generic = mlir_item(open)->is_generic_module;
  if (is_generic != mlir_item(close)->is_generic_module)
    diagnostics_add(&document->diagnostics, CODE_SYNTAX,
                    range_shift(range_new(0, 1), close->range.start),
                    is_generic ? "expected ') : () -> ()' after the module's '}'"
                               : "expected no ')' after the module's '}'");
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
    if (i < section.count && section.items[i]->kind == ITEM_MODULE_CLOSE)
      check_module_close(document, open, section.items[i]);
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

static Structure *structure_of(const Document *document) {
  return &((MlirFile *)document->own)->structure;
}

static void start(Document *document) {
  structure_init(structure_of(document));
}

static void finish(Document *document) {
  structure_free(structure_of(document));
  map_free(&((MlirFile *)document->own)->aliases);
}

static void edit(Document *document) {
  structure_set_text(structure_of(document), source_str(&document->source));
}

static ItemExtent split(Document *document, size_t start, bool is_in_module) {
  return mlir_split(structure_of(document), start, is_in_module);
}

static bool keeps_bounds(Document *document, Item *item, Range replaced, Str replacement) {
  Range *body = &mlir_item(item)->body;
  bool keeps = mlir_keeps_bounds(structure_of(document), item_text(document, item), *body, replaced,
                                 replacement);
  *body =
      keeps ? range_new(body->start, damage_move((Damage){replaced, replacement.length}, body->end))
            : (Range){0};
  return keeps;
}

const FrontEnd MLIR_FRONT_END = {
    .file_size = sizeof(MlirFile),
    .item_size = sizeof(MlirItem),
    .start = start,
    .finish = finish,
    .edit = edit,
    .split = split,
    .keeps_bounds = keeps_bounds,
    .edit_item = mlir_item_edit,
    .free_item = mlir_item_free,
    .link = link_items,
};
