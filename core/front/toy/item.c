#include "front/toy/syntax.h"

enum { LARGE_ITEM_BYTES = 4096 };

static void set_tree(ToyItem *self, TSTree *tree) {
  if (self->tree)
    ts_tree_delete(self->tree);
  self->tree = tree;
}

const TSTree *toy_item_parse(Document *document, Item *item, bool may_be_wrong) {
  ToyItem *self = toy_item(item);
  TSTree *tree = parser_parse(&toy_file(document)->parser, item_text(document, item), self->tree,
                              may_be_wrong);
  if (tree) // else the last correct tree stays, for when the text is correct again
    set_tree(self, tree);
  return tree;
}

void toy_item_release_tree(Item *item) {
  if (!toy_item(item)->was_edited && range_length(item->range) < LARGE_ITEM_BYTES)
    set_tree(toy_item(item), NULL);
}

void toy_item_edit(Item *item, Damage damage) {
  ToyItem *self = toy_item(item);
  self->was_edited = true;
  if (self->tree)
    parser_edit_tree(self->tree, damage.replaced, damage.new_length);
  if (self->syntax && !self->syntax->diagnostics.list.count &&
      range_length(item->range) >= LARGE_ITEM_BYTES) {
    toy_syntax_delete(self->old_syntax);
    self->old_syntax = self->syntax;
    self->same_at_start = self->same_at_end = SIZE_MAX;
  } else {
    toy_syntax_delete(self->syntax);
  }
  self->syntax = NULL;
  self->same_at_start = MIN(self->same_at_start, damage.replaced.start);
  self->same_at_end = MIN(self->same_at_end, range_length(item->range) - damage.replaced.end);
}

void toy_item_free(Item *item) {
  toy_syntax_delete(toy_item(item)->syntax);
  toy_syntax_delete(toy_item(item)->old_syntax);
  set_tree(toy_item(item), NULL);
}
