#include "ir/text/format.h"

#include "ir/text/printer.h"
#include "ir/text/reader.h"

#include <assert.h>

enum { LONGEST_ARGUMENT = 32 };

// Where a format stands in its op.
typedef struct {
  const OpInfo *info;
  const char *format;
  char argument[LONGEST_ARGUMENT];
  size_t operand, successor;
} Cursor;

typedef struct {
  const char *name;
  void (*read)(Reader *reader, Draft *draft, Cursor *at);
  void (*print)(Printer *printer, const Op *op, Cursor *at);
} Directive;

static void read_one_operand(Reader *reader, Draft *draft, Cursor *at) {
  (void)at;
  read_operand(reader, draft);
}

static void print_one_operand(Printer *printer, const Op *op, Cursor *at) {
  print_value(printer, op_operand(op, at->operand++));
}

static void read_variadic(Reader *reader, Draft *draft, Cursor *at) {
  (void)at;
  read_operands(reader, draft);
}

static Segment take_variadic(const Op *op, Cursor *at) {
  Segment operands = {at->operand, op->operand_count};
  for (const char *c = at->format; (c = strstr(c, "$operand")); c++)
    operands.count -= c[strlen("$operand")] != 's';
  at->operand += operands.count;
  return operands;
}

static void print_variadic(Printer *printer, const Op *op, Cursor *at) {
  print_operands(printer, op, take_variadic(op, at));
}

static void read_typed(Reader *reader, Draft *draft, Cursor *at) {
  (void)at;
  if (!reader_at_operation(reader))
    read_typed_operands(reader, draft);
}

static void print_typed(Printer *printer, const Op *op, Cursor *at) {
  Segment operands = take_variadic(op, at);
  if (operands.count) {
    print_text(printer, " ");
    print_typed_operands(printer, op, operands);
  }
}

static size_t operand_position(const Cursor *at, size_t count) {
  long position = strtol(at->argument, NULL, 10);
  return position < 0 ? count - (size_t)-position : (size_t)position;
}

static void read_operand_type(Reader *reader, Draft *draft, Cursor *at) {
  draft_type_operand(reader, draft, operand_position(at, draft->operands.count), read_type(reader));
}

static void print_operand_type(Printer *printer, const Op *op, Cursor *at) {
  print_type(printer, op_operand_type(op, operand_position(at, op->operand_count)));
}

static void read_result(Reader *reader, Draft *draft, Cursor *at) {
  (void)at;
  draft_add_result(draft, read_type(reader));
}

static void print_result(Printer *printer, const Op *op, Cursor *at) {
  (void)at;
  print_type(printer, op_result(op)->type);
}

static void read_same(Reader *reader, Draft *draft, Cursor *at) {
  (void)at;
  const Type *type = read_type(reader);
  for (size_t i = 0; i < draft->operands.count; i++)
    draft_type_operand(reader, draft, i, type);
  draft_add_result(draft, type);
}

static void read_whole_signature(Reader *reader, Draft *draft, Cursor *at) {
  (void)at;
  read_signature(reader, draft);
}

static void print_whole_signature(Printer *printer, const Op *op, Cursor *at) {
  (void)at;
  print_signature(printer, op);
}

static void read_either(Reader *reader, Draft *draft, Cursor *at) {
  (reader_at(reader, '(') ? read_whole_signature : read_same)(reader, draft, at);
}

static void print_either(Printer *printer, const Op *op, Cursor *at) {
  bool same = true;
  for (size_t i = 0; i < op->operand_count; i++)
    same &= op_operand_type(op, i) == op_result(op)->type;
  (same ? print_result : print_whole_signature)(printer, op, at);
}

// The attributes that `$flags` shows, and the keyword of each.
static const struct {
  const char *attr, *keyword;
} FLAGS[] = {{"fastmath", "fastmath"}, {"overflowFlags", "overflow"}};

// `fastmath<fast>`; NULL for none. The llvm dialect stores its overflow flags as bits.
static const char *shown_flags(const Op *op, size_t index) {
  static const char *const BY_BITS[] = {NULL, "overflow<nsw>", "overflow<nuw>",
                                        "overflow<nsw, nuw>"};
  const Attr *attr = op_attr(op, FLAGS[index].attr);
  if (attr && attr->kind == ATTR_INTEGER && op_in_dialect(op, "llvm") && index == 1)
    return (uint64_t)attr->number.integer < COUNT_OF(BY_BITS) ? BY_BITS[attr->number.integer]
                                                              : NULL;
  bool is_plain = attr && attr->kind == ATTR_OPAQUE && str_starts_with(attr->string, "#arith.") &&
                  !op_in_dialect(op, "llvm") &&
                  str_equal(str_slice(attr->string, strlen("#arith."), str_find(attr->string, "<")),
                            str_from(FLAGS[index].keyword)) &&
                  str_ends_with(attr->string, ">");
  return is_plain ? attr->string.data + strlen("#arith.") : NULL;
}

static void read_flags(Reader *reader, Draft *draft, Cursor *at) {
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
    if (!reader_accept_word(reader, FLAGS[i].keyword))
      continue;
    Arena *arena = reader->builder.arena;
    const char *flags = read_angled(reader);
    int64_t bits = (strstr(flags, "nsw") ? 1 : 0) | (strstr(flags, "nuw") ? 2 : 0);
    draft_set(
        draft, FLAGS[i].attr,
        str_is(op_info_dialect(at->info), "llvm")
            ? attr_integer(arena, type_integer(reader->builder.context, 32), bits)
            : attr_text(arena, ATTR_OPAQUE,
                        str_from(arena_printf(arena, "#arith.%s%s", FLAGS[i].keyword, flags))));
  }
}

static void print_flags(Printer *printer, const Op *op, Cursor *at) {
  (void)at;
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
    if (shown_flags(op, i))
      text_printf(printer->out, " %s", shown_flags(op, i));
}

static void read_hint(Reader *reader, Draft *draft, Cursor *at) {
  (void)draft;
  (void)at;
  if (reader_accept_word(reader, "weights")) {
    reader_expect(reader, '(');
    read_integers(reader, 32, NULL);
    reader_expect(reader, ')');
  } else if (str_is_one_of(reader_text(reader), "exact disjoint nneg inalloca")) {
    reader_advance(reader);
  }
}

static void print_nothing(Printer *printer, const Op *op, Cursor *at) {
  (void)printer;
  (void)op;
  (void)at;
}

static void read_dictionary(Reader *reader, Draft *draft, Cursor *at) {
  (void)at;
  read_attrs(reader, draft);
}

static void print_dictionary(Printer *printer, const Op *op, Cursor *at) {
  if (!op->attrs.count)
    return;
  Text elided = {0};
  for (const char *c = at->format; (c = strchr(c, '(')); c++)
    if (char_is_letter(c[1]))
      text_printf(&elided, "%.*s ", (int)strcspn(c + 1, ")"), c + 1);
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
    if (shown_flags(op, i) && strstr(at->format, "$flags"))
      text_printf(&elided, "%s ", FLAGS[i].attr);
  print_attrs(printer, op, " ", text_string(&elided));
  text_free(&elided);
}

// The record's own copy of the name, which outlives the cursor's.
static const char *attr_name(const Cursor *at) {
  const AttrInfo *info = at->info->attrs;
  while (strcmp(info->name, at->argument) != 0)
    info++;
  return info->name;
}

static void read_named(Reader *reader, Draft *draft, Cursor *at) {
  draft_set(draft, attr_name(at), read_attr(reader));
}

static void print_named(Printer *printer, const Op *op, Cursor *at) {
  attr_print(printer->out, op_attr(op, at->argument));
}

static void read_constant(Reader *reader, Draft *draft, Cursor *at) {
  const Attr *value = read_attr(reader);
  draft_set(draft, attr_name(at), value);
  draft_add_result(draft, value->type ? value->type : type_unknown(reader->builder.context));
}

static void read_reference(Reader *reader, Draft *draft, Cursor *at) {
  draft_set(draft, attr_name(at), read_symbol(reader, ATTR_SYMBOL));
}

static void read_bare_integer(Reader *reader, Draft *draft, Cursor *at) {
  draft_set(draft, attr_name(at), build_i64_attr(&reader->builder, read_integer(reader)));
}

static void print_bare_integer(Printer *printer, const Op *op, Cursor *at) {
  text_add_integer(printer->out, op_integer_attr(op, at->argument, 0));
}

static void read_integer_list(Reader *reader, Draft *draft, Cursor *at) {
  draft_set(draft, attr_name(at), read_integers(reader, 64, NULL));
}

static void print_integer_list(Printer *printer, const Op *op, Cursor *at) {
  const Attr *list = op_attr(op, at->argument);
  print_text(printer, "[");
  for (size_t i = 0; i < list->count; i++) {
    text_add_comma(printer->out, i);
    text_add_integer(printer->out, list->integers[i]);
  }
  print_text(printer, "]");
}

// The word at a position in a list of them; empty past the end.
static Str keyword_at(const char *words, int64_t position) {
  for (; position > 0 && *words; position--) {
    words += strcspn(words, " ");
    words += *words == ' ';
  }
  return (Str){words, strcspn(words, " ")};
}

static void read_keyword(Reader *reader, Draft *draft, Cursor *at) {
  Str word = reader_text(reader);
  if (reader_at(reader, TOKEN_STRING))
    word = str_slice(word, 1, word.length - 1);
  for (int64_t i = 0; keyword_at(at->info->keywords, i).length; i++) {
    if (str_equal(keyword_at(at->info->keywords, i), word)) {
      reader_advance(reader);
      draft_set(draft, attr_name(at), build_i64_attr(&reader->builder, i));
      return;
    }
  }
  reader_expected(reader, "one of: %s", at->info->keywords);
}

static void print_keyword(Printer *printer, const Op *op, Cursor *at) {
  text_add_str(printer->out, keyword_at(at->info->keywords, op_integer_attr(op, at->argument, 0)));
}

static void print_quoted(Printer *printer, const Op *op, Cursor *at) {
  print_text(printer, "\"");
  print_keyword(printer, op, at);
  print_text(printer, "\"");
}

// A conditional branch divides its operands among the condition and its two targets.
static void read_target(Reader *reader, Draft *draft, Cursor *at) {
  size_t first = draft->operands.count;
  read_successor(reader, draft);
  if (++at->successor == 2)
    draft_set_segments(reader, draft, 3, (size_t[]){1, first - 1, draft->operands.count - first});
}

static void print_target(Printer *printer, const Op *op, Cursor *at) {
  print_successor(printer, op, at->successor++);
}

static const Directive DIRECTIVES[] = {
    {"operand", read_one_operand, print_one_operand},
    {"attrs", read_dictionary, print_dictionary},
    {"flags", read_flags, print_flags},
    {"same", read_same, print_result},
    {"type", read_operand_type, print_operand_type},
    {"result", read_result, print_result},
    {"operands", read_variadic, print_variadic},
    {"typed_operands", read_typed, print_typed},
    {"signature", read_whole_signature, print_whole_signature},
    {"same_or_signature", read_either, print_either},
    {"attr", read_named, print_named},
    {"constant", read_constant, print_named},
    {"symbol", read_reference, print_named},
    {"integer", read_bare_integer, print_bare_integer},
    {"integers", read_integer_list, print_integer_list},
    {"keyword", read_keyword, print_keyword},
    {"quoted", read_keyword, print_quoted},
    {"successor", read_target, print_target},
    {"hint", read_hint, print_nothing},
};

static Str take_word(const char **format) {
  Str word = {*format, 0};
  for (; char_is_word(**format); ++*format)
    word.length++;
  return word;
}

// Moves past a directive, from its `$` on, and leaves its argument in the cursor.
static const Directive *take_directive(const char **format, Cursor *at) {
  ++*format;
  Str name = take_word(format);
  if (**format == '(' && (*format)[1] != '$') {
    size_t length = strcspn(*format + 1, ")");
    assert(length < LONGEST_ARGUMENT);
    memcpy(at->argument, *format + 1, length);
    at->argument[length] = '\0';
    *format += length + 2;
  }
  const Directive *directive = DIRECTIVES;
  for (; !str_is(name, directive->name); directive++)
    assert(directive + 1 < DIRECTIVES + COUNT_OF(DIRECTIVES) && "unknown format directive");
  return directive;
}

static void read_literal(Reader *reader, const char **format) {
  if (char_is_letter(**format)) {
    const char *word = arena_string(reader->builder.arena, take_word(format));
    if (strcmp(word, "to") != 0 || !reader_accept(reader, TOKEN_ARROW))
      reader_expect_word(reader, word);
  } else if (strncmp(*format, "->", 2) == 0) {
    reader_expect(reader, TOKEN_ARROW);
    *format += 2;
  } else {
    reader_expect(reader, *(*format)++);
  }
}

void format_read(Reader *reader, Draft *draft, const char *format) {
  Cursor at = {.info = draft->info, .format = format};
  while (*format && !reader->failed) {
    if (*format == ' ')
      format++;
    else if (*format == '$')
      take_directive(&format, &at)->read(reader, draft, &at);
    else
      read_literal(reader, &format);
  }
}

void format_print(Printer *printer, const Op *op, const char *format) {
  Cursor at = {.info = op->info, .format = format};
  while (*format) {
    if (*format == '$')
      take_directive(&format, &at)->print(printer, op, &at);
    else
      text_add_char(printer->out, *format++);
  }
}
