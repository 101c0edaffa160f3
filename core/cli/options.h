// The command line of toyc.
#pragma once

#include "front/document.h"
#include "native/processor.h"
#include "passes/pipeline.h"

enum { EXIT_USAGE = 2 };

typedef enum {
  COMMAND_EMIT,
  COMMAND_CHECK,
  COMMAND_BUILD,
  COMMAND_FORMAT,
  COMMAND_BISECT,
  COMMAND_TEST
} Command;

#define EMIT_KINDS "ast dot mlir mlir-affine mlir-llvm llvm asm jit"
typedef enum {
  EMIT_AST,
  EMIT_DOT,
  EMIT_MLIR,
  EMIT_AFFINE,
  EMIT_MLIR_LLVM,
  EMIT_LLVM,
  EMIT_ASM,
  EMIT_JIT
} Emit;

// A text is NULL when its flag is not given.
typedef struct {
  Command command;
  Vec(const char *) files;
  Words td, include;
  bool upstream;
  const char *gathered;
  PassList passes;
  Emit emit;
  Processor processor;
  PassSettings pass_settings;
  Words inputs, saves;
  const char *invoked_as;
  Vec(const char *) tool_flags;
  size_t run_line, part;     // from 1; 0 when not given
  size_t first_step, around; // likewise
  size_t step;
  bool has_step;
  int64_t timeout; // in seconds

  const char *output, *header, *language, *stdin_name, *emit_name, *entry, *entry_result;
  const char *libraries, *threads, *cpu, *format, *pipeline, *stage, *print_after;
  const char *tool, *run_line_text, *part_text, *timeout_text;
  const char *step_text, *first_step_text, *around_text;
  bool has_level; // such as -O0
  bool optimize, object, shared, debug, only_check, explore, explain, profile, interpret, is_json;
  bool print_before_all, print_after_all, print_after_change;
  bool generic, locations, timing, verify_diagnostics;
  bool list_passes, list_rules, list_ops, list_cpus, help, version, ignored;
} Options;

typedef struct {
  const char *name;
  const char *value; // what its value is called; NULL for a switch
  size_t field;      // its offset in Options
  const char *help;  // NULL for a flag that is only accepted
  bool is_list;      // its field is Words, to which each use adds
} Flag;

// Ends with a NULL name. An entry with an empty name is a heading.
extern const Flag FLAGS[];

// False, after a message, for wrong usage. Either way the options must be freed.
bool options_parse(Options *self, int count, char **arguments);
void options_free(Options *self);
// Whether the passes are another program's, or at least are chosen by a RUN line.
static inline bool options_name_tool(const Options *self) {
  return self->tool || self->run_line_text;
}

// Says `toyc: error: ...`. Always false.
bool complain(const char *format, ...) PRINTF_LIKE(1, 2);
void warn(const char *format, ...) PRINTF_LIKE(1, 2);
