// An edit costs what it touches: counts the items that are built again, and the memory that stays.
#include "harness.h"

static size_t rebuilt_by(Unit *unit, const char *old, const char *replacement) {
  size_t at = str_find(source_str(unit_source(unit)), old);
  if (!CHECK(at < unit_source(unit)->text.count))
    return SIZE_MAX;
  uint64_t before = unit->document->last_serial;
  unit_edit(unit, range_new(at, at + strlen(old)), str_from(replacement));
  unit_update(unit);
  return unit->document->last_serial - before;
}

static void test_toy(void) {
  Unit *unit = unit_open(LANGUAGE_TOY, str_from("struct S { var a; }\n"
                                                "def field(S s) { return s.a; }\n"
                                                "def twice(x) { return x * 2; }\n"
                                                "def main() { print(twice([1, 2]) + [3, 4]); }\n"));
  CHECK(rebuilt_by(unit, "x * 2", "x * 3") == 1);
  // A new shape reaches the caller through the analysis, with no new IR.
  CHECK(rebuilt_by(unit, "x * 3", "transpose([1, 2, 3])") == 1);
  CHECK(diagnostics_error_count(&unit->diagnostics) == 1);
  CHECK(rebuilt_by(unit, "twice(x)", "twice(x, y)") == 2);
  CHECK(rebuilt_by(unit, "var a;", "var b;") == 2);
  CHECK(rebuilt_by(unit, "s.a; }", "s.a; ") == 1);
  unit_delete(unit);
}

static void test_mlir(const char *before, const char *after) {
  Text text = {0};
  text_add(&text, before);
  for (int i = 0; i < 10; i++)
    text_printf(&text, "  func.func @f%d() {\n    call @f0() : () -> ()\n    return\n  } // %d\n",
                i, i);
  text_add(&text, after);
  Unit *unit = unit_open(LANGUAGE_MLIR, text_str(&text));
  CHECK(rebuilt_by(unit, "@f5", "@g5") == 1);
  CHECK(rebuilt_by(unit, "} // 5", " // 5") == 1);
  CHECK(diagnostics_error_count(&unit->diagnostics) == 1);
  unit_delete(unit);
  text_free(&text);
}

// A mark that is put on an op is lost if that op is read again.
static void test_long_function(void) {
  Text text = {0};
  text_add(&text, "func.func @f(%v0: i32) {\n");
  for (int i = 0; i < 2000; i++)
    text_printf(&text, "  %%v%d = arith.addi %%v%d, %%v%d : i32\n", i + 1, i, i);
  text_add(&text, "  return\n}\n");
  Unit *unit = unit_open(LANGUAGE_MLIR, text_str(&text));
  Item *item = unit->document->items.items[0];
  EACH_OP (op, op_body(op_body(item->holder)->first))
    op->attrs = named_attrs_with(&item->arena, op->attrs, "mark", attr_unit());
  CHECK(rebuilt_by(unit, "addi %v1000,", "muli %v1000,") == 1);
  size_t read_again = 0;
  EACH_OP (op, op_body(op_body(item->holder)->first))
    read_again += !op_attr(op, "mark");
  CHECK(read_again >= 1 && read_again < 10);
  unit_delete(unit);
  text_free(&text);
}

// Each edit makes a type that no later text has.
static void test_types_do_not_pile_up(void) {
  const char *text = "def main() { var _a<00001> = 1; }";
  Unit *unit = unit_open(LANGUAGE_TOY, str_from(text));
  size_t at = str_find(str_from(text), "00001"), most = 0;
  for (int i = 1; i <= 10000; i++) {
    char size[16];
    snprintf(size, sizeof size, "%05d", i);
    unit_edit(unit, range_new(at, at + strlen(size)), str_from(size));
    unit_update(unit);
    most = MAX(most, unit->document->context->arena.size);
  }
  CHECK(!unit->diagnostics.list.count && most < 512 << 10);
  unit_delete(unit);
}

int main(void) {
  test_toy();
  test_mlir("", "");
  test_mlir("module {\n", "}\n");
  test_mlir("\"builtin.module\"() ({\n", "}) : () -> ()\n");
  test_long_function();
  test_types_do_not_pile_up();
  return test_status();
}
