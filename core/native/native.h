// From the llvm dialect to machine code. Only this folder sees LLVM, and this header hides it.
#pragma once

#include "ir/symbol.h"
#include "ir/text/printer.h"
#include "native/processor.h"
#include "platform/system.h"
#include "support/diagnostic.h"

typedef enum {
  LINES_NONE,
  LINES_FOR_DEBUGGER,
  LINES_FOR_ORIGINS, // they are left out of the text, and fill its origins
} LineTables;

// A WebAssembly build has no LLVM, and so none of the functions below. Each way to them tests this.
#define HAS_LLVM (!TOY_WEB_ASSEMBLY)

// A function of this process that the program may call. Its name is NULL if there is none.
typedef struct {
  const char *name;
  uintptr_t address;
} NativeHook;

typedef struct {
  Processor processor;
  bool optimize;
  LineTables lines;
  const Source *source;
  const char *path;
  bool is_program;      // nothing but `main` is called from outside
  bool runs_in_process; // through native_run
  NativeHook hooks[2];
} NativeOptions;

typedef struct Native Native;

// Translates a module of the llvm dialect and optimizes it. `library`, which may be NULL, defines
// functions that the module only declares. NULL after an error.
Native *native_new(const Module *module, const Module *library, const NativeOptions *options,
                   Diagnostics *diagnostics);
void native_delete(Native *self);

// `origins` may be NULL. Only one of the next four may be called, once.
void native_print_ir(Native *self, Text *out, Origins *origins);
bool native_print_assembly(Native *self, Text *out, Origins *origins, Diagnostics *diagnostics);
bool native_emit_object(Native *self, Text *out, Diagnostics *diagnostics);
// Runs `main`. `libraries` are paths separated by commas, opened only if a function is missing. A
// program that crashes ends the process, with a message and status 1.
bool native_run(Native *self, const char *libraries, Diagnostics *diagnostics);

typedef struct {
  Str items[3];
  size_t count;
} RuntimeObjects;

// The object files that the code must be linked with.
RuntimeObjects native_runtime_objects(const Native *self, bool is_executable);
