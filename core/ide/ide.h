// The editor features. They know nothing of LSP: places are byte offsets in the unit's text, and
// results are plain structs that live in the arena that the caller passes. The unit must be
// updated.
#pragma once

#include "driver/catalog.h"
#include "driver/unit.h"

typedef Vec(Range) Ranges;
typedef Vec(Edit) Edits; // sorted, and apart from each other

// hover.c

typedef struct {
  Range range;
  const char *code;  // in the file's language, or MLIR's types; NULL when there is nothing here
  const char *facts; // plain text, possibly several lines, or NULL
  const char *value; // an aligned matrix, to be shown in a fixed-width font, or NULL
  const char *documentation; // the user's comment or our own description: plain text, or NULL
  const char *example;       // in the file's language, or NULL
} Hover;

Hover ide_hover(const Unit *unit, Arena *arena, size_t offset);

// definitions.c

// An op, type or attribute from a TableGen file. Its texts may be NULL.
typedef struct {
  Range range;      // of its name in the text
  const char *name; // NULL if there is none
  const char *summary, *description, *syntax;
  Home home;
  const OpInfo *op; // if it is one
} Defined;

Defined ide_defined_at(const Unit *unit, Arena *arena, size_t offset);
// The one whose definition has that line.
Defined ide_defined_on_line(const Registry *registry, Arena *arena, Home at);
// By its tokens alone, so that many files can be searched.
Ranges ide_uses_in_text(Str text, Language language, Arena *arena, const char *name);

// hints.c

typedef enum { HINT_SHAPE, HINT_VALUE } HintKind;

typedef struct {
  HintKind kind;
  size_t offset;
  const char *label;
  bool pads_left;
  bool is_insertable; // the label may be written into the text at its offset
} Hint;

typedef Vec(Hint) Hints;

Hints ide_hints(const Unit *unit, Arena *arena, Range range, bool with_shapes, bool with_values);

// lenses.c

typedef enum { LENS_RUN, LENS_PASSES, LENS_INSTANCE } LensKind;

typedef struct {
  LensKind kind;
  Range range; // of the function's name
  const char *title;
  // For LENS_INSTANCE: what to pass to ide_choose_instance to go on to the next instance.
  const char *function, *instance;
} Lens;

typedef Vec(Lens) Lenses;

Lenses ide_lenses(const Unit *unit, Arena *arena);
void ide_choose_instance(Unit *unit, const char *function, const char *instance);

// navigation.c

typedef struct {
  Range range;
  bool defines;
} Reference;

typedef Vec(Reference) References;

// All mentions of the name at the offset, in order. Its definition is the one that `defines`.
References ide_references(const Unit *unit, Arena *arena, size_t offset);

// rename.c

typedef struct {
  const char *error; // why it is refused, or NULL
  Range range;       // of the name at the offset
  Edits edits;
} Rename;

// With a NULL name, only says whether and what can be renamed.
Rename ide_rename(const Unit *unit, Arena *arena, size_t offset, const char *name);

// symbols.c

typedef enum {
  SYMBOL_FUNCTION,
  SYMBOL_STRUCT,
  SYMBOL_FIELD,
  SYMBOL_VARIABLE,
  SYMBOL_CONSTANT,
  SYMBOL_MODULE,
  SYMBOL_DUMP,
} SymbolKind;

typedef struct Symbol Symbol;
typedef Vec(Symbol) Symbols;

struct Symbol {
  SymbolKind kind;
  const char *name, *detail; // the detail may be empty
  Range range, name_range;
  Symbols children;
};

Symbols ide_symbols(const Unit *unit, Arena *arena);

// A caller or callee, and the ranges of the calls.
typedef struct {
  Symbol function;
  Ranges calls;
} CallEdge;

typedef Vec(CallEdge) CallEdges;

// For the function whose name is at the offset. The symbol's name is NULL if there is none.
Symbol ide_function_at(const Unit *unit, Arena *arena, size_t offset);
CallEdges ide_incoming_calls(const Unit *unit, Arena *arena, size_t offset);
CallEdges ide_outgoing_calls(const Unit *unit, Arena *arena, size_t offset);

// completion.c

typedef enum {
  COMPLETION_VARIABLE,
  COMPLETION_FUNCTION,
  COMPLETION_STRUCT,
  COMPLETION_FIELD,
  COMPLETION_KEYWORD,
  COMPLETION_SNIPPET,
  COMPLETION_OPERATION,
  COMPLETION_TYPE,
  COMPLETION_LABEL,
  COMPLETION_ALIAS,
} CompletionKind;

typedef struct {
  CompletionKind kind;
  const char *label; // also what is inserted, unless the snippet is
  const char *detail, *documentation,
      *snippet; // each may be NULL; the snippet has `${1:name}` holes
} Completion;

typedef struct {
  Range range;          // of the word that an entry replaces
  Vec(Completion) list; // the likeliest first
  bool is_incomplete;   // more names would match; ask again after the next character
  Str dialect;          // whose name the word starts with, if any
} Completions;

Completions ide_completions(const Unit *unit, Arena *arena, size_t offset);

// pass_names.c

// A word in a comment that may name a pass, or one of its options.
typedef struct {
  bool is_name, is_in_run_line;
  Range range;
  const char *tool; // whose pass it would be; NULL for ours
  Str owner;        // the pass, if the word stands among its options
} PassName;

// `path` is the file's.
PassName ide_pass_name(const Unit *unit, Arena *arena, const char *path, size_t offset);
Hover ide_hover_pass(const Unit *unit, Arena *arena, PassName name, Catalog passes);
Completions ide_complete_pass(Arena *arena, PassName name, Catalog passes, size_t offset);

// signature.c

typedef struct {
  const char *label; // NULL outside a call
  const char *documentation;
  Ranges parameters; // byte ranges within the label
  size_t active;
} Signature;

Signature ide_signature(const Unit *unit, Arena *arena, size_t offset);

// highlights.c

typedef enum {
  HIGHLIGHT_VARIABLE,
  HIGHLIGHT_PARAMETER,
  HIGHLIGHT_FUNCTION,
  HIGHLIGHT_STRUCT,
  HIGHLIGHT_FIELD,
  HIGHLIGHT_OPERATION,
  HIGHLIGHT_LABEL,
  HIGHLIGHT_ALIAS,
} HighlightKind;

// A name: within one line, and apart from the others.
typedef struct {
  HighlightKind kind;
  Range range;
  bool defines, is_builtin;
} Highlight;

typedef Vec(Highlight) Highlights;

Highlights ide_highlights(const Unit *unit, Arena *arena, Range range);

// structure.c

typedef struct {
  size_t first_line, last_line; // the line of a closing bracket is left out
  bool is_comment;
} Fold;

typedef Vec(Fold) Folds;

Folds ide_folds(const Unit *unit, Arena *arena);
// Ever larger ranges around the offset, each inside the next. There is at least one.
Ranges ide_selections(const Unit *unit, Arena *arena, size_t offset);

// actions.c

typedef struct {
  const char *title;
  Edits edits;
  const Diagnostic *fixes; // NULL for a refactoring
} Action;

typedef Vec(Action) Actions;

// A fix is offered only if it removes its diagnostic and adds no error. It is tried on the unit
// itself, where that costs no more than a keystroke, and taken back.
Actions ide_actions(Unit *unit, Arena *arena, Range range);

// findings.c

typedef struct {
  const Diagnostic *diagnostic;
  bool is_announced; // by a comment such as `expected-error`
} Finding;

typedef Vec(Finding) Findings;

// The unit's diagnostics, those of a tool that do not repeat them, and warnings on CHECK lines.
Findings ide_findings(const Unit *unit, Arena *arena, const Diagnostics *from_tool);
// The fixes that change only a test's comments.
Actions ide_test_actions(const Unit *unit, Arena *arena, Range range, const Diagnostics *from_tool);

// format.c

// Zeroed, it is the style of `toyc fmt`.
typedef struct {
  const char *indent;          // one level of it
  bool keeps_trailing_space;   // after the last token of a line that still ends there
  bool keeps_missing_line_end; // at the end of the text
  bool keeps_final_blank_lines;
} FormatStyle;

// False, with no edits, for MLIR and for Toy with syntax errors. Only the white space before
// the tokens that start in the range changes.
bool ide_format(const Unit *unit, Arena *arena, Range range, FormatStyle style, Edits *edits);
