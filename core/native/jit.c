// Runs a program in this process, through ORC.
#include "dialects/llvm.h"
#include "native/guard.h"
#include "native/runtime/threads.h"
#include "native/translator.h"

#include <dlfcn.h>
#include <llvm-c/LLJIT.h>

bool native_lacks(const Native *self, const char *name) {
  for (size_t i = 0; i < COUNT_OF(self->options.hooks); i++)
    if (self->options.hooks[i].name && strcmp(name, self->options.hooks[i].name) == 0)
      return false;
  return native_needs(self, name) && strcmp(name, RUNTIME_PARALLEL_FOR) != 0 &&
         !native_process_has(name);
}

static const Import *first_missing(const Native *self) {
  VEC_EACH (import, &self->imports)
    if (native_lacks(self, import->name))
      return import;
  return NULL;
}

static bool resolve_imports(Native *self, Str libraries, Diagnostics *diagnostics) {
  const char *trouble = NULL;
  if (self->needs_compiler_library)
    dlopen("libgcc_s.so.1", RTLD_NOW | RTLD_GLOBAL);
  while (first_missing(self) && libraries.length) {
    size_t end = str_find(libraries, ",");
    if (!dlopen(arena_string(&self->arena, str_slice(libraries, 0, end)), RTLD_NOW | RTLD_GLOBAL))
      trouble = arena_printf(&self->arena, " (%s)", dlerror());
    libraries = str_after(libraries, MIN(end + 1, libraries.length));
  }
  const Import *missing = first_missing(self);
  if (missing)
    diagnostics_add(diagnostics, CODE_CANNOT_COMPILE, missing->range,
                    "'@%s' is declared, but is neither built in nor in a library of -shared-libs%s",
                    missing->name, trouble ? trouble : "");
  return !missing;
}

static LLVMErrorRef add_hook(const Native *self, LLVMOrcLLJITRef jit, NativeHook hook) {
  if (!hook.name || !native_needs(self, hook.name))
    return NULL;
  LLVMOrcCSymbolMapPair symbol = {
      LLVMOrcLLJITMangleAndIntern(jit, hook.name),
      {hook.address, {LLVMJITSymbolGenericFlagsExported | LLVMJITSymbolGenericFlagsCallable, 0}}};
  return LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(jit),
                               LLVMOrcAbsoluteSymbols(&symbol, 1));
}

static LLVMErrorRef add_object(LLVMOrcLLJITRef jit, Str object) {
  return LLVMOrcLLJITAddObjectFile(
      jit, LLVMOrcLLJITGetMainJITDylib(jit),
      LLVMCreateMemoryBufferWithMemoryRangeCopy(object.data, object.length, "toy"));
}

bool native_run(Native *self, const char *libraries, Diagnostics *diagnostics) {
  Text object = {0};
  LLVMOrcLLJITRef jit = NULL;
  LLVMOrcExecutorAddress address = 0;
  NativeHook threads = {RUNTIME_PARALLEL_FOR, (uintptr_t)toyrt_parallel_for};
  bool is_ready =
      resolve_imports(self, str_from(libraries), diagnostics) &&
      native_emit_object(self, &object, diagnostics) &&
      native_check(LLVMOrcCreateLLJIT(&jit, NULL), diagnostics) &&
      native_check(add_hook(self, jit, threads), diagnostics) &&
      native_check(add_hook(self, jit, self->options.hooks[0]), diagnostics) &&
      native_check(add_hook(self, jit, self->options.hooks[1]), diagnostics) &&
      (!self->has_bfloats || native_check(add_object(jit, native_bfloat_object()), diagnostics)) &&
      native_check(add_object(jit, text_str(&object)), diagnostics) &&
      native_check(LLVMOrcLLJITLookup(jit, &address, "main"), diagnostics);
  if (is_ready)
    call_guarded((int (*)(void))address); // NOLINT(performance-no-int-to-ptr)
  if (jit)
    LLVMConsumeError(LLVMOrcDisposeLLJIT(jit));
  text_free(&object);
  return is_ready;
}
