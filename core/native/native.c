#include "dialects/llvm.h"
#include "native/translator.h"
#include "runtime_text.h"

#include <dlfcn.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>
#include <unistd.h>

Str native_bfloat_object(void) {
  return (Str){BFLOAT_OBJECT, sizeof BFLOAT_OBJECT - 1};
}

RuntimeObjects native_runtime_objects(const Native *self, bool is_executable) {
  RuntimeObjects objects = {0};
  if (native_needs(self, RUNTIME_PARALLEL_FOR))
    objects.items[objects.count++] = (Str){THREADS_OBJECT, sizeof THREADS_OBJECT - 1};
  if (self->has_bfloats)
    objects.items[objects.count++] = native_bfloat_object();
  if (is_executable)
    objects.items[objects.count++] = (Str){OUTPUT_OBJECT, sizeof OUTPUT_OBJECT - 1};
  return objects;
}

bool native_process_has(const char *name) {
  return dlsym(RTLD_DEFAULT, name) != NULL;
}

static bool report(Diagnostics *diagnostics, const char *message) {
  diagnostics_add(diagnostics, CODE_CANNOT_COMPILE, range_at(0), "LLVM: %.*s",
                  (int)strcspn(message, "\n"), message);
  return false;
}

bool native_check(LLVMErrorRef error, Diagnostics *diagnostics) {
  if (!error)
    return true;
  char *message = LLVMGetErrorMessage(error);
  report(diagnostics, message);
  LLVMDisposeErrorMessage(message);
  return false;
}

// LLVM does not come back from these, and would abort.
static void end_on_fatal_error(const char *reason) {
  fprintf(stderr, "toyc: error: LLVM cannot compile this program: %s\n", reason);
  _exit(1);
}

static bool create_machine(Native *self, Diagnostics *diagnostics) {
  char *triple = LLVMGetDefaultTargetTriple(), *error = NULL;
  LLVMTargetRef target;
  if (LLVMGetTargetFromTriple(triple, &target, &error)) {
    report(diagnostics, error);
  } else {
    const char *name = self->options.processor.name;
    char *cpu = name ? LLVMCreateMessage(name) : LLVMGetHostCPUName();
    char *features = name ? LLVMCreateMessage("") : LLVMGetHostCPUFeatures();
    self->machine =
        LLVMCreateTargetMachine(target, triple, cpu, features,
                                self->has_hot_code ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelNone,
                                LLVMRelocPIC, LLVMCodeModelSmall);
    LLVMSetTargetMachineAsmVerbosity(self->machine, false);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(self->machine);
    LLVMSetModuleDataLayout(self->module, layout);
    LLVMSetTarget(self->module, triple);
    LLVMDisposeTargetData(layout);
    LLVMDisposeMessage(cpu);
    LLVMDisposeMessage(features);
  }
  LLVMDisposeMessage(error);
  LLVMDisposeMessage(triple);
  return self->machine != NULL;
}

static bool translate(Native *self, const Module *module, const Module *library,
                      Diagnostics *diagnostics) {
  Translator translator = {self, diagnostics, .builder = LLVMCreateBuilderInContext(self->context)};
  translator_learn_ops(&translator);
  lines_start(&translator);
  translate_module(&translator, module);
  translator.is_library = true;
  if (library && !translator.failed)
    translate_module(&translator, library);
  lines_finish(&translator);
  LLVMDisposeBuilder(translator.builder);
  map_free(&translator.types);
  map_free(&translator.globals);
  map_free(&translator.translations);
  char *message = NULL;
  bool is_valid =
      !translator.failed && (!LLVMVerifyModule(self->module, LLVMReturnStatusAction, &message) ||
                             report(diagnostics, message));
  LLVMDisposeMessage(message);
  return is_valid;
}

// A file may hold several programs, and declare for one what is not to be had for another.
static bool drop_unreached_code(Native *self, Diagnostics *diagnostics) {
  bool lacks_import = false;
  VEC_EACH (import, &self->imports)
    lacks_import |= native_lacks(self, import->name);
  if (!lacks_import)
    return true;
  LLVMValueRef main = LLVMGetNamedFunction(self->module, "main");
  for (LLVMValueRef function = LLVMGetFirstFunction(self->module); function;
       function = LLVMGetNextFunction(function))
    if (function != main && !LLVMIsDeclaration(function))
      LLVMSetLinkage(function, LLVMInternalLinkage);
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(self->module, "globaldce", self->machine, options);
  LLVMDisposePassBuilderOptions(options);
  return native_check(error, diagnostics);
}

static void shield_tuned_functions(Native *self, bool shields) {
  const unsigned whole = (unsigned)LLVMAttributeFunctionIndex;
  unsigned optnone = LLVMGetEnumAttributeKindForName("optnone", strlen("optnone"));
  VEC_EACH (name, &self->tuned) {
    LLVMValueRef function = LLVMGetNamedFunction(self->module, *name);
    if (function && shields)
      LLVMAddAttributeAtIndex(function, whole, LLVMCreateEnumAttribute(self->context, optnone, 0));
    else if (function)
      LLVMRemoveEnumAttributeAtIndex(function, whole, optnone);
  }
}

// LLVM's whole pipeline would take longer over a tuned product than all else together, and gain
// nothing. It gets only a clean-up.
static bool run_passes(Native *self, LLVMPassBuilderOptionsRef options, Diagnostics *diagnostics) {
  static const char CLEAN_UP[] = "function(early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
                                 "loop-mssa(loop-rotate,licm),simplifycfg)";
  if (self->has_untuned_loops || !self->tuned.count) {
    shield_tuned_functions(self, true);
    if (!native_check(LLVMRunPasses(self->module, "default<O2>", self->machine, options),
                      diagnostics))
      return false;
    shield_tuned_functions(self, false);
  }
  return !self->tuned.count ||
         native_check(LLVMRunPasses(self->module, CLEAN_UP, self->machine, options), diagnostics);
}

// The first machine, which told the data layout, was made before it was known that any code is hot.
static bool optimize(Native *self, Diagnostics *diagnostics) {
  LLVMDisposeTargetMachine(self->machine);
  create_machine(self, diagnostics);
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopVectorization(options, true);
  LLVMPassBuilderOptionsSetLoopInterleaving(options, true);
  LLVMPassBuilderOptionsSetSLPVectorization(options, true);
  bool succeeded = run_passes(self, options, diagnostics);
  LLVMDisposePassBuilderOptions(options);
  return succeeded;
}

Native *native_new(const Module *module, const Module *library, const NativeOptions *options,
                   Diagnostics *diagnostics) {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMResetFatalErrorHandler();
  LLVMInstallFatalErrorHandler(end_on_fatal_error);
  Native *self = NEW(Native);
  self->options = *options;
  self->context = LLVMContextCreate();
  self->module = LLVMModuleCreateWithNameInContext("toy", self->context);
  if (create_machine(self, diagnostics) && translate(self, module, library, diagnostics) &&
      (!options->is_program || drop_unreached_code(self, diagnostics)) &&
      (!self->has_hot_code || optimize(self, diagnostics)))
    return self;
  native_delete(self);
  return NULL;
}

void native_delete(Native *self) {
  if (!self)
    return;
  if (self->machine)
    LLVMDisposeTargetMachine(self->machine);
  LLVMContextDispose(self->context);
  arena_free(&self->arena);
  free(self);
}

bool native_needs(const Native *self, const char *name) {
  LLVMValueRef symbol = LLVMGetNamedFunction(self->module, name);
  symbol = symbol ? symbol : LLVMGetNamedGlobal(self->module, name);
  return symbol && LLVMIsDeclaration(symbol) && LLVMGetFirstUse(symbol) &&
         LLVMGetLinkage(symbol) != LLVMExternalWeakLinkage &&
         !str_starts_with(str_from(name), "llvm.");
}

bool native_emit(Native *self, LLVMCodeGenFileType kind, Text *out, Diagnostics *diagnostics) {
  char *error = NULL;
  LLVMMemoryBufferRef buffer;
  if (LLVMTargetMachineEmitToMemoryBuffer(self->machine, self->module, kind, &error, &buffer)) {
    report(diagnostics, error);
    LLVMDisposeMessage(error);
    return false;
  }
  text_add_str(out, (Str){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)});
  LLVMDisposeMemoryBuffer(buffer);
  return true;
}

bool native_emit_object(Native *self, Text *out, Diagnostics *diagnostics) {
  return native_emit(self, LLVMObjectFile, out, diagnostics);
}
