#include "cli/runner_printers.h"

#include "ir/symbol.h"

#include <ctype.h>

// How the name of a function ends, and its elements: one or two numbers, or what a function of the
// library prints.
static const struct {
  const char *suffix, *number;
  int count;
  const char *printer;
} KINDS[] = {
    {"F32", "f32", 1, NULL},   {"F64", "f64", 1, NULL},      {"F16", "f16", 1, NULL},
    {"BF16", "bf16", 1, NULL}, {"I16", "i16", 1, NULL},      {"I32", "i32", 1, NULL},
    {"I64", "i64", 1, NULL},   {"Ind", "i64", 1, NULL},      {"C32", "f32", 2, NULL},
    {"C64", "f64", 2, NULL},   {"I8", NULL, 0, "character"}, {"Vector4x4xf32", NULL, 0, "square"},
};

// What may stand before the suffix. A digit is the rank of a ranked memref.
static const char *const FORMS[] = {"", "Shape", "0d", "1d", "2d", "3d", "4d"};

Str runner_name_key(Arena *arena, Str name) {
  char *key = arena_allocate(arena, name.length);
  size_t length = 0;
  for (size_t i = 0; i < name.length; i++)
    if (name.data[i] != '_')
      key[length++] = (char)tolower((unsigned char)name.data[i]);
  return (Str){key, length};
}

static void write_number(Text *out, const char *type, int count, int index) {
  text_printf(out,
              "%%p%d = llvm.getelementptr %%data[%%offset, %d] : (!llvm.ptr, i64) -> !llvm.ptr, "
              "!llvm.array<%d x %s>\n%%x%d = llvm.load %%p%d : !llvm.ptr -> %s\n"
              "vector.print %%x%d : %s punctuation <no_punctuation>\n",
              index, index, count, type, index, index, type, index, type);
}

static void write_element(Text *out, size_t kind) {
  text_printf(out, "%%k%zu = arith.constant %zu : i64\n", kind, kind);
  text_printf(out, "%%is%zu = arith.cmpi eq, %%kind, %%k%zu : i64\nscf.if %%is%zu {\n", kind, kind,
              kind);
  if (KINDS[kind].printer)
    text_printf(out, "func.call @%s(%%data, %%offset) : (!llvm.ptr, i64) -> ()\n",
                KINDS[kind].printer);
  for (int i = 0; i < KINDS[kind].count; i++) {
    text_add(out, KINDS[kind].count == 1 ? ""
                  : i                    ? "vector.print str \",\"\n"
                                         : "vector.print str \"(\"\n");
    write_number(out, KINDS[kind].number, KINDS[kind].count, i);
  }
  text_add(out, KINDS[kind].count == 2 ? "vector.print str \")\"\n}\n" : "}\n");
}

// With the C interface, an unranked memref's rank and descriptor come behind one pointer.
static void write_printer(Text *out, const char *name, bool has_interface, const char *form,
                          size_t kind) {
  int rank = str_is(str_from(KINDS[kind].suffix), "Vector4x4xf32") ? 2
             : char_is_digit(*form)                                ? *form - '0'
                                                                   : -1;
  if (rank >= 0)
    text_printf(out, "func.func @%s(%%memref: !llvm.ptr) {\n%%rank = arith.constant %d : i64\n",
                name, rank);
  else if (has_interface)
    text_printf(out,
                "func.func @%s(%%pair: !llvm.ptr) {\n%%rank = llvm.load %%pair : !llvm.ptr -> i64\n"
                "%%memref = call @second_pointer(%%pair) : (!llvm.ptr) -> !llvm.ptr\n",
                name);
  else
    text_printf(out, "func.func @%s(%%rank: i64, %%memref: !llvm.ptr) {\n", name);
  text_add(out, rank < 0 ? "vector.print str \"Unranked \"\n" : "");
  if (*form == 'S')
    text_add(out, "call @shape(%rank, %memref) : (i64, !llvm.ptr) -> ()\n"
                  "vector.print punctuation <newline>\n");
  else
    text_printf(out,
                "%%kind = arith.constant %zu : i64\n"
                "call @memref(%%kind, %%rank, %%memref) : (i64, i64, !llvm.ptr) -> ()\n",
                kind);
  text_add(out, "return\n}\n");
}

// Returns whether any function of the kind is wanted. Only the C interface takes ranked memrefs.
static bool write_printers(Text *out, Arena *arena, const Map *declared, size_t kind) {
  bool is_wanted = false;
  for (size_t i = 0; i < 2 * COUNT_OF(FORMS); i++) {
    bool has_interface = i % 2;
    const char *form = FORMS[i / 2];
    const char *name = arena_printf(arena, "%sprintMemref%s%s",
                                    has_interface ? "_mlir_ciface_" : "", form, KINDS[kind].suffix);
    bool is_ranked = char_is_digit(*form) || KINDS[kind].suffix[0] == 'V';
    if ((is_ranked && !has_interface) || !map_get(declared, runner_name_key(arena, str_from(name))))
      continue;
    write_printer(out, name, has_interface, form, kind);
    is_wanted = true;
  }
  return is_wanted;
}

void runner_printers_write(Text *out, const Op *module) {
  Arena arena = {0};
  Map declared = {0};
  EACH_OP (op, op_body(module))
    if (op_has_trait(op, OP_FUNCTION) && !op_body(op))
      map_put(&declared, runner_name_key(&arena, symbol_name(op)), op);
  Text cases = {0};
  for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++)
    if (write_printers(out, &arena, &declared, kind))
      write_element(&cases, kind);
  text_printf(out,
              "func.func private @element(%%kind: i64, %%data: !llvm.ptr, %%offset: i64) {\n%s"
              "return\n}\n",
              text_string(&cases));
  text_free(&cases);
  map_free(&declared);
  arena_free(&arena);
}
