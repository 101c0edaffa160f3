// Errors and warnings, as data.
#pragma once

#include "support/source.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

// The earliest step that a mistake spoils. Toy's AST needs only syntax, and its IR only names.
typedef enum { PHASE_SYNTAX, PHASE_NAMES, PHASE_SHAPES } Phase;

#define DIAGNOSTIC_CODES(X)                              \
  X(ENCODING, "encoding", ERROR, SYNTAX)                 \
  X(SYNTAX, "syntax", ERROR, SYNTAX)                     \
  X(LITERAL, "bad-literal", ERROR, SYNTAX)               \
  X(LIMIT, "limit", ERROR, SYNTAX)                       \
  X(UNKNOWN_NAME, "unknown-name", ERROR, NAMES)          \
  X(REDEFINITION, "redefinition", ERROR, NAMES)          \
  X(ARGUMENT_COUNT, "argument-count", ERROR, NAMES)      \
  X(NO_VALUE, "no-value", ERROR, NAMES)                  \
  X(TYPE, "type-mismatch", ERROR, NAMES)                 \
  X(INVALID_IR, "invalid-ir", ERROR, NAMES)              \
  X(SHAPE, "shape-mismatch", ERROR, SHAPES)              \
  X(RECURSION, "recursion", ERROR, SHAPES)               \
  X(TOO_LARGE, "too-large", ERROR, SHAPES)               \
  X(ENTRY, "entry", ERROR, SHAPES)                       \
  X(CANNOT_COMPILE, "cannot-compile", ERROR, SHAPES)     \
  X(RUN_FAULT, "run-fault", ERROR, SHAPES)               \
  X(EXPECTATION, "expectation", ERROR, SHAPES)           \
  X(PROJECT, "project-file", ERROR, SYNTAX)              \
  X(TABLEGEN, "tablegen", ERROR, SYNTAX)                 \
  X(TOOL_ERROR, "tool-error", ERROR, SHAPES)             \
  X(MORE_ERRORS, "more-errors", ERROR, SYNTAX)           \
  X(MORE_WARNINGS, "more-warnings", WARNING, NAMES)      \
  X(UNUSED, "unused-variable", WARNING, NAMES)           \
  X(UNREACHABLE, "unreachable-code", WARNING, NAMES)     \
  X(IMPOSSIBLE, "impossible-shapes", WARNING, SHAPES)    \
  X(OLD_SPELLING, "old-spelling", WARNING, NAMES)        \
  X(NOT_AFFINE, "not-affine", WARNING, NAMES)            \
  X(UNKNOWN_OP, "unknown-op", WARNING, NAMES)            \
  X(UNKNOWN_VALUE, "unknown-value", WARNING, NAMES)      \
  X(UNKNOWN_TYPE, "unknown-type", WARNING, NAMES)        \
  X(SKIPPED_RULE, "skipped-rule", WARNING, SHAPES)       \
  X(UNKNOWN_KEY, "unknown-key", WARNING, SYNTAX)         \
  X(TOOL_WARNING, "tool-warning", WARNING, SHAPES)       \
  X(CHECK_LINE, "check-line", WARNING, NAMES)            \
  X(REFUSED_REQUEST, "refused-request", WARNING, SHAPES) \
  X(ENDLESS_RULES, "endless-rules", WARNING, SHAPES)

typedef enum {
#define X(id, name, severity, phase) CODE_##id,
  DIAGNOSTIC_CODES(X)
#undef X
} DiagnosticCode;

typedef struct {
  Range range;
  const char *message;
} Note;

typedef struct {
  Range range;
  const char *text;
} Edit;

typedef struct {
  DiagnosticCode code;
  Range range;
  const char *message;
  Vec(Note) notes;
  const char *fix_title; // NULL when the cause suggests no fix
  Edit fix;
  bool is_echo; // repeats, at the call that causes it, an error inside a generic function
} Diagnostic;

// A zeroed list is empty. Past the limit on diagnostics, more are only counted.
typedef struct {
  Arena arena;
  Vec(Diagnostic *) list;
  size_t counts[2];  // by severity, stored or not
  size_t dropped[2]; // by severity
} Diagnostics;

void diagnostics_free(Diagnostics *self);

// Returns NULL past the limit; the functions that add to a diagnostic accept that.
Diagnostic *diagnostics_add(Diagnostics *self, DiagnosticCode code, Range range, const char *format,
                            ...) PRINTF_LIKE(4, 5);
Diagnostic *diagnostics_vadd(Diagnostics *self, DiagnosticCode code, Range range,
                             const char *format, va_list arguments) PRINTF_LIKE(4, 0);
void diagnostics_note(Diagnostics *self, Diagnostic *to, Range range, const char *format, ...)
    PRINTF_LIKE(4, 5);
void diagnostics_fix(Diagnostics *self, Diagnostic *to, Range range, Str text, const char *title,
                     ...) PRINTF_LIKE(5, 6);
// For an error at a character that only looks like ASCII: a fix that replaces it, and those that
// follow outside strings and comments. They come in crowds, and only the first in a statement or op
// is reported.
void diagnostics_fix_look_alikes(Diagnostics *self, Diagnostic *to, Str text, const char *comment);
// Appends "did you mean" and its fix, unless `name` is empty.
void diagnostics_suggest(Diagnostics *self, Diagnostic *to, Range range, Str name);

// Copies all of another list, with its ranges moved by `shift`.
void diagnostics_append(Diagnostics *self, const Diagnostics *other, size_t shift);
// After an edit of their text: drops those that it touches, and moves those after it.
void diagnostics_follow_edit(Diagnostics *self, Range replaced, size_t new_length);
// Sorts by position and applies the limit, errors first, ending with a count of the rest.
void diagnostics_finish(Diagnostics *self);

static inline size_t diagnostics_error_count(const Diagnostics *self) {
  return self->counts[SEVERITY_ERROR];
}

bool diagnostics_have_one_at(const Diagnostics *self, Range range);
const Diagnostic *diagnostics_first_error(const Diagnostics *self, Phase last_phase);

const char *diagnostic_code_name(DiagnosticCode code);
Severity diagnostic_severity(const Diagnostic *self);
const char *diagnostic_severity_name(const Diagnostic *self);
Phase diagnostic_phase(const Diagnostic *self);
