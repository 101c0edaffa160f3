// From the text of a C++ expression to its tree.
#include "support/number.h"
#include "tablegen/cxx/node.h"

typedef struct {
  Arena *arena;
  Str text;
  CxxClasses classes;
  size_t at, depth;
  bool has_failed;
} Parser;

static const CxxNode UNKNOWN_NODE = {.kind = CXX_NODE_CONSTANT};

static char peek(Parser *self) {
  for (Str rest; (rest = str_after(self->text, self->at)).length;) {
    if (str_starts_with(rest, "/*"))
      self->at += MIN(str_find(rest, "*/") + strlen("*/"), rest.length);
    else if (char_is_space(rest.data[0]))
      self->at++;
    else
      break;
  }
  return self->has_failed ? (char)0 : str_at(self->text, self->at);
}

static bool accept(Parser *self, const char *token) {
  bool found = peek(self) && str_starts_with(str_after(self->text, self->at), token);
  self->at += found ? strlen(token) : 0;
  return found;
}

static void expect(Parser *self, const char *token) {
  self->has_failed |= !accept(self, token);
}

// Past the bracket that closes the one at an offset.
static size_t after_brackets(Str text, size_t at, char open, char close) {
  for (size_t depth = 0; at < text.length; at++) {
    depth += text.data[at] == open;
    if (text.data[at] == close && !--depth)
      return at + 1;
  }
  return at;
}

static CxxNode *node_new(Parser *self, CxxNodeKind kind, const char *text) {
  return ARENA_COPY(self->arena, (&(CxxNode){kind, true, .text = text}), 1);
}

static CxxNode *add_child(Parser *self, CxxNode *node, const CxxNode *child) {
  arena_push(self->arena, &node->children, child);
  node->is_understood &= child->is_understood;
  return node;
}

static const CxxNode *constant(Parser *self, CxxValue value) {
  CxxNode *node = node_new(self, CXX_NODE_CONSTANT, "");
  node->constant = value;
  return node;
}

static CxxNode *call_of(Parser *self, Str name) {
  const CxxFunction *const tables[] = {CXX_OPERATORS, CXX_QUERIES, CXX_BUILDERS};
  CxxNode *node = node_new(self, CXX_NODE_CALL, arena_string(self->arena, name));
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    for (const CxxFunction *each = tables[i]; each->names && !node->function; each++)
      node->function = str_is_one_of(name, each->names) ? each : NULL;
  node->is_understood = node->function;
  if (!node->function && str_starts_with(name, "get"))
    node->function = &CXX_PARAMETER_GETTER;
  return node;
}

// name: ('::'? word)+
static Str take_name(Parser *self) {
  peek(self);
  size_t start = self->at;
  self->at += str_at(self->text, self->at) == '$';
  while (char_is_word(str_at(self->text, self->at)) ||
         str_starts_with(str_after(self->text, self->at), "::"))
    self->at += self->text.data[self->at] == ':' ? 2 : 1;
  self->has_failed |= self->at == start;
  return str_slice(self->text, start, self->at);
}

static const CxxNode *parse_expression(Parser *self);

static CxxNode *parse_arguments(Parser *self, CxxNode *node, const char *close) {
  if (accept(self, close))
    return node;
  do
    add_child(self, node, parse_expression(self));
  while (accept(self, ","));
  expect(self, close);
  return node;
}

static void parse_classes(Parser *self, CxxNode *node) {
  size_t end = after_brackets(self->text, self->at, '<', '>');
  for (Str rest = str_slice(self->text, self->at + 1, MAX(end - 1, self->at + 1)); rest.length;) {
    size_t comma = str_find(rest, ",");
    arena_push(self->arena, &node->classes,
               cxx_class_name(self->arena, self->classes, str_trim(str_slice(rest, 0, comma))));
    rest = str_after(rest, MIN(comma + 1, rest.length));
  }
  self->at = end;
}

static bool is_template(Str word) {
  return str_ends_with(word, "cast") ||
         str_is_one_of(word, "isa isa_and_nonnull isa_and_present getType getSplatValue getValues "
                             "equal_to ArrayRef hasTrait getAttr");
}

// `Class::get(...)` and `builder.getType<Class>(...)` are one function, of that class.
static CxxNode *start_call(Parser *self, Str name) {
  Str word = cxx_without_namespaces(name);
  CxxNode *node = call_of(self, word);
  if (peek(self) == '<')
    parse_classes(self, node);
  if (str_is(word, "get") && name.length > strlen("::get"))
    arena_push(self->arena, &node->classes,
               cxx_class_name(self->arena, self->classes,
                              str_slice(name, 0, name.length - strlen("::get"))));
  if (str_is_one_of(word, "getType getAttr") && node->classes.count) {
    CxxNode *getter = call_of(self, str_from("get"));
    getter->classes = node->classes;
    node = getter;
  }
  VEC_EACH (class, &node->classes)
    if (str_starts_with(word, "isa") || str_is(word, "hasTrait") || !strcmp(node->text, "get"))
      node->is_understood &= class->is_builtin || class->own;
  if (str_is(word, "equal_to")) {
    expect(self, "(");
    expect(self, ")");
  }
  return node;
}

// lambda: '[' captures ']' '(' type name ')' ('->' type)? '{' 'return' expression ';' '}'
static const CxxNode *parse_lambda(Parser *self) {
  self->at = after_brackets(self->text, self->at, '[', ']');
  self->has_failed |= peek(self) != '(';
  size_t start = self->at, end = after_brackets(self->text, start, '(', ')');
  Str parameters = str_trim(str_slice(self->text, start, MAX(end - 1, start)));
  size_t name = parameters.length;
  while (name && char_is_word(parameters.data[name - 1]))
    name--;
  self->has_failed |= str_find(parameters, ",") < parameters.length;
  CxxNode *node =
      node_new(self, CXX_NODE_LAMBDA, arena_string(self->arena, str_after(parameters, name)));
  self->at = end;
  if (accept(self, "->"))
    take_name(self);
  expect(self, "{");
  expect(self, "return");
  add_child(self, node, parse_expression(self));
  expect(self, ";");
  expect(self, "}");
  return node;
}

static const CxxNode *parse_number(Parser *self) {
  size_t start = self->at;
  Str rest = str_after(self->text, start);
  self->at += str_starts_with(rest, "0x") ? 2 : number_length(rest);
  while (str_starts_with(rest, "0x") &&
         char_is_one_of(str_at(self->text, self->at), "0123456789abcdefABCDEF"))
    self->at++;
  Str digits = str_slice(self->text, start, self->at);
  while (char_is_one_of(str_at(self->text, self->at), "uUlLfF"))
    self->at++;
  uint64_t integer;
  if (number_parse_unsigned(digits, &integer))
    return constant(self, cxx_integer((int64_t)integer));
  return str_starts_with(digits, "0x")
             ? &UNKNOWN_NODE
             : constant(self, (CxxValue){CXX_REAL, .real = number_parse(digits)});
}

static const CxxNode *parse_string(Parser *self) {
  Str rest = str_after(self->text, self->at);
  Str string = str_slice(rest, 0, str_find(rest, "\""));
  self->at += string.length;
  expect(self, "\"");
  self->has_failed |= str_find(string, "\\") < string.length;
  return constant(self, (CxxValue){CXX_STRING, .string = arena_str(self->arena, string)});
}

// What cannot be read spoils only the parentheses around it.
static const CxxNode *parse_parentheses(Parser *self) {
  size_t start = self->at++;
  const CxxNode *node = parse_expression(self);
  if (accept(self, ")"))
    return node;
  self->has_failed = false;
  self->at = after_brackets(self->text, start, '(', ')');
  return &UNKNOWN_NODE;
}

static const CxxNode *parse_named(Parser *self) {
  Str name = take_name(self), word = cxx_without_namespaces(name);
  if (str_is_one_of(name, "true false"))
    return constant(self, cxx_integer(name.data[0] == 't'));
  if (str_is_one_of(name, "$_builder $_ctxt"))
    return constant(self, (CxxValue){.kind = CXX_CONTEXT});
  if (str_is_one_of(word, "nullptr nullopt"))
    return constant(self, (CxxValue){.kind = CXX_NULL});
  if (str_is(word, "kDynamic"))
    return constant(self, cxx_integer(DYNAMIC));
  if (peek(self) != '(' && !(peek(self) == '<' && is_template(word))) {
    CxxNode *node = node_new(self, CXX_NODE_NAME, arena_string(self->arena, name));
    node->is_understood = word.length == name.length;
    return node;
  }
  CxxNode *call = start_call(self, name);
  expect(self, "(");
  parse_arguments(self, call, ")");
  // In an op's own code, `getLhs()` is an operand, and `getOperand(0)` a method of the op.
  if (name.length == word.length && str_starts_with(word, "get") && !call->children.count)
    return node_new(self, CXX_NODE_NAME, call->text);
  if (str_is_one_of(name, "getOperand getResult")) {
    CxxNode *method = add_child(self, call_of(self, name), node_new(self, CXX_NODE_NAME, "$_op"));
    return add_child(self, method, call->children.items[0]);
  }
  return call;
}

static const CxxNode *parse_primary(Parser *self) {
  char c = peek(self);
  if (c == '(')
    return parse_parentheses(self);
  if (c == '[')
    return parse_lambda(self);
  if (char_is_digit(c))
    return parse_number(self);
  if (accept(self, "\""))
    return parse_string(self);
  if (accept(self, "{"))
    return parse_arguments(self, node_new(self, CXX_NODE_LIST, ""), "}");
  return parse_named(self);
}

// Chains nest the tree as deeply as brackets do.
static bool go_deeper(Parser *self) {
  self->has_failed |= ++self->depth > LIMIT_NESTING;
  return !self->has_failed;
}

// unary: ('!' | '-' | '*') unary | primary (('.' | '->') name arguments | arguments | '[' index
// ']')*
static const CxxNode *parse_unary(Parser *self) {
  size_t depth = self->depth;
  char sign = go_deeper(self) ? peek(self) : (char)0;
  self->at += char_is_one_of(sign, "!-*");
  const CxxNode *node = char_is_one_of(sign, "!-*") ? parse_unary(self) : parse_primary(self);
  if (char_is_one_of(sign, "!-"))
    node = add_child(self, call_of(self, str_from(sign == '!' ? "!" : "negate")), node);
  while (go_deeper(self)) {
    if (accept(self, ".") || accept(self, "->")) {
      CxxNode *call = add_child(self, start_call(self, take_name(self)), node);
      expect(self, "(");
      node = parse_arguments(self, call, ")");
    } else if (accept(self, "(")) {
      node = parse_arguments(self, add_child(self, node_new(self, CXX_NODE_APPLY, ""), node), ")");
    } else if (accept(self, "[")) {
      node = parse_arguments(self, add_child(self, call_of(self, str_from("[]")), node), "]");
    } else {
      break;
    }
  }
  self->depth = depth;
  return node;
}

// The loosest first.
static const char *const LEVELS[] = {"||", "&&", "== !=", "<= >= < >", "+ -", "* / %"};

static Str accept_operator(Parser *self, const char *operators) {
  for (Str word; (word = str_next_word(&operators)).length;) {
    char token[3] = {word.data[0], word.length > 1 ? word.data[1] : (char)0};
    if (accept(self, token))
      return word;
  }
  return (Str){0};
}

static const CxxNode *parse_level(Parser *self, size_t level) {
  if (level == COUNT_OF(LEVELS))
    return parse_unary(self);
  size_t depth = self->depth;
  const CxxNode *left = parse_level(self, level + 1);
  CxxNode *chain = NULL; // `||` and `&&` take any number of operands
  for (Str sign; (sign = accept_operator(self, LEVELS[level])).length;) {
    if (level > 1 && go_deeper(self))
      chain = add_child(self, call_of(self, sign), left);
    else if (!chain)
      chain = add_child(self, node_new(self, level ? CXX_NODE_ALL : CXX_NODE_ANY, ""), left);
    left = add_child(self, chain, parse_level(self, level + 1));
  }
  self->depth = depth;
  return left;
}

static const CxxNode *parse_expression(Parser *self) {
  const CxxNode *condition = parse_level(self, 0);
  if (!accept(self, "?") || !go_deeper(self))
    return condition;
  CxxNode *choice = add_child(self, node_new(self, CXX_NODE_CHOICE, ""), condition);
  add_child(self, choice, parse_expression(self));
  expect(self, ":");
  add_child(self, choice, parse_expression(self));
  self->depth--;
  return choice;
}

const CxxNode *cxx_parse(Arena *arena, Str text, CxxClasses classes) {
  Parser self = {arena, text, .classes = classes};
  const CxxNode *node = parse_expression(&self);
  return peek(&self) || self.has_failed ? &UNKNOWN_NODE : node;
}

bool cxx_is_understood(const CxxNode *self) {
  return self->is_understood;
}
