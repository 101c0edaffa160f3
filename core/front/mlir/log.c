#include "front/mlir/log.h"

#include "ir/text/lexer.h"

// The `#name` or `@name` in the first line of an item; empty if there is none.
static Str defined_name(const Document *document, const Item *item) {
  Str text = item_text(document, item);
  text.length = line_end_after(text, 0);
  Token token = lex_mlir_token(text, 0);
  while (item->kind != ITEM_ALIAS && token.kind != TOKEN_END && token.kind != TOKEN_SYMBOL &&
         token.kind != TOKEN_STRING)
    token = lex_mlir_token(text, token.range.end);
  return str_range(text, token.range);
}

bool log_repeats_names(const Document *document, Item *const *items, size_t count) {
  size_t first = 0;
  while (first < count && items[first]->kind != ITEM_DUMP)
    first++;
  if (first == count)
    return false;
  Map dumps = {0}; // from a name to the dump that has it
  const void *dump = &dumps;
  bool repeats = false;
  for (size_t i = 0; i < count && !repeats; i++) {
    dump = items[i]->kind == ITEM_DUMP ? items[i] : dump;
    Str name = items[i]->is_in_module || items[i]->kind == ITEM_DUMP
                   ? (Str){0}
                   : defined_name(document, items[i]);
    const void *earlier = name.length ? map_get(&dumps, name) : NULL;
    repeats = earlier && earlier != dump;
    if (name.length)
      map_put(&dumps, name, dump);
  }
  map_free(&dumps);
  return repeats;
}
