// From the text of a format to its elements.
#include "ir/text/format.h"

typedef struct {
  Registry *registry;
  const OpInfo *info;
  const char *at;
  size_t depth;
  Format *format;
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

// And not of a type or attribute.
static bool is_of_op(const Compiler *self) {
  return !char_is_one_of(self->info->name[0], "!#");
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
    if (*element->text == '\n' && is_of_op(self))
      return;
    self->wants_space = false;
    self->follows_punctuation = *element->text != ' ';
  } else if (element->kind == ELEMENT_DICTIONARY || element->kind == ELEMENT_PROPERTIES) {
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
    return (Element){ELEMENT_SPACE, .text = text.length > 1 ? "\n" : text.length ? " " : ""};
  int token = char_is_letter(text.data[0]) ? TOKEN_WORD
              : str_is(text, "->")         ? TOKEN_ARROW
                                           : text.data[0];
  if (token < TOKEN_VALUE && text.length > 1 && !str_is(text, "..."))
    fail(self, "a keyword or one punctuation mark");
  return (Element){ELEMENT_LITERAL, .text = arena_string(&self->registry->arena, text),
                   .token = token};
}

static Element attr_element_at(Compiler *self, size_t field) {
  const char *name = self->info->attrs.items[field].name;
  text_printf(&self->shown_attrs, "%s ", name);
  return (Element){ELEMENT_ATTR, .field = field, .text = name};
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
  for (size_t i = 0; i < info->attrs.count; i++)
    if (str_is(name, info->attrs.items[i].name))
      return attr_element_at(self, i);
  self->at = name.data;
  fail(self, "the name of a field");
  return (Element){ELEMENT_SPACE, .text = ""};
}

static Element compile_element(Compiler *self);

// arguments: '(' element (',' element)* ')'
// For a count of 0, any number of them.
static Elements compile_arguments(Compiler *self, size_t count) {
  Elements arguments = {0};
  for (size_t i = 0; count ? i < count : !i || peek(self) == ','; i++) {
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
  self->format->has_all_results |= values.kind == ELEMENT_RESULT && values.field == ALL_FIELDS;
  self->format->shows_results |= values.kind == ELEMENT_RESULT;
  values.kind = values.kind == ELEMENT_OPERAND ? ELEMENT_OPERAND_TYPE : ELEMENT_RESULT_TYPE;
  return values;
}

static Elements compile_sequence(Compiler *self) {
  Elements elements = {0};
  while (peek(self) && !char_is_one_of(peek(self), ")|")) {
    Element element = compile_element(self);
    if (element.kind == ELEMENT_RESULT)
      fail(self, "type() around a result");
    self->format->has_all_operands |=
        element.kind == ELEMENT_OPERAND && element.field == ALL_FIELDS;
    element.is_anchor |= accept(self, '^');
    add_spacing(self, &element);
    arena_push(&self->registry->arena, &elements, element);
  }
  return elements;
}

// group: '(' element+ ')' (':' '(' element+ ')')? '?'
static Element compile_group(Compiler *self) {
  bool wanted_space = self->wants_space, followed_punctuation = self->follows_punctuation;
  Element group = {ELEMENT_GROUP, .parts = compile_sequence(self)};
  expect(self, ')');
  if (!is_of_op(self)) { // there MLIR forgets the first branch
    self->wants_space = wanted_space;
    self->follows_punctuation = followed_punctuation;
  }
  if (accept(self, ':')) {
    expect(self, '(');
    group.otherwise = compile_sequence(self);
    expect(self, ')');
  }
  size_t anchors = 0;
  VEC_EACH (part, &group.parts)
    anchors += part->is_anchor;
  VEC_EACH (part, &group.otherwise)
    anchors += part->is_anchor;
  if (anchors != 1 || !group.parts.count)
    fail(self, "one anchor, '^', in the group");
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

// A loaded op may give a name of ours to code of its own, or use a form that we do not have.
static bool is_upstreams(const Directive *directive, Elements arguments) {
  Text given = {0};
  VEC_EACH (each, &arguments)
    text_add(&given, each->field == ALL_FIELDS           ? "?"
                     : each->kind == ELEMENT_OPERAND     ? "o"
                     : each->kind == ELEMENT_ATTR        ? "a"
                     : each->kind == ELEMENT_RESULT_TYPE ? "t"
                                                         : "?");
  bool fits = directive && str_is_one_of(text_str(&given), directive->upstream_arguments);
  text_free(&given);
  return fits;
}

// custom: 'custom' '<' name '>' arguments
static Element compile_custom(Compiler *self) {
  expect(self, '<');
  Str name = take_word(self);
  const Directive *directive = map_get(&self->registry->directives, name);
  bool is_loaded = self->info->traits & OP_LOADED;
  if (!directive && !is_loaded)
    fail(self, "the name of a known directive");
  expect(self, '>');
  Elements arguments =
      compile_arguments(self, directive && !is_loaded ? directive->argument_count : 0);
  if (is_loaded && !is_upstreams(directive, arguments) && !self->format->unknown_directive)
    self->format->unknown_directive = arena_string(&self->registry->arena, name);
  Element custom = {ELEMENT_CUSTOM, .directive = directive, .parts = arguments};
  arena_push(&self->registry->arena, &custom.parts, (Element){.kind = ELEMENT_SPACE, .text = ""});
  custom.parts.count--; // so that a directive can tell whether it has one more
  return custom;
}

// C++ text, as an argument of a custom directive.
static Element compile_code(Compiler *self) {
  for (; *self->at && *self->at != '"'; self->at++)
    self->at += self->at[0] == '\\' && self->at[1];
  expect(self, '"');
  return (Element){ELEMENT_SPACE, .text = ""};
}

// parameters: 'params' | 'struct' arguments
static Element compile_parameters(Compiler *self, bool is_struct) {
  Element list = {.kind = is_struct ? ELEMENT_STRUCT : ELEMENT_PARAMETERS};
  if (is_struct)
    list.parts = compile_arguments(self, 0);
  for (size_t i = 0; !is_struct && i < self->info->attrs.count; i++)
    arena_push(&self->registry->arena, &list.parts, attr_element_at(self, i));
  if (is_struct && list.parts.items[0].kind == ELEMENT_PARAMETERS)
    list.parts = list.parts.items[0].parts;
  VEC_EACH (part, &list.parts)
    if (part->kind != ELEMENT_ATTR && !self->format->unknown_directive)
      fail(self, "only parameters in the list");
  return list;
}

static Element compile_directive(Compiler *self) {
  Str word = take_word(self);
  self->format->is_for_ops |= !str_is_one_of(word, "params struct qualified custom ref");
  if (str_is(word, "prop-dict")) {
    self->format->has_properties = true;
    return (Element){.kind = ELEMENT_PROPERTIES};
  }
  if (str_is(word, "regions") || str_is(word, "successors"))
    return (Element){word.data[0] == 'r' ? ELEMENT_REGION : ELEMENT_SUCCESSOR, .field = ALL_FIELDS};
  if (str_is(word, "params") || str_is(word, "struct"))
    return compile_parameters(self, word.data[0] == 's');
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
                    : accept(self, '"') ? compile_code(self)
                    : accept(self, '(') ? compile_group(self)
                                        : compile_directive(self);
  self->depth--;
  return element;
}

const Format *format_of(Registry *registry, const OpInfo *info) {
  Format *format = map_get_pointer(&registry->formats, info);
  if (format)
    return format;
  format = ARENA_NEW(&registry->arena, Format);
  Compiler compiler = {registry, info, info->format, .format = format, .wants_space = true};
  format->elements = compile_sequence(&compiler);
  if (peek(&compiler))
    fail(&compiler, "the end of the format");
  VEC_EACH (field, &info->operands)
    if (field->groups)
      text_printf(&compiler.shown_attrs, "%s ", field->groups);
  text_add(&compiler.shown_attrs, format->has_all_operands ? "" : SEGMENT_SIZES " ");
  text_add(&compiler.shown_attrs, format->has_all_results ? "" : RESULT_SEGMENT_SIZES " ");
  format->shown_attrs = text_finish(&compiler.shown_attrs, &registry->arena);
  format->error = compiler.error;
  map_put_pointer(&registry->formats, info, format);
  return format;
}
