#include "driver/located_text.h"

#include "ir/text/lexer.h"
#include "support/number.h"

typedef struct {
  const Source *source;
  LocatedText result;
  Arena arena;
  Map places; // from an alias of a location to its Range in the source
  Map kept;   // the aliases that attributes use
  size_t lines;
} Stripper;

static bool opens_location(Str text, Token token) {
  return token.kind == TOKEN_WORD && str_is(str_range(text, token.range), "loc") &&
         str_at(text, token.range.end) == '(';
}

// A location has no end, so the range is all the code of its line.
static Range code_of_line(const Source *source, uint64_t number) {
  if (!number || number > source->line_starts.count)
    return (Range){0};
  Range line = source_line(source, (size_t)number - 1);
  Str text = str_slice(source_str(source), 0, line.end);
  Range code = lex_mlir_token(text, line.start).range;
  for (Token token; (token = lex_mlir_token(text, code.end)).kind;)
    code.end = token.range.end;
  return code;
}

// Moves `at` from a `loc` to past its `)`. Of several places, as after inlining, the first is the
// op's own.
static Range read_location(const Stripper *self, Str text, size_t *at) {
  Range place = {0};
  size_t depth = 0;
  for (Token token; (token = lex_mlir_token(text, *at)).kind;) {
    Str word = str_range(text, token.range);
    *at = token.range.end;
    depth += token.kind == '(';
    if (token.kind == ')' && !--depth)
      break;
    if (range_length(place))
      continue;
    const Range *known = token.kind == TOKEN_ATTRIBUTE_NAME ? map_get(&self->places, word) : NULL;
    uint64_t line;
    if (known)
      place = *known;
    else if (str_is(word, "\"<stdin>\"") && str_at(text, *at) == ':' &&
             number_parse_unsigned(str_range(text, lex_mlir_token(text, *at + 1).range), &line))
      place = code_of_line(self->source, line);
  }
  return place;
}

// The name in a line `#name = loc(...)`; empty for any other line.
static Str alias_of_location(Str line) {
  size_t end = str_at(line, 0) == '#' ? str_find(line, " = ") : line.length;
  return str_starts_with(str_after(line, end), " = loc(") ? str_slice(line, 0, end) : (Str){0};
}

static void learn_aliases(Stripper *self, Str part) {
  for (size_t at = 0, end; at < part.length; at = end + 1) {
    end = line_end_after(part, at);
    Str line = str_slice(part, at, end), name = alias_of_location(line);
    size_t start = name.length;
    if (name.length) {
      Range place = read_location(self, line, &start);
      map_put(&self->places, name, ARENA_COPY(&self->arena, &place, 1));
    }
    // An attribute's value, unlike an op's location, has no `loc(` before it.
    for (size_t i = 0; !name.length && (i += str_find(str_after(line, i), "#loc")) < line.length;
         i++)
      if (!str_ends_with(str_slice(line, 0, i), "loc("))
        map_put(&self->kept, str_range(line, lex_mlir_token(line, i).range), self);
  }
}

typedef Vec(size_t) LineNumbers;

// An op with regions has its location after the last of them, so `open` holds the first lines of
// the ops whose braces are open.
static void strip_line(Stripper *self, Str line, LineNumbers *open) {
  size_t first_line = self->lines, copied = 0, at = 0;
  int previous = TOKEN_END;
  for (Token token; (token = lex_mlir_token(line, at)).kind; previous = token.kind) {
    at = token.range.end;
    if (token.kind == '{') {
      vec_push(open, first_line);
    } else if (token.kind == '}' && open->count) {
      first_line = vec_pop(open);
    } else if (opens_location(line, token) && token.range.start &&
               !(previous < TOKEN_VALUE && char_is_one_of((char)previous, "=,[(<")) &&
               str_at(line, at + 1) != '[') {
      Range place = read_location(self, line, &at);
      text_add_str(&self->result.text, str_slice(line, copied, token.range.start - 1));
      copied = at;
      // Not that of an argument, nor of the outermost module, which is not indented.
      bool is_of_op = !lex_mlir_token(line, at).kind && char_is_space(line.data[0]);
      self->result.operations += is_of_op;
      if (is_of_op && range_length(place))
        vec_push(&self->result.origins, (Origin){first_line, place});
    }
  }
  text_add_str(&self->result.text, str_after(line, copied));
  text_add_char(&self->result.text, '\n');
  self->lines++;
}

static void strip_part(Stripper *self, Str part) {
  LineNumbers open = {0};
  learn_aliases(self, part);
  for (size_t at = 0, end; at < part.length; at = end + 1) {
    end = line_end_after(part, at);
    Str line = str_slice(part, at, end), alias = alias_of_location(line);
    if (!alias.length || map_get(&self->kept, alias))
      strip_line(self, line, &open);
  }
  vec_free(&open);
  map_clear(&self->places);
  map_clear(&self->kept);
}

static int compare_origins(const void *a, const void *b) {
  return COMPARE(((const Origin *)a)->line, ((const Origin *)b)->line);
}

LocatedText located_text_new(Str printed, const Source *source) {
  Stripper self = {.source = source};
  while (printed.length) { // each part of a split file has aliases of its own
    size_t end = MIN(str_find(printed, "\n// -----\n") + 1, printed.length);
    strip_part(&self, str_slice(printed, 0, end));
    printed = str_after(printed, end);
  }
  vec_sort(&self.result.origins, compare_origins);
  map_free(&self.places);
  map_free(&self.kept);
  arena_free(&self.arena);
  return self.result;
}

void located_text_free(LocatedText *self) {
  text_free(&self->text);
  vec_free(&self->origins);
}
