#include "front/parser.h"

enum { CHUNK_SIZE = 1024, MOST_MESSAGES = 64 };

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

  TSParser *watched; // or NULL
  size_t messages;   // since the last chunk
  bool is_recovering;
  char chunk[CHUNK_SIZE];
} Input;

// Only its log tells that the parser is recovering, and logging is slow. So we listen in once for
// each chunk, until the parser next says what state it is in. That of recovery is 0.
static void listen_in(void *payload, TSLogType type, const char *message) {
  Input *input = payload;
  if (++input->messages > MOST_MESSAGES) // a long literal is one token, logged byte by byte
    ts_parser_set_logger(input->watched, (TSLogger){0});
  if (type != TSLogTypeParse || !str_starts_with(str_from(message), "process "))
    return;
  input->is_recovering |= strstr(message, " state:0,") != NULL;
  ts_parser_set_logger(input->watched, (TSLogger){0});
}

// tree-sitter rejects NUL and invalid UTF-8 even in comments, so bytes outside ASCII become one
// that no token has. LF becomes CR, which it does not count, so that its columns are our offsets.
static const char *read_chunk(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
  (void)point;
  Input *input = payload;
  input->messages = 0;
  if (input->watched && offset)
    ts_parser_set_logger(input->watched, (TSLogger){input, listen_in});
  size_t count = input->is_recovering || offset >= input->text.length
                     ? 0
                     : MIN(input->text.length - offset, CHUNK_SIZE);
  for (size_t i = 0; i < count; i++) {
    signed char c = (signed char)input->text.data[offset + i];
    input->chunk[i] = (char)(c <= 0 ? '\x7F' : c == '\n' ? '\r' : c);
  }

  *length = (uint32_t)count;
  return input->chunk;
}

static TSTree *parse(Parser *self, Input *input, const TSTree *old_tree) {
  TSTree *tree = ts_parser_parse(
      self->parser, old_tree,
      (TSInput){.payload = input, .read = read_chunk, .encoding = TSInputEncodingUTF8});
  ts_parser_set_logger(self->parser, (TSLogger){0});
  return tree;
}

TSTree *parser_parse(Parser *self, Str text, const TSTree *old_tree, bool may_be_wrong) {
  Input input = {text, .watched = may_be_wrong && text.length > CHUNK_SIZE ? self->parser : NULL};
  TSTree *tree = parse(self, &input, old_tree);
  if (tree && (input.is_recovering || ts_node_has_error(ts_tree_root_node(tree)))) {
    ts_tree_delete(tree);
    return NULL;
  }
  return tree;
}

TSTree *parser_parse_any(Parser *self, Str text) {
  return parse(self, &(Input){.text = text}, NULL);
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
