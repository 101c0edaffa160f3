// Reads MLIR's tokens into IR. An op's record decides what belongs to it.
//
// After an error `failed` is set, and until the next op every function here does nothing and
// returns something harmless. So the `read` hooks of records need no checks of their own.
#pragma once

#include "ir/builder.h"
#include "ir/text/mention.h"
#include "support/diagnostic.h"

// Punctuation is a kind of its own: its character.
enum {
  TOKEN_END = 0,
  TOKEN_VALUE = 256,
  TOKEN_SYMBOL,
  TOKEN_LABEL,
  TOKEN_ATTRIBUTE_NAME,
  TOKEN_TYPE_NAME,
  TOKEN_DENSE,
  TOKEN_WORD,
  TOKEN_DIMENSIONS,
  TOKEN_NUMBER,
  TOKEN_STRING,
  TOKEN_ARROW,
  TOKEN_STRAY, // a character that MLIR has no use for
};

typedef struct {
  int kind;
  Range range;
} Token;

// What `#name` or `!name` stands for; a type is an ATTR_TYPE.
typedef struct {
  const Attr *value;
  size_t size, depth; // with the aliases inside it spelled out
} Alias;

struct Reader {
  Builder builder;
  Str text;
  const Token *tokens; // the last is TOKEN_END
  const Map *aliases;  // by name, with its `#` or `!`
  Diagnostics *diagnostics;
  Mentions *mentions;
  // Set when brackets do not balance: then all errors but the first would only follow from it.
  bool reports_once;
  size_t first_indentation; // of the line on which the text starts

  size_t next;
  bool failed;
  size_t syntax_errors;
  size_t broken_ops;    // around the cursor; their regions may use names that were lost
  bool is_in_opaque_op; // directly, in one of its regions
  bool may_lack_names;  // a syntax error may have hidden a value's definition
  size_t region_depth, depth, deepest, alias_bytes;
  struct ValueScope *scope;
};

typedef struct {
  Value *value;
  Range range;
} Operand;

// A name for a value that is yet to be made.
typedef struct {
  Range name;
  const Type *type;
} Argument;

typedef Vec(Argument) Arguments;

// The op that is being read. Its lists live in `scratch`.
struct Draft {
  const OpInfo *info;
  Range name;
  bool has_old_name; // a hook that gives a better warning clears this
  Arena *scratch;
  size_t named_results;
  Vec(Operand) operands;
  TypeList results;
  Vec(NamedAttr) attrs;
  Vec(Block *) successors;
  Vec(Region *) regions;
  Arguments introduced; // of an opaque op: the names that it seems to define for its regions
};

// Reads ops to the end of the tokens, into the builder's block.
void read_operations(Reader *self);
// Reads `#name = ...` or `!name = ...`.
Alias read_alias_definition(Reader *self);

// Tokens
const Token *reader_peek(const Reader *self, size_t ahead);
Str reader_text(const Reader *self);
Range reader_advance(Reader *self);
size_t reader_previous_end(const Reader *self);
bool reader_at(const Reader *self, int kind);
bool reader_at_word(const Reader *self, const char *word);
bool reader_at_line_start(const Reader *self);
// Whether results, an `=` and the name of an op come next.
bool reader_at_operation(const Reader *self);
// Whether an op may end here: its line does, or what comes next cannot be a part of it.
bool reader_at_operation_end(const Reader *self);
bool reader_accept(Reader *self, int kind);
bool reader_accept_word(Reader *self, const char *word);
void reader_expect(Reader *self, int kind);
void reader_expect_word(Reader *self, const char *word);
// For `while (reader_list_continues(...))`: takes the comma before each entry, or the `close`.
bool reader_list_continues(Reader *self, size_t entries, int close);
// False past the limit on nesting.
bool reader_check_depth(Reader *self, size_t depth);
// Counts a level of a type or attribute, likewise. The caller lowers `depth` again in any case.
bool reader_enter(Reader *self);

// Errors. The first three set `failed`.
Diagnostic *reader_fail(Reader *self, DiagnosticCode code, Range range, const char *format, ...)
    PRINTF_LIKE(4, 5);
void reader_expected(Reader *self, const char *format, ...) PRINTF_LIKE(2, 3);
// Explains the character at the start of the range, which MLIR has no use for.
void reader_fail_at_stray(Reader *self, Range range);
Diagnostic *reader_report(Reader *self, DiagnosticCode code, Range range, const char *format, ...)
    PRINTF_LIKE(4, 5);
void reader_warn_old(Reader *self, Range range, const char *today);

// Types
const Type *read_type(Reader *self);
bool reader_at_type(const Reader *self);
// `(T, U)`, `()` or `T`.
Types read_result_types(Reader *self);

// Attributes
const Attr *read_attr(Reader *self);
// An optional dictionary.
void read_attrs(Reader *self, Draft *draft);
int64_t read_integer(Reader *self);
// `[1, 2]`. With a draft, an entry may be a value: it becomes an operand, and DYNAMIC in the list.
const Attr *read_integers(Reader *self, unsigned width, Draft *draft);
const Attr *read_string(Reader *self);
// `@name`: a use as ATTR_SYMBOL, or a definition as ATTR_STRING.
const Attr *read_symbol(Reader *self, AttrKind kind);
const Attr *read_dense(Reader *self, const Type *type);
// The text of `<...>`, with any aliases in it spelled out.
const char *read_angled(Reader *self);
// The `loc(...)` that may come next, if it can be printed again as it is.
const char *read_location(Reader *self);
// What the alias that comes next stands for; NULL, and nothing read, for a dialect's own name.
const Attr *read_alias_use(Reader *self);

// Affine maps
// What follows `affine_map` or `affine_set`.
const AffineMap *read_affine_map(Reader *reader, bool is_set);
// Expressions over values, `%i + symbol(%n)`, up to `close`. The values become operands.
const AffineMap *read_affine_operands(Reader *reader, Draft *draft, int close);

// Values
void read_operand(Reader *self, Draft *draft);
size_t read_operands(Reader *self, Draft *draft);
// `%a, %b : T, U`, or nothing.
size_t read_typed_operands(Reader *self, Draft *draft);
void read_operand_types(Reader *self, Draft *draft, size_t first);
// `(T, U) -> V`
void read_signature(Reader *self, Draft *draft);
// Adds a name to a list in the draft's scratch space.
void read_argument_name(Reader *self, Draft *draft, Arguments *arguments, const Type *type);
void read_label(Reader *self, Draft *draft);
void read_successor(Reader *self, Draft *draft);
// `arguments` are those of the entry block, when the op's own syntax names them.
Region *read_region(Reader *self, Draft *draft, Arguments arguments);
// The same, adding the record's terminator where the text leaves it out.
void read_terminated_region(Reader *self, Draft *draft, Arguments arguments);

// For a variant of an op that its record does not cover, before any of its body is read: if the
// word comes before the op's region or the end of its line, reads the op as an opaque one.
bool read_opaque_if_ahead(Reader *self, Draft *draft, const char *word);

void draft_add_operand(Draft *self, Value *value, Range range);
// Checks the type that the text gives an operand.
void draft_type_operand(Reader *reader, Draft *self, size_t index, const Type *type);
void draft_add_result(Draft *self, const Type *type);
void draft_add_results(Draft *self, Types types);
Region *draft_add_region(Reader *reader, Draft *self);
const Attr *draft_attr(const Draft *self, const char *name);
void draft_set(Draft *self, const char *name, const Attr *value);
void draft_set_segments(Reader *reader, Draft *self, size_t count, const size_t *sizes);
