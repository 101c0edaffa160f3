#include <stdio.h>
#include <string.h>
#include <toy.h>

int main(void) {
  const char *text = "def main() { print([1, 2] + [3]); }";
  ToyDocument *document = toy_document_new(TOY_LANGUAGE_TOY, text, strlen(text));
  const ToyDiagnostic *error = toy_document_diagnostic(document, 0);
  printf("%zu:%zu: %s\n", error->line, error->column, error->code); // 1:20: shape-mismatch

  toy_document_edit(document, 30, 30, ", 4", 3);
  puts(toy_document_type_at(document, 26)); // at the `+`: tensor<2xf64>

  ToyStages *stages = toy_stages_new(document, "toy-shape-inference,toy-to-affine", 0);
  puts(toy_stages_text(stages, 2));
  toy_stages_delete(stages);
  toy_document_delete(document);
  return 0;
}
