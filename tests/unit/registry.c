// A dialect that is put together while the program runs works like a built-in one.
#include "harness.h"
#include "ide/ide.h"
#include "ir/greedy.h"
#include "ir/verifier.h"

static const char PROGRAM[] = "func.func @f(%a: !late.poly, %n: i32) -> !late.poly {\n"
                              "  %b = late.shift %a by 2 : !late.poly\n"
                              "  %c = late.shift %b by 3 : !late.poly\n"
                              "  return %c : !late.poly\n"
                              "}\n";

// The record's data is the longest step that it allows.
static void verify_shift(Check *check, const Op *op) {
  const int64_t *longest = op->info->data;
  check_that(check, op_integer_attr(op, "step", 0) <= *longest, "steps too far");
}

// The rule's data is the record that it is about.
static Value *merge_shifts(Builder *builder, Op *op) {
  const Op *inner = op_operand(op, 0)->op;
  if (!op_is(inner, builder->rule->data))
    return NULL;
  int64_t step = op_integer_attr(op, "step", 0) + op_integer_attr(inner, "step", 0);
  return build_value_with(builder, op->info, op_result(op)->type, VALUES(op_operand(inner, 0)),
                          NAMED({"step", build_i64_attr(builder, step)}));
}

static Value *repeat_shift(Builder *builder, Op *op) {
  return build_value_with(builder, op->info, op_result(op)->type, VALUES(op_operand(op, 0)),
                          op->attrs);
}

// The registry borrows the dialect, so all of it lies in the arena.
#define MAKE(T, ...) ARENA_COPY(arena, (&(T){__VA_ARGS__}), 1)
#define MAKE_TABLE(T, item) ARENA_COPY(arena, TABLE(T, item), 2)

static const Dialect *make_dialect(Arena *arena, Value *(*fold)(Builder *builder, Op *op)) {
  const TypeInfo *poly = MAKE(TypeInfo, .name = "!late.poly", .summary = "A polynomial.");
  const Constraint *is_poly = MAKE(Constraint, CONSTRAINT_RECORD, "a polynomial", .record = poly);
  const OpInfo *shift =
      MAKE(OpInfo, .name = "late.shift", .summary = "Multiplies by a power of x.",
           .traits = OP_PURE | OP_SAME_TYPE, .data = MAKE(int64_t, 8), .verify = verify_shift,
           .operands = {MAKE(ValueField, .name = "input", .constraint = is_poly), 1},
           .results = {MAKE(ValueField, .name = "result", .constraint = is_poly), 1},
           .attrs = {MAKE(AttrField, .name = "step", .info = &A_I64), 1},
           .format = "$input `by` $step attr-dict `:` type($result)");
  const Rule *rule = MAKE(Rule, "merge-shifts", .fold = fold, .op = shift, .data = shift);
  return MAKE(Dialect, .name = "late", .summary = "Polynomials.", .ops = MAKE_TABLE(OpInfo, shift),
              .types = MAKE_TABLE(TypeInfo, poly), .rules = MAKE_TABLE(Rule, rule),
              .is_complete = true);
}

static bool has(const char *text, const char *part) {
  bool is_found = text && strstr(text, part);
  if (!is_found)
    fprintf(stderr, "expected \"%s\" in:\n%s\n", part, text ? text : "");
  return is_found;
}

static void check_mistake(Registry *registry, const char *right, const char *wrong,
                          const char *message) {
  Unit *unit = unit_new(registry, LANGUAGE_MLIR, str_from(PROGRAM));
  size_t at = str_find(str_from(PROGRAM), right);
  unit_edit(unit, range_new(at, at + strlen(right)), str_from(wrong));
  unit_update(unit);
  Text shown = {0};
  add_diagnostics(&shown, unit);
  CHECK(has(text_string(&shown), message));
  text_free(&shown);
  unit_delete(unit);
}

static void check_printed(const Module *module, bool generic, const char *part) {
  Text printed = {0};
  print_ir(&printed, module->context, module->root, (PrintOptions){.generic = generic});
  CHECK(has(text_string(&printed), part));
  text_free(&printed);
}

static void test_an_open_document_learns_the_dialect(Registry *registry, Arena *arena) {
  Unit *unit = unit_new(registry, LANGUAGE_MLIR, str_from(PROGRAM));
  unit_update(unit);
  size_t name = str_find(str_from(PROGRAM), "late.shift");
  const char *before = ide_hover(unit, arena, name).documentation;
  CHECK(!before || !strstr(before, "power of x"));

  registry_add(registry, make_dialect(arena, merge_shifts));
  unit_update(unit);
  CHECK(!unit->diagnostics.list.count);
  CHECK(has(ide_hover(unit, arena, name).documentation, "Multiplies by a power of x."));
  CHECK(has(ide_hover(unit, arena, str_find(str_from(PROGRAM), "%c")).code, "!late.poly"));

  Module *module = document_module(unit->document, 0);
  check_printed(module, false, "%1 = late.shift %0 by 3 : !late.poly\n");
  check_printed(module, true, "\"late.shift\"(%0) <{step = 3 : i64}> : (!late.poly) -> !late.poly");
  CHECK(!rewrite_greedily(module, false).count);
  check_printed(module, false, "%0 = late.shift %arg0 by 5 : !late.poly\n    return %0");
  module_delete(module);
  unit_delete(unit);
}

static void test_mistakes(Registry *registry) {
  check_mistake(registry, "shift %a", "shfit %a", "did you mean 'late.shift'");
  check_mistake(registry, "by 2", "with 2", "expected 'by'");
  check_mistake(registry, "by 2", "by 9", "'late.shift' op steps too far");
  check_mistake(registry, "%a by 2 : !late.poly", "%n by 2 : i32", "must be a polynomial");
}

static void test_an_endless_rule_is_stopped(Registry *registry, Arena *arena) {
  registry_add(registry, make_dialect(arena, repeat_shift));
  Unit *unit = unit_new(registry, LANGUAGE_MLIR, str_from(PROGRAM));
  unit_update(unit);
  Module *module = document_module(unit->document, 0);
  const Rule *endless = rewrite_greedily(module, false).items[0];
  CHECK(endless && endless->fold == repeat_shift);
  check_printed(module, false, "%1 = late.shift %0 by 3 : !late.poly\n    return %1");
  module_delete(module);
  unit_delete(unit);
}

int main(void) {
  Arena arena = {0};
  Registry *registry = dialects_new_registry();
  test_an_open_document_learns_the_dialect(registry, &arena);
  test_mistakes(registry);
  test_an_endless_rule_is_stopped(registry, &arena);
  registry_delete(registry);
  arena_free(&arena);
  return test_status();
}
