// libtoy, through its public header alone. It runs in the locale that the environment names.
#include "require.h"

#include <locale.h>
#include <string.h>
#include <toy.h>

enum { MIB = 1 << 20 };

static ToyDocument *open_text(ToyLanguage language, const char *text) {
  return toy_document_new(language, text, strlen(text));
}

static int is(const char *found, const char *expected) {
  return found && strcmp(found, expected) == 0;
}

static size_t last_stage(const ToyStages *stages) {
  size_t index = 0;
  while (toy_stages_name(stages, index + 1))
    index++;
  return index;
}

static void check_diagnostics_follow_edits(void) {
  const char *text = "def main() {\n  var a = [1, 2];\n  var b = a + [3];\n}";
  size_t sum = (size_t)(strstr(text, "a +") - text);
  ToyDocument *document = open_text(TOY_LANGUAGE_TOY, text);
  const ToyDiagnostic *unused = toy_document_diagnostic(document, 0);
  const ToyDiagnostic *error = toy_document_diagnostic(document, 1);
  REQUIRE(!unused->is_error && is(unused->code, "unused-variable"));
  REQUIRE(error->is_error && strstr(error->message, "tensor<1xf64>"));
  REQUIRE(error->start == sum && error->end == sum + 7 && error->line == 3 && error->column == 11);
  REQUIRE(!toy_document_diagnostic(document, 2) && !toy_document_type_at(document, sum + 2));

  REQUIRE(toy_document_edit(document, 2, 1, "", 0) == -1);
  REQUIRE(toy_document_edit(document, 0, strlen(text) + 1, "", 0) == -1);
  REQUIRE(toy_document_edit(document, sum + 6, sum + 7, NULL, 0) == 0);
  REQUIRE(toy_document_edit(document, sum + 4, sum + 5, NULL, 0) == 0);
  REQUIRE(!toy_document_diagnostic(document, 1));
  REQUIRE(is(toy_document_type_at(document, sum + 2), "tensor<2xf64>"));
  REQUIRE(!toy_document_type_at(document, (size_t)-1));
  toy_document_delete(document);
}

static void check_stages_outlive_their_document(void) {
  ToyDocument *document = open_text(TOY_LANGUAGE_TOY, "def main() { print([1.25, 2.5]); }");
  ToyStages *stages = toy_stages_new(document, NULL, 1);
  REQUIRE(!toy_stages_new(document, "cse,no-such-pass", 0));
  toy_document_delete(document);
  size_t last = last_stage(stages);
  REQUIRE(is(toy_stages_name(stages, 0), "input") && !toy_stages_error(stages));
  REQUIRE(strstr(toy_stages_text(stages, 0), "[1.250000e+00, 2.500000e+00]"));
  REQUIRE(strstr(toy_stages_text(stages, last), "llvm.func @main"));
  REQUIRE(!toy_stages_text(stages, last + 1));
  toy_stages_delete(stages);
}

static void check_failed_stage(void) {
  const char *text = "func.func @f(%a: i32) {\n  \"my.op\"(%a) : (i32) -> ()\n  return\n}";
  ToyDocument *document = open_text(TOY_LANGUAGE_MLIR, text);
  REQUIRE(is(toy_document_type_at(document, (size_t)(strstr(text, "%a)") - text)), "i32"));
  ToyStages *stages = toy_stages_new(document, "cse,convert-to-llvm,cse", 0);
  REQUIRE(last_stage(stages) == 2 && toy_stages_text(stages, 1) && !toy_stages_text(stages, 2));
  REQUIRE(strstr(toy_stages_error(stages), "my.op"));
  toy_stages_delete(stages);
  toy_document_delete(document);
}

static void check_text_returns_under_the_limit(void) {
  size_t length = (size_t)17 * MIB;
  char *text = memset(malloc(length), '#', length);
  ToyDocument *document = toy_document_new(TOY_LANGUAGE_TOY, text, length);
  free(text);
  REQUIRE(is(toy_document_diagnostic(document, 0)->code, "limit"));
  REQUIRE(toy_document_edit(document, 1, length, NULL, 0) == 0);
  REQUIRE(!toy_document_diagnostic(document, 0));
  toy_document_delete(document);
}

int main(void) {
  REQUIRE(setlocale(LC_ALL, ""));
  check_diagnostics_follow_edits();
  check_stages_outlive_their_document();
  check_failed_stage();
  check_text_returns_under_the_limit();
  toy_document_delete(toy_document_new(TOY_LANGUAGE_MLIR, NULL, 0));
  toy_document_delete(NULL);
  toy_stages_delete(NULL);
  printf("toyc %s %.1f\n", toy_version(), 0.5);
  return 0;
}
