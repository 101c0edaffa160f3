// What the files of this folder share.
#pragma once

#include "native/native.h"

#include <llvm-c/Core.h>
#include <llvm-c/Error.h>
#include <llvm-c/TargetMachine.h>

typedef struct {
  const char *name;
  Range range;
} Import;

struct Native {
  NativeOptions options;
  Arena arena;
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMTargetMachineRef machine;
  Vec(Import) imports;         // the functions and globals that are only declared
  Vec(Range) ranges;           // under LINES_FOR_ORIGINS, what each line number stands for
  bool needs_compiler_library; // as arithmetic on unusual numbers may
  bool has_bfloats;
  Vec(const char *) own_builtins; // the C library's functions that the module defines for others
  Vec(const char *) tuned;        // the functions that need only a light touch
  bool has_hot_code, has_untuned_loops;
};

typedef struct {
  Native *native;
  Diagnostics *diagnostics;
  bool failed, is_library;
  LLVMBuilderRef builder;
  SymbolTable symbols;
  Map types, globals, blocks, translations;
  LLVMValueRef *values; // of the function at hand, by their ids
  LLVMDIBuilderRef debug;
  LLVMMetadataRef file, scope;
  LLVMValueRef line_mark; // a byte that is loaded where a debugger should stop
} Translator;

// translate.c
void translate_module(Translator *self, const Module *module);
void translator_fail(Translator *self, const Op *op, const char *format, ...) PRINTF_LIKE(3, 4);
LLVMTypeRef translate_function_type(Translator *self, const Op *function);
LLVMValueRef translator_symbol(Translator *self, const Op *user);
LLVMAttributeRef translator_attribute(Translator *self, const char *name, uint64_t value);

// conventions.c
void translate_function_conventions(Translator *self, const Op *op, LLVMValueRef function);
void translate_call_conventions(Translator *self, const Op *op, const Op *callee,
                                LLVMValueRef call);
void translate_linkage(const Op *op, LLVMValueRef symbol, bool is_local);
// Of a `thread_local` global, for the thread at hand.
LLVMValueRef translate_emulated_address(Translator *self, LLVMValueRef initial);

// translate_types.c. `op` is where an error is reported.
LLVMTypeRef translate_type(Translator *self, const Op *op, const Type *type);
LLVMValueRef translate_constant(Translator *self, const Op *op, const Attr *value,
                                const Type *type);
// The same, but a long list of numbers may become a list of bytes.
LLVMValueRef translate_initializer(Translator *self, const Op *op, const Attr *value,
                                   const Type *type);

// translate_ops.c
// The op's `alignment`, or 0 if it has none that LLVM would take.
unsigned op_alignment(const Op *op);
void translator_learn_ops(Translator *self);
void translate_op(Translator *self, const Op *op);

// line_tables.c
void lines_start(Translator *self);
void lines_enter_function(Translator *self, const Op *op, LLVMValueRef function);
void lines_enter_op(Translator *self, const Op *op);
void lines_finish(Translator *self);

// native.c
// Whether the program needs it, and neither we nor this process's libraries have it.
bool native_lacks(const Native *self, const char *name);
// Whether the code uses a function or global that it does not define.
bool native_needs(const Native *self, const char *name);
// Whether the libraries that this process has loaded, such as C's, have the name.
bool native_process_has(const char *name);
Str native_bfloat_object(void);
bool native_emit(Native *self, LLVMCodeGenFileType kind, Text *out, Diagnostics *diagnostics);
// Reports and consumes an error of LLVM's. False if there was one.
bool native_check(LLVMErrorRef error, Diagnostics *diagnostics);
