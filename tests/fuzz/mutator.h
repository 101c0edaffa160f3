// Changes whole words, lines and values of JSON. That keeps a text correct far more often than
// changing bytes does, so more inputs get past the reader.
#pragma once

#include "../unit/harness.h"

#include <cJSON.h>

// Weak, since the targets are also linked without libFuzzer.
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static const char *const MUTATOR_WORDS[] = {"0",
                                            "1",
                                            "2",
                                            "3",
                                            "7",
                                            "-1",
                                            "65",
                                            "4294967296",
                                            "9223372036854775807",
                                            "?",
                                            "*",
                                            "2x2",
                                            "1x1x1",
                                            "f16",
                                            "f32",
                                            "f64",
                                            "i0",
                                            "i1",
                                            "i8",
                                            "i32",
                                            "i64",
                                            "i128",
                                            "ui8",
                                            "index",
                                            "none",
                                            "!a.b",
                                            "tensor",
                                            "memref",
                                            "vector",
                                            "tensor<f64>",
                                            "memref<2xf32>",
                                            "vector<2x2xf32>",
                                            "unit",
                                            "[]",
                                            "a.b"};

// An `x` after a digit ends a word, so that each dimension is one.
static inline bool continues_word(Str text, size_t at) {
  char c = str_at(text, at), before = at ? text.data[at - 1] : (char)' ';
  return (char_is_word(c) || char_is_one_of(c, ".%@^?*")) &&
         !(c == 'x' && (char_is_digit(before) || char_is_one_of(before, "?*")));
}

static inline Range pick_word(uint64_t *seed, Str text) {
  size_t start = random_below(seed, text.length + 1);
  while (start < text.length && !continues_word(text, start))
    start++;
  size_t end = start;
  while (start && continues_word(text, start - 1))
    start--;
  while (continues_word(text, end))
    end++;
  return range_new(start, end);
}

static inline Range pick_line(uint64_t *seed, Str text) {
  size_t at = random_below(seed, text.length + 1);
  return range_new(line_start_before(text, at), MIN(line_end_after(text, at) + 1, text.length));
}

// Another word that starts like this one, or one from the list.
static inline Str pick_replacement(uint64_t *seed, Str text, Str word) {
  for (size_t tries = random_below(seed, 2) * 20; tries; tries--) {
    Str other = str_range(text, pick_word(seed, text));
    if (str_at(other, 0) == str_at(word, 0) && !str_equal(other, word))
      return other;
  }
  return str_from(MUTATOR_WORDS[random_below(seed, COUNT_OF(MUTATOR_WORDS))]);
}

static inline void replace_word(Text *out, uint64_t *seed, Str text, bool everywhere) {
  Range range = pick_word(seed, text);
  Str word = str_range(text, range), replacement = pick_replacement(seed, text, word);
  for (size_t at = text.length + 1; at-- > 0;) {
    bool is_same = everywhere && word.length && at + word.length <= text.length &&
                   str_equal(str_slice(text, at, at + word.length), word) &&
                   !(at && continues_word(text, at - 1)) && !continues_word(text, at + word.length);
    if (is_same || at == range.start)
      text_replace(out, range_new(at, at + word.length), replacement);
  }
}

// The value of the next member of a JSON object whose text ends with `key`. Empty if there is none.
static inline Range next_member(Str text, size_t from, const char *key) {
  size_t start = from + str_find(str_after(text, from), key) + strlen(key);
  if (start >= text.length)
    return range_at(text.length);
  const char *end = NULL;
  cJSON *value = cJSON_ParseWithLengthOpts(text.data + start, text.length - start, &end, false);
  size_t length = value ? (size_t)(end - text.data) - start : 0;
  cJSON_Delete(value);
  return range_new(start, start + length);
}

// Gives a member the value of another, mostly of one with the same name.
static inline void replace_member(Text *out, uint64_t *seed, Str text) {
  static const char *const OTHERS[] = {"null", "0", "-1", "1e300", "\"\"", "[]", "{}", "[null]"};
  Range value = next_member(text, random_below(seed, text.length), "\":");
  size_t length = random_below(seed, 4) ? strlen("name\":") : strlen("\":");
  size_t key = value.start - MIN(value.start, length);
  Arena arena = {0};
  Range other = next_member(text, random_below(seed, text.length),
                            arena_string(&arena, str_slice(text, key, value.start)));
  text_replace(out, value,
               range_length(other) && other.start != value.start
                   ? str_range(text, other)
                   : str_from(OTHERS[random_below(seed, COUNT_OF(OTHERS))]));
  arena_free(&arena);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned choice) {
  uint64_t seed = hash_combine(0, choice);
  size_t way = random_below(&seed, 8);
  if (way < 2 || !size)
    return LLVMFuzzerMutate(data, size, capacity);
  Str text = {(const char *)data, size};
  Text out = {0};
  text_add_str(&out, text);
  Range line = pick_line(&seed, text), other = pick_line(&seed, text);
  if (str_starts_with(text, "{") && random_below(&seed, 2))
    replace_member(&out, &seed, text);
  else if (way == 2)
    text_replace(&out, line, str_from(""));
  else if (way == 3)
    text_replace(&out, range_at(line.start), str_range(text, other));
  else
    replace_word(&out, &seed, text, way > 5);
  size = MIN(out.count, capacity);
  memory_copy(data, out.items, size);
  text_free(&out);
  return size;
}
