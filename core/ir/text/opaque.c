#include "ir/text/opaque.h"

#include "ir/text/later_names.h"
#include "ir/text/printer.h"
#include "ir/text/value_scope.h"

// The syntax is an array of pieces: a string for plain text, a symbol, an array of one for what an
// alias stood for, or an integer that stands for a part of the op.
#define SYNTAX "opaque.syntax"
#define SHOWN_RESULTS "opaque.results"
#define SHOWN_TYPES "opaque.types"
typedef enum { PART_OPERAND, PART_RESULT, PART_REGION, PART_SUCCESSOR, PART_KINDS } PartKind;

typedef struct {
  Reader *reader;
  Draft *draft;
  Vec(const Attr *) pieces;
  Text text;
  size_t depth, braces;
  size_t arrow;     // the token after the last `->` outside brackets, or 0
  int region_ahead; // 1 or -1 once it is known whether the op has a region
  Map introduced;   // by name, to the piece that stands for it
} SyntaxReader;

const OpInfo *opaque_info(Context *context, Str name) {
  OpInfo *info = map_get(&context->opaque_ops, name);
  if (info)
    return info;
  info = ARENA_NEW(&context->arena, OpInfo);
  info->name = arena_string(&context->arena, name);
  info->traits = OP_OPAQUE;
  map_put(&context->opaque_ops, (Str){info->name, name.length}, info);
  return info;
}

bool opaque_is_reserved(const char *name) {
  return name[0] == 'o' &&
         str_is_one_of(str_from(name), SYNTAX " " SHOWN_RESULTS " " SHOWN_TYPES " " MODULE_RESOURCES
                                              " " OPAQUE_PROPERTIES);
}

bool opaque_has_syntax(const Op *op) {
  return op_has_trait(op, OP_OPAQUE) && op_attr(op, SYNTAX);
}

bool opaque_has_signature(const Op *op) {
  const Attr *syntax = opaque_has_syntax(op) && symbol_name(op).length ? op_attr(op, SYNTAX) : NULL;
  return syntax && syntax->count > 2 && syntax->items[2]->kind == ATTR_STRING &&
         str_starts_with(str_trim(syntax->items[2]->string), "(");
}

bool opaque_is_property(const Op *op, const char *name) {
  const Attr *names = op_attr(op, OPAQUE_PROPERTIES);
  return names && names->kind == ATTR_STRING && str_is_one_of(str_from(name), names->string.data);
}

size_t op_shown_result_count(const Op *op) {
  return opaque_has_syntax(op) ? (size_t)op_integer_attr(op, SHOWN_RESULTS, 0) : op->result_count;
}

const Type *value_shown_type(const Value *value) {
  const Attr *types = value->type->kind == TYPE_UNKNOWN && op_has_trait(value->op, OP_OPAQUE)
                          ? op_attr(value->op, SHOWN_TYPES)
                          : NULL;
  return types && value->index < types->type->results.count
             ? types->type->results.items[value->index]
             : value->type;
}

static void flush_text(SyntaxReader *self) {
  vec_push(&self->pieces,
           attr_text(self->reader->builder.arena, ATTR_STRING, text_str(&self->text)));
  text_truncate(&self->text, 0);
}

static void add_part(SyntaxReader *self, PartKind kind, size_t index) {
  flush_text(self);
  vec_push(&self->pieces,
           build_i64_attr(&self->reader->builder, (int64_t)(index * PART_KINDS + kind)));
}

// An op may have a `loc(...)` of its own among its operands.
static bool at_location(const Reader *reader) {
  int first = reader_peek(reader, 2)->kind;
  return str_is(reader_text(reader), "loc") && reader_peek(reader, 1)->kind == '(' &&
         (first == TOKEN_STRING || first == TOKEN_WORD || first == TOKEN_ATTRIBUTE_NAME);
}

// Inside an unknown op, any word may name an op. Only the layout tells where the next one starts.
static bool at_bare_operation(const SyntaxReader *self) {
  const Reader *reader = self->reader;
  int after = reader_peek(reader, 1)->kind;
  bool names_results = after == '=' || after == ',' || after == ':';
  bool may_start = reader_at(reader, TOKEN_WORD) ? after != '='
                                                 : reader_at(reader, TOKEN_VALUE) && names_results;
  return reader->is_in_opaque_op && may_start && reader_at_line_start(reader) &&
         !char_is_one_of(reader->text.data[reader_previous_end(reader) - 1], ",:=") &&
         reader_indentation_at(reader, reader_peek(reader, 0)->range.start) <=
             reader_indentation_at(reader, self->draft->name.start);
}

static bool at_end(const SyntaxReader *self, bool is_recovering) {
  const Reader *reader = self->reader;
  if (reader_at(reader, TOKEN_END) || (reader_at(reader, '}') && !self->braces))
    return true;
  if (reader_at_operation(reader) && (!self->depth || reader_at_line_start(reader)))
    return true;
  if (self->depth && !is_recovering)
    return false;
  if (at_bare_operation(self))
    return true;
  int after = reader_peek(reader, 1)->kind;
  if (reader_at(reader, TOKEN_STRING))
    return after == '(' && reader_at_line_start(reader);
  if (!reader_at(reader, TOKEN_WORD))
    return reader_at_block_label(reader);
  Str word = reader_text(reader);
  bool is_qualified = memchr(word.data, '.', word.length);
  const Registry *registry = reader->builder.context->registry;
  bool is_known = reader_find_op(reader, word);
  if (reader_at_line_start(reader))
    return (is_qualified || is_known || registry_find_bare_op(registry, word).length ||
            str_is(word, "yield")) &&
           after != '=';
  return !is_recovering &&
         ((is_known && (is_qualified || str_is(word, "return"))) || at_location(reader));
}

// Whether the `{` that comes next opens a region, and not a dictionary.
static bool at_region(const Reader *reader) {
  const Token *first = reader_peek(reader, 1), *second = reader_peek(reader, 2);
  if (first->kind == TOKEN_VALUE || first->kind == TOKEN_LABEL)
    return true;
  if (first->kind != TOKEN_WORD && first->kind != TOKEN_STRING)
    return false;
  if (second->kind == '}')
    return has_line_end(
        str_slice(reader->text, reader_peek(reader, 0)->range.end, first->range.start));
  return second->kind != '=' && second->kind != ',';
}

static void count_bracket(SyntaxReader *self, int kind) {
  self->depth += kind == '(' || kind == '[' || kind == '{';
  self->depth -= self->depth && (kind == ')' || kind == ']' || kind == '}');
  self->braces += kind == '{';
  self->braces -= kind == '}';
}

static bool has_region(SyntaxReader *self) {
  Reader cursor = *self->reader;
  SyntaxReader ahead = {&cursor, self->draft, .depth = self->depth, .braces = self->braces};
  for (; !self->region_ahead; reader_advance(&cursor)) {
    if (self->draft->regions.count || (reader_at(&cursor, '{') && at_region(&cursor)))
      self->region_ahead = 1;
    else if (at_end(&ahead, false))
      self->region_ahead = -1;
    count_bracket(&ahead, reader_peek(&cursor, 0)->kind);
  }
  return self->region_ahead > 0;
}

// A name that is not known yet is the op's own, for its regions, unless it is defined further on.
// What has neither a region nor a signature of its own has no use for such a name.
static void read_value(SyntaxReader *self, bool is_recovering) {
  Reader *reader = self->reader;
  Draft *draft = self->draft;
  Range name = reader_peek(reader, 0)->range;
  bool is_named_here = reader_peek(reader, 1)->kind == '=' || draft_attr(draft, "sym_name");
  if (value_scope_knows(reader, name) || is_recovering ||
      (!is_named_here && reader_defines_later(reader, has_region(self)))) {
    add_part(self, PART_OPERAND, draft->operands.count);
    read_operand(reader, draft);
    return;
  }
  const Attr *piece = map_get(&self->introduced, reader_text(reader));
  if (piece) {
    flush_text(self);
    vec_push(&self->pieces, piece);
    reader_advance(reader);
    return;
  }
  bool is_unknown = !is_named_here && !has_region(self);
  if (is_unknown) // also where it is excused, since an edit elsewhere may end that
    reader_note_trouble(reader, name.start);
  if (is_unknown && !reader->broken_ops && !reader->may_lack_names)
    reader_report(reader, CODE_UNKNOWN_VALUE, name, "'%.*s' is not defined here",
                  STR_ARG(reader_text(reader)));
  add_part(self, PART_RESULT, draft->named_results + draft->introduced.count);
  map_put(&self->introduced, reader_text(reader), *vec_last(&self->pieces));
  read_argument_name(reader, draft, &draft->introduced, type_unknown(reader->builder.context));
}

// Outside a function's body, `mine.func @name` seems to define the name, if nothing but keywords
// come before it.
static void read_symbol_piece(SyntaxReader *self, bool is_recovering) {
  Reader *reader = self->reader;
  Draft *draft = self->draft;
  bool is_first = !draft->named_results && !self->pieces.count;
  bool defines =
      is_first && (is_recovering ? draft->info->traits & OP_FUNCTION : !reader->is_in_function);
  const Attr *symbol = read_symbol(reader, ATTR_SYMBOL);
  (*vec_last(reader->mentions))->defines = defines;
  draft->has_signature |= defines && reader_at(reader, '(');
  flush_text(self);
  vec_push(&self->pieces, symbol);
  if (defines)
    draft_set(draft, "sym_name", attr_text(reader->builder.arena, ATTR_STRING, symbol->string));
}

static void read_piece(SyntaxReader *self, bool is_recovering) {
  Reader *reader = self->reader;
  Draft *draft = self->draft;
  int kind = reader_peek(reader, 0)->kind;
  if (reader_peek(reader, 0)->range.start > reader_previous_end(reader))
    text_add_char(&self->text, ' ');
  if (kind == TOKEN_VALUE) {
    read_value(self, is_recovering);
  } else if (kind == TOKEN_LABEL && !is_recovering) {
    add_part(self, PART_SUCCESSOR, draft->successors.count);
    read_label(reader, draft);
  } else if (kind == '{' && at_region(reader)) {
    add_part(self, PART_REGION, draft->regions.count);
    read_region(reader, draft, (Arguments){0});
  } else if (kind == TOKEN_SYMBOL) {
    read_symbol_piece(self, is_recovering);
  } else if (map_get(reader->aliases, reader_text(reader))) {
    const Attr *alias = read_alias_use(reader);
    if (alias) {
      flush_text(self);
      vec_push(&self->pieces, attr_array(reader->builder.arena, &alias, 1));
    } else {
      text_add_str(&self->text, str_range(reader->text, reader_advance(reader)));
    }
  } else if (kind == TOKEN_STRAY && !is_recovering) {
    reader_expected(reader, "the rest of the operation");
  } else {
    if (!self->depth && (kind == ')' || kind == ']'))
      reader_note_trouble(reader, draft->name.start);
    count_bracket(self, kind);
    self->arrow = kind == TOKEN_ARROW && !self->depth ? reader->next + 1 : self->arrow;
    for (Str raw = str_range(reader->text, reader_advance(reader)); raw.length;
         raw = str_after(raw, 1))
      text_add_char(&self->text, char_is_line_end(raw.data[0]) ? (char)' ' : raw.data[0]);
  }
}

// The dictionaries that were open where the op broke off, as far as its line closes them.
static size_t open_braces(const Reader *reader, const Draft *draft) {
  size_t open = 0, closed = 0, first = reader->next;
  while (first && reader->tokens[first - 1].range.start >= draft->name.end)
    first--;
  for (size_t i = first; i < reader->next; i++) {
    open += reader->tokens[i].kind == '{';
    open -= open && reader->tokens[i].kind == '}';
  }
  if (!open || reader_at_line_start(reader))
    return 0;
  size_t line_end = line_end_after(reader->text, reader_previous_end(reader));
  for (const Token *token = reader_peek(reader, 0); token->kind && token->range.start < line_end;
       token++)
    closed += token->kind == '}';
  return MIN(open, closed);
}

static void guess_result_types(const SyntaxReader *self) {
  Reader trial = reader_start_trial(self->reader);
  trial.next = self->arrow;
  Types types = reader_at(&trial, '(') ? read_result_types(&trial) : (Types){0};
  TypeList bare = {0};
  while (!types.count && (!bare.count || reader_accept(&trial, ','))) {
    const Type *type = read_type(&trial);
    arena_push(self->draft->scratch, &bare, type);
  }
  types = types.count ? types : TYPES_OF(bare);
  if (!trial.failed && types.count == self->draft->named_results)
    draft_set(
        self->draft, SHOWN_TYPES,
        attr_type(trial.builder.arena, type_function(trial.builder.context, (Types){0}, types)));
  reader_end_trial(&trial);
}

void opaque_read(Reader *reader, Draft *draft, bool is_recovering) {
  SyntaxReader self = {.reader = reader, .draft = draft};
  self.braces = is_recovering ? open_braces(reader, draft) : 0;
  while (!reader->failed && !at_end(&self, is_recovering)) {
    size_t before = reader->next;
    read_piece(&self, is_recovering);
    if (is_recovering) {
      reader->failed = false;
      if (reader->next == before)
        reader_advance(reader);
    }
  }
  flush_text(&self);
  if (self.depth)
    reader_note_trouble(reader, draft->name.start);
  if (self.arrow && draft->named_results && !is_recovering)
    guess_result_types(&self);
  draft_set(draft, SYNTAX, attr_array(reader->builder.arena, self.pieces.items, self.pieces.count));
  draft_set(draft, SHOWN_RESULTS, build_i64_attr(&reader->builder, (int64_t)draft->named_results));
  vec_free(&self.pieces);
  map_free(&self.introduced);
  text_free(&self.text);
}

void opaque_print(Printer *printer, const Op *op) {
  const Attr *syntax = op_attr(op, SYNTAX);
  print_text(printer, op->info->name);
  for (size_t i = 0; i < syntax->count; i++) {
    const Attr *piece = syntax->items[i];
    if (piece->kind == ATTR_STRING)
      text_add_str(printer->out, piece->string);
    else if (piece->kind != ATTR_INTEGER)
      attr_print(printer->out, piece->kind == ATTR_ARRAY ? piece->items[0] : piece);
    if (piece->kind != ATTR_INTEGER)
      continue;
    size_t index = (size_t)piece->number.integer / PART_KINDS;
    PartKind kind = (PartKind)(piece->number.integer % PART_KINDS);
    if (kind == PART_REGION)
      print_region(printer, op->regions[index], REGION_SHOW_ARGUMENTS);
    else if (kind == PART_SUCCESSOR)
      print_label(printer, op->successors[index]);
    else
      print_value(printer, kind == PART_OPERAND ? op_operand(op, index) : &op->results[index]);
  }
}
