#include "cli/options.h"

#define SWITCH(name, field, help) {name, NULL, offsetof(Options, field), help}
#define VALUED(name, value, field, help) {name, value, offsetof(Options, field), help}
#define HEADING(text) {"", NULL, 0, text}

// clang-format off
const Flag FLAGS[] = {
  HEADING("Input and output"),
  VALUED("o", "FILE", output, "Write the result there, whole or not at all"),
  VALUED("x", "toy|mlir", language, "The language, if the file's name does not tell"),
  VALUED("stdin-name", "NAME", stdin_name, "What to call standard input in messages"),
  VALUED("emit", "KIND", emit_name, "ast, mlir (the default), mlir-affine, mlir-llvm, llvm, asm or jit"),
  HEADING("Code"),
  SWITCH("opt", optimize, "Optimize (also -O1 to -O3). Only matmul may round differently"),
  VALUED("threads", "N", threads, "With -opt, use N threads for large work (default: all cores)"),
  VALUED("cpu", "NAME", cpu, "The processor to compile for (default: this one; any: baseline)"),
  SWITCH("list-cpus", list_cpus, "List those processors"),
  SWITCH("g", debug, "Add line tables for a debugger"),
  HEADING("run"),
  VALUED("e", "NAME", entry, "Start with this function, and print its result (default: main)"),
  VALUED("shared-libs", "A,B", libraries, "Libraries with functions that the program declares"),
  VALUED("entry-point-result", "TYPE", entry_result, "Accepted as mlir-runner takes it"),
  HEADING("build"),
  SWITCH("c", object, "Make an object file of the exported functions"),
  SWITCH("shared", shared, "Make a shared library of them"),
  VALUED("header", "FILE", header, "Write their C header"),
  HEADING("check and fmt"),
  VALUED("format", "text|json", format, "How check reports"),
  SWITCH("check", only_check, "Have fmt only report the files that it would change"),
  HEADING("Passes"),
  VALUED("pass-pipeline", "A,B", pipeline, "Run these passes; --A --B does the same"),
  SWITCH("list-passes", list_passes, "List the passes"),
  SWITCH("list-ops", list_ops, "List the dialects and their operations"),
  SWITCH("mlir-print-ir-after-all", print_after_all, "Show the IR after each pass, on standard error"),
  SWITCH("mlir-print-ir-after-change", print_after_change, "Only after those that changed it"),
  VALUED("mlir-print-ir-after", "PASS", print_after, "Only after this one"),
  SWITCH("mlir-print-op-generic", generic, "Print every operation in the generic form"),
  SWITCH("mlir-print-debuginfo", locations, "Print where each operation came from"),
  SWITCH("mlir-timing", timing, "Show the time that each step took"),
  SWITCH("split-input-file", ignored, "Accepted: '// -----' always splits an MLIR file"),
  SWITCH("verify-diagnostics", verify_diagnostics, "Compare diagnostics with 'expected-error {{...}}' comments"),
  SWITCH("explore", explore, "List the stages as JSON; --explore=STAGE gives one"),
  HEADING("About"),
  SWITCH("help", help, "Show this"),
  SWITCH("version", version, "Show the version"),
  SWITCH("h", help, NULL),
  SWITCH("allow-unregistered-dialect", ignored, NULL),
  SWITCH("mlir-disable-threading", ignored, NULL),
  SWITCH("verify-each", ignored, NULL),
  {0},
};
// clang-format on
