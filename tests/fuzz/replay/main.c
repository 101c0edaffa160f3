// Stands in for libFuzzer: runs a target once on each file that is named.
#include "../../unit/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int count, char **arguments) {
  for (int i = 1; i < count; i++) {
    fprintf(stderr, "%s\n", arguments[i]);
    Text text = read_sample(arguments[i]);
    LLVMFuzzerTestOneInput((const uint8_t *)text_string(&text), text.count);
    text_free(&text);
  }
  return count < 2;
}
