// LLVM IR and assembly as text, with the source range of each line.
#include "native/translator.h"

#include <llvm-c/DebugInfo.h>

typedef Vec(unsigned) Numbers;

static bool next_line(Str *rest, Str *line) {
  size_t end = str_find(*rest, "\n");
  *line = str_slice(*rest, 0, end);
  bool has_line = rest->length > 0;
  *rest = str_after(*rest, MIN(end + 1, rest->length));
  return has_line;
}

static void add_origin(const Native *self, Origins *origins, size_t line, unsigned number) {
  if (origins && number && number <= self->ranges.count)
    vec_push(origins, (Origin){line, self->ranges.items[number - 1]});
}

// Of each function and then each of its instructions, in the order in which they are printed.
static Numbers collect_numbers(LLVMModuleRef module) {
  Numbers numbers = {0};
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    if (!LLVMIsDeclaration(function))
      vec_push(&numbers, LLVMGetDebugLocLine(function));
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef each = LLVMGetFirstInstruction(block); each;
           each = LLVMGetNextInstruction(each))
        vec_push(&numbers, LLVMGetDebugLocLine(each));
  }
  return numbers;
}

void native_print_ir(Native *self, Text *out, Origins *origins) {
  Numbers numbers = {0};
  if (self->options.lines == LINES_FOR_ORIGINS) {
    numbers = collect_numbers(self->module);
    LLVMStripModuleDebugInfo(self->module);
  }
  char *text = LLVMPrintModuleToString(self->module);
  text_add(out, text);
  Str rest = str_from(text), line;
  for (size_t index = 0, next = 0; next < numbers.count && next_line(&rest, &line); index++) {
    // The cases of a `switch` are indented further, and end with a bracket.
    bool is_instruction = str_starts_with(line, "  ") && !char_is_one_of(str_at(line, 2), " ]");
    if (is_instruction || str_starts_with(line, "define "))
      add_origin(self, origins, index, numbers.items[next++]);
  }
  LLVMDisposeMessage(text);
  vec_free(&numbers);
}

static bool serves_only_line_tables(Str line) {
  return str_starts_with(line, ".Ltmp") || str_starts_with(line, ".Lfunc_begin") ||
         str_starts_with(line, "\t.cfi_sections") ||
         (str_starts_with(line, "\t.file\t") && char_is_digit(str_at(line, strlen("\t.file\t"))));
}

bool native_print_assembly(Native *self, Text *out, Origins *origins, Diagnostics *diagnostics) {
  if (self->options.lines != LINES_FOR_ORIGINS)
    return native_emit(self, LLVMAssemblyFile, out, diagnostics);
  Text text = {0};
  bool succeeded = native_emit(self, LLVMAssemblyFile, &text, diagnostics),
       is_debug_section = false;
  Str rest = text_str(&text), line;
  unsigned number = 0;
  for (size_t index = 0; next_line(&rest, &line);) {
    if (str_starts_with(line, "\t.section") || str_is_one_of(line, "\t.text \t.data \t.bss"))
      is_debug_section = str_starts_with(line, "\t.section\t.debug_");
    if (str_starts_with(line, "\t.loc\t")) { // then the file, and the line
      number = (unsigned)strtoul(line.data + str_find(line, " "), NULL, 10);
    } else if (!is_debug_section && !serves_only_line_tables(line)) {
      number = str_starts_with(line, ".Lfunc_end") ? 0 : number;
      if (str_at(line, 0) == '\t' && char_is_letter(str_at(line, 1)))
        add_origin(self, origins, index, number);
      text_add_str(out, line);
      text_add_char(out, '\n');
      index++;
    }
  }
  text_free(&text);
  return succeeded;
}
