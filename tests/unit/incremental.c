// incremental ROUNDS FILE...: after any series of edits, a unit equals a fresh one of its text.
#include "snapshot.h"

enum { EDITS_PER_ROUND = 12 };

static const char *const FRAGMENTS[] = {"{",
                                        "}",
                                        "(",
                                        ")",
                                        "[",
                                        "]",
                                        "<",
                                        ">",
                                        ";",
                                        ",",
                                        "\"",
                                        "=",
                                        "1",
                                        "x",
                                        " ",
                                        "\n",
                                        "\r",
                                        "\r\n",
                                        "#",
                                        "//",
                                        "\n}\n",
                                        "def ",
                                        "\ndef main() {",
                                        "struct ",
                                        "var ",
                                        "return ",
                                        "matmul",
                                        "\ndef matmul(a, b) { return a; }\n",
                                        "module {\n",
                                        "\n// -----\n",
                                        "func.func @f() {",
                                        "\n#map = 1\n",
                                        "!t = f32\n",
                                        "%x = ",
                                        "^bb1:",
                                        " loc(unknown)",
                                        "{-#",
                                        "#-}",
                                        "\xEF\xBB\xBF",
                                        "\xFF\xFE",
                                        "\xEF\xBC\x8C"};

typedef struct {
  Range range;
  Str text;
} Change;

static Range random_range(uint64_t *seed, Str text, size_t longest) {
  size_t start = random_below(seed, text.length + 1), length = random_below(seed, longest + 1);
  return range_new(start, MIN(start + length, text.length));
}

static Range random_line(uint64_t *seed, Str text) {
  size_t at = random_below(seed, text.length + 1);
  return range_new(line_start_before(text, at), MIN(line_end_after(text, at) + 1, text.length));
}

// The next word from anywhere on that starts with one of these characters.
static Range random_word(uint64_t *seed, Str text, const char *starts) {
  size_t start = random_below(seed, text.length + 1);
  while (start < text.length && !char_is_one_of(text.data[start], starts))
    start++;
  size_t end = MIN(start + 1, text.length);
  while (char_is_word(str_at(text, end)))
    end++;
  return range_new(start, end);
}

static Change random_change(uint64_t *seed, Str text, Str original) {
  Range range = random_range(seed, text, 1);
  switch (random_below(seed, 9)) {
  case 7:
  case 8: // another value or block is meant
    range = random_word(seed, text, "%^");
    return (Change){range, str_range(original, random_word(seed, original, "%^"))};
  case 0:
    return (Change){random_range(seed, text, 3), str_from("")};
  case 1:
    return (Change){random_line(seed, text), str_from("")};
  case 2:
    range = range_at(random_line(seed, text).start);
    return (Change){range, str_range(original, random_line(seed, original))};
  case 3:
    range = random_range(seed, text, 200);
    return (Change){range, str_range(original, random_range(seed, original, 200))};
  case 4: // the text stays correct, and a shape may change
    while (range.start < text.length && !char_is_digit(text.data[range.start]))
      range.start++;
    range.end = (uint32_t)MIN(range.start + 1, text.length);
    return (Change){range, (Str){&"1234"[random_below(seed, 4)], 1}};
  default:
    range.start = random_below(seed, 2) ? range.start : random_line(seed, text).start;
    return (Change){range_at(range.start),
                    str_from(FRAGMENTS[random_below(seed, COUNT_OF(FRAGMENTS))])};
  }
}

// Half of the edits are undone at once, so that the text is often correct, or nearly so.
static bool edit_once(Unit *unit, uint64_t *seed, Str original) {
  Change change = random_change(seed, source_str(unit_source(unit)), original);
  Text removed = {0};
  text_add_str(&removed, str_range(source_str(unit_source(unit)), change.range));
  unit_edit(unit, change.range, change.text);
  bool equal = true;
  if (random_below(seed, 4)) {
    unit_update(unit);
    equal = equals_fresh_open(unit);
  }
  if (equal && random_below(seed, 2))
    unit_edit(unit, range_new(change.range.start, change.range.start + change.text.length),
              text_str(&removed));
  text_free(&removed);
  return equal;
}

static void edit_sample(const char *path, size_t rounds) {
  Text sample = read_sample(path);
  Unit *unit = unit_open(language_of_path(str_from(path)), text_str(&sample));
  bool equal = true;
  for (size_t round = 0; equal && round < rounds; round++) {
    uint64_t seed = hash_combine(str_hash(text_str(&sample)), round);
    for (size_t i = 0; equal && i < EDITS_PER_ROUND; i++)
      equal = edit_once(unit, &seed, text_str(&sample));
    if (!equal)
      fprintf(stderr, "in round %zu of %s, with this text:\n%s\n", round, path,
              text_string(&unit_source(unit)->text));
    unit_edit(unit, range_new(0, unit_source(unit)->text.count), text_str(&sample));
  }
  unit_delete(unit);
  text_free(&sample);
}

// A syntax error excuses the unknown names after it, however far away they are.
static void mend_an_error_far_from_an_unknown_name(void) {
  Text text = {0};
  text_add(&text, "func.func @f() {\n  %first = arith.constant 0 : i32\n");
  Range name = range_new(strlen("func.func @f() {\n  "), strlen("func.func @f() {\n  %first"));
  for (int i = 0; i < 100; i++)
    text_printf(&text, "  %%c%d = arith.constant 0 : i32\n%s", i,
                i == 50 ? "  my.use %nowhere\n" : "");
  text_add(&text, "  return\n}\n");
  Unit *unit = unit_open(LANGUAGE_MLIR, text_str(&text));
  unit_edit(unit, name, str_from(""));
  unit_update(unit);
  unit_edit(unit, range_at(name.start), str_range(text_str(&text), name));
  unit_update(unit);
  CHECK(unit->diagnostics.list.count == 1);
  equals_fresh_open(unit);
  unit_delete(unit);
  text_free(&text);
}

int main(int count, char **arguments) {
  CHECK(count > 2);
  mend_an_error_far_from_an_unknown_name();
  for (int i = 2; i < count; i++)
    edit_sample(arguments[i], strtoul(arguments[1], NULL, 10));
  return test_status();
}
