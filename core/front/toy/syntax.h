// The syntax of one Toy item, taken from its tree-sitter tree.
//
// Nodes are stored children first. Building IR is then one loop with a stack of values, and a long
// `a + b + ...` needs no recursion.
#pragma once

#include "front/toy/item.h"

typedef enum {
  NODE_NONE,
  NODE_PARAMETER,
  NODE_FIELD,
  NODE_DECLARATION,
  NODE_RETURN,
  NODE_STATEMENT,
  NODE_BROKEN, // a statement with a syntax error; it has a `name` if it seems to declare one
  NODE_VARIABLE,
  NODE_NUMBER,
  NODE_TENSOR,
  NODE_STRUCT_LITERAL,
  NODE_CALL,
  NODE_ACCESS,
  NODE_NEGATION,
  NODE_BINARY,
  NODE_PARENTHESES,
  NODE_KIND_COUNT,
} ToyNodeKind;

// The shape and numbers of a literal, or only the shape of a declaration.
typedef struct {
  size_t rank;
  const int64_t *dims;
  const Number *elements;
  const Str *names; // of a parameter's dimensions, empty for a size; NULL if none has one
} Literal;

enum { APPLIED_BY_NONE, APPLIED_BY_GRAD, APPLIED_BY_REPEAT };

typedef struct {
  ToyNodeKind kind;
  char sign;          // of a binary operation
  uint8_t applied_by; // of a name that stands where `grad` or `repeat` takes a function
  uint32_t child_count;
  uint32_t first; // the index of the first node of its subtree
  Range range;
  Range name, struct_name, shape; // empty where it has none
  const Literal *literal;         // NULL, too, when the literal or shape has an error
} ToyNode;

// Another item that this one names.
typedef struct {
  Str name;
  bool is_struct;
} Dependency;

typedef struct ToySyntax {
  Arena arena;
  Diagnostics diagnostics;
  size_t length; // of the item's text
  Range range;   // from the first token to the last
  Range name_range;
  Str name;
  bool has_broken_header; // or, of a struct, any error
  bool has_doubtful_name; // a syntax error may have hidden or changed it
  Vec(ToyNode) nodes;
  Vec(Dependency) dependencies;
  size_t parameter_count;
  bool returns_value;
  enum { UNLINKED, LINKING, LINKED } link_state;
} ToySyntax;

Parser toy_parser_new(void);
ToySyntax *toy_syntax_new(Document *document, Item *item);
// Adds the nodes of a text that is a function. False, with nodes of no use, unless it is correct.
bool toy_syntax_parse(ToySyntax *self, Document *document, Str text);
void toy_syntax_delete(ToySyntax *self);

// What goes before statements so that they parse as a function.
#define TOY_STAND_IN_HEADER "def f(){"

Shape literal_shape(const Literal *self);
// These read correct syntax, but check raggedness, emptiness and the limits. NULL after an error.
const Literal *toy_read_literal(ToySyntax *syntax, Str text, Range range);
const Literal *toy_read_shape(ToySyntax *syntax, Str text, Range range);

// Upstream's `-emit=ast`. The document must have no syntax errors.
void toy_print_ast(Text *out, const Document *document, const char *path);
