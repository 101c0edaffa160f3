#include "front/parser.h"

#include "platform/clock.h"

#include <stdlib.h>

enum { CHUNK_SIZE = 1024, BASE_MICROSECONDS = 2000, BYTES_PER_MICROSECOND = 2 };

Parser parser_new(const TSLanguage *language, const NodeKindName *kinds) {
  TSSymbol count = (TSSymbol)ts_language_symbol_count(language);
  Parser self = {ts_parser_new(), NEW_ARRAY(int, count)};
  ts_parser_set_language(self.parser, language);
  for (TSSymbol symbol = 0; symbol < count; symbol++)
    for (const NodeKindName *kind = kinds; kind->name; kind++)
      if (strcmp(ts_language_symbol_name(language, symbol), kind->name) == 0)
        self.kinds[symbol] = kind->kind;
  return self;
}

void parser_free(Parser *self) {
  ts_parser_delete(self->parser);
  free(self->kinds);
}

typedef struct {
  Str text;
  int64_t deadline;
  bool is_late;
  char chunk[CHUNK_SIZE];
} Input;

// tree-sitter rejects NUL and invalid UTF-8 even in comments, so bytes outside ASCII become one
// that no token has. LF becomes CR, which it does not count, so that its columns are our offsets.
static const char *read_chunk(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
  (void)point;
  Input *input = payload;
  input->is_late |= input->deadline && offset && clock_microseconds() > input->deadline;
  size_t count = input->is_late || offset >= input->text.length
                     ? 0
                     : MIN(input->text.length - offset, CHUNK_SIZE);
  for (size_t i = 0; i < count; i++) {
    signed char c = (signed char)input->text.data[offset + i];
    input->chunk[i] = (char)(c <= 0 ? '\x7F' : c == '\n' ? '\r' : c);
  }
  *length = (uint32_t)count;
  return input->chunk;
}

TSTree *parser_parse(Parser *self, Str text, const TSTree *old_tree, bool is_hurried) {
  Input input;
  input.text = text;
  input.is_late = false;
  input.deadline = is_hurried ? clock_microseconds() + BASE_MICROSECONDS +
                                    (int64_t)text.length / BYTES_PER_MICROSECOND
                              : 0;
  TSTree *tree = ts_parser_parse(
      self->parser, old_tree,
      (TSInput){.payload = &input, .read = read_chunk, .encoding = TSInputEncodingUTF8});
  if (tree && (input.is_late || ts_node_has_error(ts_tree_root_node(tree)))) {
    ts_tree_delete(tree);
    return NULL;
  }
  return tree;
}

void parser_edit_tree(TSTree *tree, Range replaced, size_t new_length) {
  uint32_t new_end = replaced.start + (uint32_t)new_length;
  ts_tree_edit(tree, &(TSInputEdit){replaced.start,
                                    replaced.end,
                                    new_end,
                                    {0, replaced.start},
                                    {0, replaced.end},
                                    {0, new_end}});
}
