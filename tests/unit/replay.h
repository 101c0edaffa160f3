// Runs a fuzz target, included before this, on the files that are named, with no libFuzzer.
#pragma once

int main(int count, char **arguments) {
  for (int i = 1; i < count; i++) {
    fprintf(stderr, "%s\n", arguments[i]);
    Text text = read_sample(arguments[i]);
    LLVMFuzzerTestOneInput((const uint8_t *)text_string(&text), text.count);
    text_free(&text);
  }
  return count < 2;
}
