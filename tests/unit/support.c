// Containers, source text, numbers and near names.
#include "harness.h"
#include "support/number.h"
#include "support/spelling.h"
#include "support/unicode.h"

#include <math.h>

static void test_map(void) {
  enum { COUNT = 1000 };
  Arena arena = {0};
  Map by_name = {0}, by_id = {0};
  for (size_t i = 0; i < COUNT; i++) {
    const char *name = arena_printf(&arena, "%zu", i);
    map_put(&by_name, str_from(name), name);
    map_put_id(&by_id, i << 32, name);
  }
  map_put(&by_name, str_from("7"), "again");
  CHECK(by_name.count == COUNT && by_id.count == COUNT);
  CHECK_TEXT(map_get(&by_name, str_from("7")), "again");
  CHECK_TEXT(map_get(&by_name, str_from("999")), "999");
  CHECK_TEXT(map_get_id(&by_id, 0), "0");
  CHECK(!map_get(&by_name, str_from("1000")) && !map_get_id(&by_id, 1));
  map_clear(&by_name);
  CHECK(!map_get(&by_name, str_from("7")));
  map_free(&by_name);
  map_free(&by_id);
  arena_free(&arena);
}

// Edits that split and join CRLFs leave the index that a fresh text has.
static void test_line_index(void) {
  static const char *const PIECES[] = {"", "a", "\r", "\n", "\r\n", "\n\r", "a\rb"};
  Source source;
  source_init(&source, str_from(""));
  uint64_t seed = 1;
  for (size_t i = 0; i < 5000 && !failed_checks; i++) {
    size_t start = random_below(&seed, source.text.count + 1), length = random_below(&seed, 4);
    source_replace(&source, range_new(start, MIN(start + length, source.text.count)),
                   str_from(PIECES[random_below(&seed, COUNT_OF(PIECES))]));
    Source fresh;
    source_init(&fresh, source_str(&source));
    CHECK(fresh.line_starts.count == source.line_starts.count &&
          memcmp(fresh.line_starts.items, source.line_starts.items,
                 fresh.line_starts.count * sizeof(uint32_t)) == 0);
    source_free(&fresh);
  }
  source_free(&source);
}

static void test_positions(void) {
  Source source;
  source_init(&source, str_from(UNICODE_BOM "a\r\n\xC3\xA9\xFFx\ry\n"));
  CHECK(source.line_starts.count == 4);
  CHECK(source_position(&source, 3).column == 0);
  CHECK(source_position(&source, 9).line == 1 && source_position(&source, 9).column == 2);
  CHECK(str_is(str_range(source_str(&source), source_line(&source, 2)), "y"));
  source_free(&source);
}

static void check_spelling(double value, const char *wanted) {
  Text text = {0};
  number_print_exact(&text, value, false);
  CHECK_TEXT(text_string(&text), wanted);
  text_free(&text);
}

static void test_numbers(void) {
  check_spelling(0.1, "1.000000e-01");
  check_spelling(0.1 + 0.2, "0.30000000000000004");
  check_spelling(123456789, "123456789.0");
  CHECK(number_length(str_from("1e+")) == 1 && number_length(str_from("5.e3x")) == 4);
  CHECK(number_length(str_from(".")) == 0 && isinf(number_parse(str_from("1e999"))));
  uint64_t seed = 1, whole;
  CHECK(number_parse_unsigned(str_from("0xFFFFFFFFFFFFFFFF"), &whole) && whole == UINT64_MAX);
  CHECK(!number_parse_unsigned(str_from("18446744073709551616"), &whole));
  for (size_t i = 0; i < 20000 && !failed_checks; i++) {
    char text[32];
    size_t integer = random_below(&seed, 1000000), fraction = random_below(&seed, 100000000);
    snprintf(text, sizeof text, "%zu.%zu", integer, fraction);
    CHECK(number_parse(str_from(text)) == strtod(text, NULL));
  }
}

static bool suggests(const char *wanted, const char *first, const char *second, const char *best) {
  NearName near = near_name_start(str_from(wanted));
  near_name_consider(&near, str_from(first));
  near_name_consider(&near, str_from(second));
  return str_is(near.best, best);
}

static void test_near_names(void) {
  CHECK(suggests("weigths", "heights", "weights", "weights"));
  CHECK(suggests("layer", "Layer", "player", "Layer"));
  CHECK(suggests("row", "rowb", "rowa", "rowa"));
  CHECK(suggests("a", "b", "c", ""));
}

static void test_unicode(void) {
  Text valid = {0};
  unicode_add_valid(&valid, str_from("a\xC0\x80\xC3\xA9\xE2\x82"));
  CHECK_TEXT(text_string(&valid), "a\uFFFD\uFFFD\u00E9\uFFFD\uFFFD");
  CHECK(unicode_looks_like_utf16((Str){"d\0e\0f\0", 6}));
  CHECK(!unicode_looks_like_utf16((Str){"#\0\0\0\0\0", 6}));
  text_free(&valid);
}

int main(void) {
  test_map();
  test_line_index();
  test_positions();
  test_numbers();
  test_near_names();
  test_unicode();
  return test_status();
}
