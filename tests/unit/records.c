// The example of every op record is correct, and keeps its text through both printed forms.
// With --print, the examples of MLIR's own dialects are printed for mlir-opt to judge.
#include "harness.h"
#include "ir/text/format.h"

enum { MOST_GUESSES = 1000 };

// What must stand around an example that is not a whole statement of a function's body.
typedef struct {
  const char *ops, *before, *after;
} Setting;

#define BODY "func.func @example(ARGUMENTS) {"
#define END " func.return }"

static const Setting SETTINGS[] = {
    {"builtin.module func.func toy.func llvm.func memref.global llvm.mlir.global", "", ""},
    {"func.return", "func.func @f(%y: f32) -> f32 {", "}"},
    {"toy.return", "toy.func @f(%b: tensor<*xf64>) -> tensor<*xf64> {", "}"},
    {"toy.ret", "toy.func @f(%r: !toy.int<32>) -> !toy.int<32> {", "}"},
    {"llvm.return llvm.unreachable ub.unreachable", "llvm.func @f(%x: i32) -> i32 {", "}"},
    {"func.call", "func.func private @twice(f32) -> f32 " BODY, END},
    {"toy.call", "toy.func private @sum(i32, i32) -> i32 " BODY, END},
    {"toy.parallel_call", "func.func private @task(index, memref<8xf64>) " BODY, END},
    {"toy.generic_call", "toy.func private @flip(tensor<*xf64>) -> tensor<*xf64> " BODY, END},
    {"llvm.call", "llvm.func @printf(!llvm.ptr, ...) -> i32 " BODY, END},
    {"memref.get_global", "memref.global @table : memref<2xf32> " BODY, END},
    {"llvm.mlir.addressof", "llvm.mlir.global internal constant @format(\"\") " BODY, END},
    {"cf.br", BODY, "^loop(%j: index):" END},
    {"cf.cond_br cf.switch", BODY, "^body(%j: index): func.return ^done:" END},
    {"llvm.br", BODY, "^loop(%j: i64):" END},
    {"llvm.cond_br", BODY, "^body: func.return ^done:" END},
    {"scf.yield", BODY "%r = scf.for %i = %n to %n step %n iter_args(%a = %z) -> f32 {", "}" END},
    {"affine.yield", BODY "%r = affine.for %i = 0 to 4 iter_args(%a = %z) -> f32 {", "}" END},
    {"toy.yield", BODY "%r = toy.repeat 2 (%x) { ^bb0(%s: tensor<2xf64>):",
     "} : (tensor<2xf64>) -> tensor<2xf64>" END},
    {"scf.reduce", BODY "scf.parallel (%i) = (%n) to (%n) step (%n) {", "}" END},
    {"scf.reduce.return",
     BODY "%r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%z) -> f32 { scf.reduce(%z : f32) "
          "{ ^bb0(%a: f32, %b: f32):",
     "} }" END},
    {"scf.forall.in_parallel", BODY "scf.forall (%i) in (4) {", "}" END},
    {"tensor.parallel_insert_slice",
     BODY "%r = scf.forall (%i) in (8) shared_outs(%out = %t) -> tensor<8x4xf32> { "
          "scf.forall.in_parallel {",
     "} }" END},
    {"scf.condition", BODY "%r = scf.while : () -> i32 {", "} do { ^bb0(%j: i32): scf.yield }" END},
    {"tensor.yield", BODY "%t = tensor.generate { ^bb0(%i: index):", "} : tensor<4xf32>" END},
    {"linalg.yield",
     BODY "linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = "
          "[\"parallel\"]} outs(%c : memref<4xf32>) { ^bb0(%old: f32):",
     "}" END},
    {"linalg.index",
     BODY "linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = "
          "[\"parallel\"]} outs(%c : memref<4xf32>) { ^bb0(%old: f32):",
     "linalg.yield %old : f32 }" END},
};

static Text program_around(const OpInfo *info, const char *arguments) {
  Setting setting = {"", BODY, END};
  for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
    if (str_is_one_of(str_from(info->name), SETTINGS[i].ops))
      setting = SETTINGS[i];
  Text text = {0};
  text_printf(&text, "%s\n%s\n%s\n", setting.before, info->example, setting.after);
  size_t at = str_find(text_str(&text), "ARGUMENTS");
  if (at < text.count)
    text_replace(&text, range_new(at, at + strlen("ARGUMENTS")), str_from(arguments));
  return text;
}

// The values that an example uses and does not define, with their types where the syntax has them.
static Mentions free_values(const Unit *unit, const Item *item) {
  Mentions found = {0};
  Map seen = {0};
  VEC_EACH (each, &item->mentions) {
    Str name = str_range(item_text(unit->document, item), (*each)->range);
    if ((*each)->kind == MENTION_VALUE && !(*each)->definition && !map_get(&seen, name))
      vec_push(&found, *each);
    map_put(&seen, name, *each);
  }
  map_free(&seen);
  return found;
}

// The syntax leaves out some types, such as those of indices. `guess` counts through the choices.
static Text declare(Str text, Mentions values, size_t guess) {
  static const char *const CHOICES[] = {"index", "f32",           "i1",           "i32", "i64",
                                        "f64",   "vector<8xf32>", "vector<2xf64>"};
  Text arguments = {0};
  VEC_EACH (each, &values) {
    const Type *type = (*each)->value->type;
    text_add_comma(&arguments, arguments.count);
    text_printf(&arguments, "%.*s: %s", STR_ARG(str_range(text, (*each)->range)),
                type->kind == TYPE_UNKNOWN ? CHOICES[guess % COUNT_OF(CHOICES)] : type->name);
    guess /= type->kind == TYPE_UNKNOWN ? COUNT_OF(CHOICES) : 1;
  }
  return arguments;
}

static bool is_correct(const Text *text) {
  Unit *unit = unit_open(LANGUAGE_MLIR, text_str(text));
  bool correct = !unit->diagnostics.list.count;
  unit_delete(unit);
  return correct;
}

// The example's free values become arguments of the function around it.
static Text program_for(const OpInfo *info) {
  Text program = program_around(info, "");
  Unit *unit = unit_open(LANGUAGE_MLIR, text_str(&program));
  const Item *item = *vec_last(&unit->document->items);
  Mentions values = free_values(unit, item);
  for (size_t guess = 0; guess < MOST_GUESSES && !is_correct(&program); guess++) {
    Text arguments = declare(item_text(unit->document, item), values, guess);
    text_free(&program);
    program = program_around(info, text_string(&arguments));
    text_free(&arguments);
  }
  vec_free(&values);
  unit_delete(unit);
  return program;
}

// Empty after an error or a warning, or if the op is not there.
static Text reprint(const OpInfo *info, const Text *text, bool generic) {
  Unit *unit = unit_open(LANGUAGE_MLIR, text_str(text));
  Text out = {0};
  bool has_op = false;
  VEC_EACH (item, &unit->document->items)
    EACH_NESTED_OP (op, (*item)->holder)
      has_op |= op_is(op, info);
  add_diagnostics(&out, unit);
  if (CHECK_TEXT(text_string(&out), "") && CHECK(has_op))
    add_ir(&out, unit, generic);
  else
    text_free(&out);
  unit_delete(unit);
  return out;
}

static void check_record(const OpInfo *info, bool prints) {
  if (!CHECK(info->summary && info->example))
    return;
  int failed_before = failed_checks;
  const char *fault = info->format ? format_of(test_registry(), info)->error : NULL;
  CHECK_TEXT(fault ? fault : "", "");
  Text program = program_for(info), custom = reprint(info, &program, false);
  for (int generic = 0; custom.count && generic < 2; generic++) {
    Text printed = reprint(info, &program, generic), again = reprint(info, &printed, false);
    CHECK_TEXT(text_string(&again), text_string(&custom));
    if (prints && !strstr(text_string(&printed), "!toy."))
      printf("%s// -----\n", text_string(&printed));
    text_free(&printed);
    text_free(&again);
  }
  if (failed_checks > failed_before)
    fprintf(stderr, "in the example of %s:\n%s\n", info->name, text_string(&program));
  text_free(&program);
  text_free(&custom);
}

int main(int count, char **arguments) {
  bool prints = count > 1 && strcmp(arguments[1], "--print") == 0;
  VEC_EACH (dialect, &test_registry()->dialects)
    for (const OpInfo *const *info = (*dialect)->ops; *info; info++)
      check_record(*info, prints && !(*dialect)->is_complete);

  return test_status();
}
