// Debug locations: source lines for a debugger, or else numbers that stand for source ranges, which
// LLVM then carries through its own passes for us.
#include "native/translator.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Support.h>
#include <unistd.h>

enum { DWARF_VERSION = 4 };

static void add_flag(Native *native, const char *name, unsigned value) {
  LLVMAddModuleFlag(
      native->module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
      LLVMValueAsMetadata(LLVMConstInt(LLVMInt32TypeInContext(native->context), value, false)));
}

void lines_start(Translator *self) {
  Native *native = self->native;
  if (native->options.lines == LINES_NONE)
    return;
  char *folder = getcwd(NULL, 0);
  const char *path = native->options.path;
  self->debug = LLVMCreateDIBuilder(native->module);
  self->file =
      LLVMDIBuilderCreateFile(self->debug, path, strlen(path), folder, folder ? strlen(folder) : 0);
  free(folder);
  // A debugger finds a function by its name only with full information.
  bool is_for_debugger = native->options.lines == LINES_FOR_DEBUGGER;
  LLVMDIBuilderCreateCompileUnit(self->debug, LLVMDWARFSourceLanguageC, self->file, "toyc",
                                 strlen("toyc"), native->options.optimize, "", 0, 0, "", 0,
                                 is_for_debugger ? LLVMDWARFEmissionFull
                                                 : LLVMDWARFEmissionLineTablesOnly,
                                 0, false, false, "", 0, "", 0);
  if (is_for_debugger) {
    add_flag(native, "Debug Info Version", LLVMDebugMetadataVersion());
    add_flag(native, "Dwarf Version", DWARF_VERSION);
    // Rows of line 0 inside a loop would make gdb's `next` stop at each of its iterations.
    LLVMParseCommandLineOptions(2, (const char *[]){"toyc", "-use-unknown-locations=Disable"}, "");
  }
}

// Counted from 1; 0 for code that comes from nowhere.
static unsigned line_of(Translator *self, const Op *op) {
  Native *native = self->native;
  if (!range_length(op->range))
    return 0;
  if (native->options.lines == LINES_FOR_DEBUGGER)
    return (unsigned)source_line_of(native->options.source, op->range.start) + 1;
  if (!native->ranges.count || memcmp(vec_last(&native->ranges), &op->range, sizeof(Range)) != 0)
    arena_push(&native->arena, &native->ranges, op->range);
  return (unsigned)native->ranges.count;
}

void lines_enter_function(Translator *self, const Op *op, LLVMValueRef function) {
  self->scope = NULL;
  LLVMSetCurrentDebugLocation2(self->builder, NULL);
  if (!self->debug || !function || self->is_library || !range_length(op->range))
    return;
  Str name = symbol_name(op);
  unsigned line = line_of(self, op);
  LLVMMetadataRef type =
      LLVMDIBuilderCreateSubroutineType(self->debug, self->file, NULL, 0, LLVMDIFlagZero);
  self->scope = LLVMDIBuilderCreateFunction(self->debug, self->file, name.data, name.length, "", 0,
                                            self->file, line, type, false, true, line,
                                            LLVMDIFlagZero, self->native->options.optimize);
  LLVMSetSubprogram(function, self->scope);
}

// The jump into a loop takes no instruction, so a line that starts with one would begin at the
// loop's test, and its breakpoint would be hit at every iteration. A load stands before it.
static void mark_start_of_line(Translator *self, unsigned line) {
  LLVMValueRef last = LLVMGetLastInstruction(LLVMGetInsertBlock(self->builder));
  if (!last || LLVMGetDebugLocLine(last) == line)
    return;
  LLVMTypeRef byte = LLVMInt8TypeInContext(self->native->context);
  if (!self->line_mark) {
    self->line_mark = LLVMAddGlobal(self->native->module, byte, "");
    LLVMSetLinkage(self->line_mark, LLVMPrivateLinkage);
    LLVMSetInitializer(self->line_mark, LLVMConstNull(byte));
  }
  LLVMSetVolatile(LLVMBuildLoad2(self->builder, byte, self->line_mark, ""), true);
}

void lines_enter_op(Translator *self, const Op *op) {
  if (!self->scope)
    return;
  const NativeOptions *options = &self->native->options;
  unsigned line = line_of(self, op);
  LLVMSetCurrentDebugLocation2(
      self->builder,
      LLVMDIBuilderCreateDebugLocation(self->native->context, line, 0, self->scope, NULL));
  if (op->successor_count == 1 && options->lines == LINES_FOR_DEBUGGER && !options->optimize)
    mark_start_of_line(self, line);
}

void lines_finish(Translator *self) {
  if (!self->debug)
    return;
  LLVMDIBuilderFinalize(self->debug);
  LLVMDisposeDIBuilder(self->debug);
}
