// From the text of a format to its elements.
#include "ir/text/format.h"

typedef struct {
  Registry *registry;
  const OpInfo *info;
  const char *at;
  size_t depth;
  Text shown_attrs;
  const char *error;
  // MLIR decides on each space from what stands before it in the format.
  bool wants_space, follows_punctuation;
} Compiler;

static void fail(Compiler *self, const char *expected) {
  if (!self->error)
    self->error =
        arena_printf(&self->registry->arena, "expected %s before '%.20s'", expected, self->at);
  self->at = "";
}

static char peek(Compiler *self) {
  while (char_is_space(*self->at))
    self->at++;
  return *self->at;
}

static bool accept(Compiler *self, char c) {
  bool found = peek(self) == c;
  self->at += found;
  return found;
}

static void expect(Compiler *self, char c) {
  if (!accept(self, c))
    fail(self, arena_printf(&self->registry->arena, "'%c'", c));
}

static Str take_word(Compiler *self) {
  peek(self);
  Str word = {self->at, 0};
  for (; char_is_word(*self->at) || *self->at == '-'; self->at++)
    word.length++;
  return word;
}

static void space_literal(Compiler *self, Element *element) {
  const char *text = element->text;
  const char *tight = self->follows_punctuation ? ">)}]," : "<>(){}[],";
  element->follows_space = self->wants_space && (text[1] || !char_is_one_of(text[0], tight));
  self->wants_space = text[1] || !char_is_one_of(text[0], "<({[");
  self->follows_punctuation = !char_is_letter(text[0]);
}

static void add_spacing(Compiler *self, Element *element) {
  if (element->kind == ELEMENT_LITERAL) {
    space_literal(self, element);
  } else if (element->kind == ELEMENT_SPACE) {
    self->wants_space = false;
    self->follows_punctuation = !*element->text;
  } else if (element->kind == ELEMENT_DICTIONARY) {
    self->follows_punctuation = false;
  } else if (element->kind != ELEMENT_GROUP && element->kind != ELEMENT_CLAUSES) {
    element->follows_space = self->wants_space || !self->follows_punctuation;
    self->wants_space = true;
    self->follows_punctuation = false;
  }
}

// literal: '`' (keyword | punctuation | ' ' | '\n' | nothing) '`'
static Element compile_literal(Compiler *self) {
  Str text = {self->at, strcspn(self->at, "`")};
  self->at += text.length;
  expect(self, '`');
  if (!text.length || str_is(text, " ") || str_is(text, "\\n"))
    return (Element){ELEMENT_SPACE, .text = text.length ? " " : ""};
  int token = char_is_letter(text.data[0]) ? TOKEN_WORD
              : str_is(text, "->")         ? TOKEN_ARROW
                                           : text.data[0];
  if (token < TOKEN_VALUE && text.length > 1)
    fail(self, "a keyword or one punctuation mark");
  return (Element){ELEMENT_LITERAL, .text = arena_string(&self->registry->arena, text),
                   .token = token};
}

// variable: '$' name
static Element compile_variable(Compiler *self) {
  const OpInfo *info = self->info;
  Str name = take_word(self);
  for (size_t i = 0; i < info->operands.count; i++)
    if (str_is(name, info->operands.items[i].name))
      return (Element){ELEMENT_OPERAND, .field = i};
  for (size_t i = 0; i < info->results.count; i++)
    if (str_is(name, info->results.items[i].name))
      return (Element){ELEMENT_RESULT, .field = i};
  for (size_t i = 0; i < info->regions.count; i++)
    if (str_is(name, info->regions.items[i]))
      return (Element){ELEMENT_REGION, .field = i};
  for (size_t i = 0; i < info->successors.count; i++)
    if (str_is(name, info->successors.items[i].name))
      return (Element){ELEMENT_SUCCESSOR, .field = i};
  for (size_t i = 0; i < info->attrs.count; i++) {
    if (str_is(name, info->attrs.items[i].name)) {
      text_printf(&self->shown_attrs, "%.*s ", STR_ARG(name));
      return (Element){ELEMENT_ATTR, .field = i, .text = info->attrs.items[i].name};
    }
  }
  self->at = name.data;
  fail(self, "the name of a field");
  return (Element){ELEMENT_SPACE, .text = ""};
}

static Element compile_element(Compiler *self);

// arguments: '(' element (',' element)* ')'
static Elements compile_arguments(Compiler *self, size_t count) {
  Elements arguments = {0};
  for (size_t i = 0; i < count; i++) {
    expect(self, i ? ',' : '(');
    Element argument = compile_element(self);
    arena_push(&self->registry->arena, &arguments, argument);
  }
  expect(self, ')');
  return arguments;
}

static Element type_of(Compiler *self, Element values) {
  if (values.kind != ELEMENT_OPERAND && values.kind != ELEMENT_RESULT)
    fail(self, "operands or results");
  values.kind = values.kind == ELEMENT_OPERAND ? ELEMENT_OPERAND_TYPE : ELEMENT_RESULT_TYPE;
  return values;
}

static Elements compile_sequence(Compiler *self) {
  Elements elements = {0};
  while (peek(self) && !char_is_one_of(peek(self), ")|")) {
    Element element = compile_element(self);
    if (element.kind == ELEMENT_RESULT)
      fail(self, "type() around a result");
    element.is_anchor |= accept(self, '^');
    add_spacing(self, &element);
    arena_push(&self->registry->arena, &elements, element);
  }
  return elements;
}

// group: '(' element+ ')' (':' '(' element+ ')')? '?'
static Element compile_group(Compiler *self) {
  Element group = {ELEMENT_GROUP, .parts = compile_sequence(self)};
  expect(self, ')');
  size_t anchors = 0;
  VEC_EACH (part, &group.parts)
    anchors += part->is_anchor;
  if (anchors != 1)
    fail(self, "one anchor, '^', in the group");
  if (accept(self, ':')) {
    expect(self, '(');
    group.otherwise = compile_sequence(self);
    expect(self, ')');
  }
  expect(self, '?');
  return group;
}

// clauses: 'oilist' '(' literal element* ('|' literal element*)* ')'
static Element compile_clauses(Compiler *self) {
  Element clauses = {.kind = ELEMENT_CLAUSES};
  expect(self, '(');
  do {
    Element clause = {ELEMENT_GROUP, .parts = compile_sequence(self)};
    if (!clause.parts.count || clause.parts.items[0].kind != ELEMENT_LITERAL)
      fail(self, "a keyword at the start of the clause");
    VEC_EACH (part, &clause.parts)
      part->is_anchor = part->kind != ELEMENT_LITERAL && part->kind != ELEMENT_SPACE;
    arena_push(&self->registry->arena, &clauses.parts, clause);
  } while (accept(self, '|'));
  expect(self, ')');
  return clauses;
}

// custom: 'custom' '<' name '>' arguments
static Element compile_custom(Compiler *self) {
  expect(self, '<');
  const Directive *directive = map_get(&self->registry->directives, take_word(self));
  if (!directive)
    fail(self, "the name of a known directive");
  expect(self, '>');
  return (Element){ELEMENT_CUSTOM, .directive = directive,
                   .parts = compile_arguments(self, directive ? directive->argument_count : 0)};
}

static Element compile_directive(Compiler *self) {
  Str word = take_word(self);
  if (str_is(word, "attr-dict") || str_is(word, "attr-dict-with-keyword"))
    return (Element){ELEMENT_DICTIONARY, .text = str_is(word, "attr-dict") ? NULL : "attributes"};
  if (str_is(word, "operands") || str_is(word, "results"))
    return (Element){word.data[0] == 'o' ? ELEMENT_OPERAND : ELEMENT_RESULT, .field = ALL_FIELDS};
  if (str_is(word, "type"))
    return type_of(self, compile_arguments(self, 1).items[0]);
  if (str_is(word, "ref") || str_is(word, "qualified")) {
    Element inner = compile_arguments(self, 1).items[0];
    inner.is_qualified |= word.data[0] == 'q';
    return inner;
  }
  if (str_is(word, "functional-type")) {
    Element signature = {ELEMENT_SIGNATURE, .parts = compile_arguments(self, 2)};
    VEC_EACH (part, &signature.parts)
      *part = type_of(self, *part);
    return signature;
  }
  if (str_is(word, "custom"))
    return compile_custom(self);
  if (str_is(word, "oilist"))
    return compile_clauses(self);
  self->at = word.data;
  fail(self, "a literal, a variable, a group or a directive");
  return (Element){ELEMENT_SPACE, .text = ""};
}

static Element compile_element(Compiler *self) {
  if (++self->depth > LIMIT_NESTING)
    fail(self, "less nesting");
  Element element = accept(self, '`')   ? compile_literal(self)
                    : accept(self, '$') ? compile_variable(self)
                    : accept(self, '(') ? compile_group(self)
                                        : compile_directive(self);
  self->depth--;
  return element;
}

const Format *format_of(Registry *registry, const OpInfo *info) {
  Format *format = map_get_pointer(&registry->formats, info);
  if (format)
    return format;
  Compiler compiler = {registry, info, info->format, .wants_space = true};
  format = ARENA_NEW(&registry->arena, Format);
  format->elements = compile_sequence(&compiler);
  if (peek(&compiler))
    fail(&compiler, "the end of the format");
  format->shown_attrs = text_finish(&compiler.shown_attrs, &registry->arena);
  format->error = compiler.error;
  map_put_pointer(&registry->formats, info, format);
  return format;
}
