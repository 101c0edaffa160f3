#include "ide/check_lines.h"

#include "ide/place.h"
#include "support/spelling.h"

#define SUFFIXES "-NEXT -SAME -NOT -DAG -LABEL -EMPTY"

enum { MOST_PREFIXES = 64 };

typedef struct {
  Range range;
  Str prefix; // of its directive
  bool defines;
} Variable;

typedef struct {
  Arena *arena;
  Str text;
  Diagnostics *warnings; // may be NULL
  Vec(Str) prefixes;
  Ranges directives;
  Vec(Variable) variables;
} CheckLines;

static bool is_in_directive(char c) {
  return char_is_word(c) || c == '-';
}

static size_t skip(Str text, size_t at, bool (*belongs)(char)) {
  while (belongs(str_at(text, at)))
    at++;
  return at;
}

// `--check-prefix=A`, `--check-prefixes A,B`
static void read_prefixes(CheckLines *self) {
  static const char FLAG[] = "-check-prefix";
  Str text = self->text;
  arena_push(self->arena, &self->prefixes, str_from("CHECK"));
  for (size_t at = 0; (at += str_find(str_after(text, at), FLAG)) < text.length;) {
    at = skip(text, at, is_in_directive);
    do {
      while (char_is_one_of(str_at(text, at), "=, \"'"))
        at++;
      Str prefix = str_slice(text, at, skip(text, at, is_in_directive));
      at += prefix.length;
      if (prefix.length && self->prefixes.count < MOST_PREFIXES)
        arena_push(self->arena, &self->prefixes, prefix);
    } while (str_at(text, at) == ',');
  }
}

// Empty if the word is no directive.
static Str prefix_of(const CheckLines *self, Str word) {
  VEC_EACH (prefix, &self->prefixes) {
    if (!str_equal(str_slice(word, 0, MIN(word.length, prefix->length)), *prefix))
      continue;
    Str suffix = str_after(word, prefix->length);
    if (!suffix.length || str_is_one_of(suffix, SUFFIXES) ||
        (str_starts_with(suffix, "-COUNT-") && char_is_digit(str_at(suffix, strlen("-COUNT-")))))
      return *prefix;
  }
  return (Str){0};
}

static size_t add_variable(CheckLines *self, Str line, size_t start, Str prefix) {
  size_t end = skip(line, start + (str_at(line, start) == '$'), char_is_word);
  size_t next = end;
  while (str_at(line, next) == ' ')
    next++;
  if (end > start && !char_is_digit(line.data[start]) && str_at(line, next) != '(')
    arena_push(self->arena, &self->variables,
               (Variable){range_new(start, end), prefix, str_at(line, next) == ':'});
  return end;
}

// '[[#' (format ',')? (name ':')? expression ']]'
static void read_numeric(CheckLines *self, Str line, size_t at, size_t end, Str prefix) {
  if (str_at(str_trim(str_slice(line, at, end)), 0) == '%')
    at += str_find(str_slice(line, at, end), ",");
  for (; at < end; at++)
    if (line.data[at] == '@')
      at = skip(line, at + 1, char_is_word);
    else if (char_is_word(line.data[at]) || line.data[at] == '$')
      at = add_variable(self, line, at, prefix);
}

// Where the `]]` stands that is not part of a regular expression.
static size_t closing_brackets(Str line, size_t at) {
  for (size_t depth = 0; at < line.length; at++) {
    char c = line.data[at];
    if (!depth && str_starts_with(str_after(line, at), "]]"))
      return at;
    depth += c == '[';
    depth -= depth && c == ']';
    at += c == '\\';
  }
  return line.length;
}

// `line` is the text up to the end of this one.
static void read_pattern(CheckLines *self, Str line, size_t at, Str prefix) {
  while (at < line.length) {
    Str rest = str_after(line, at);
    if (str_starts_with(rest, "{{")) {
      at += str_find(rest, "}}");
    } else if (str_starts_with(rest, "[[") && str_at(rest, 2) != '[') {
      size_t start = at + 2;
      at = closing_brackets(line, start);
      size_t after_name = skip(line, start + (str_at(line, start) == '$'), char_is_word);
      if (at < line.length && line.data[start] == '#')
        read_numeric(self, line, start + 1, at, prefix);
      else if (at < line.length && (after_name == at || line.data[after_name] == ':'))
        add_variable(self, line, start, prefix);
    } else {
      at++;
    }
  }
}

// The directive that a comment's first word was meant to be; empty if it is just a word.
static Str meant_directive(CheckLines *self, Str word) {
  size_t capitals = 0;
  for (size_t i = 0; i < word.length; i++)
    capitals += word.data[i] >= 'A' && word.data[i] <= 'Z';
  NearName near = near_name_start(word);
  near.distance = MIN(near.distance, word.length > strlen("CHECK-") ? 2 : 1);
  for (size_t i = 0; capitals > 2 && i < self->prefixes.count; i++) {
    Str prefix = self->prefixes.items[i];
    near_name_consider(&near, prefix);
    const char *suffixes = SUFFIXES;
    for (Str suffix; (suffix = str_next_word(&suffixes)).length;)
      near_name_consider(
          &near, str_from(arena_printf(self->arena, "%.*s%.*s", STR_ARG(prefix), STR_ARG(suffix))));
  }
  return near.best;
}

// Says whether the word, which starts its comment and is no directive as it stands, was meant as
// one.
static bool warn_of_directive(CheckLines *self, Str line, Range range) {
  Str word = str_range(line, range), rest = str_trim(str_after(line, range.end));
  bool has_colon = str_at(rest, 0) == ':';
  Str prefix = prefix_of(self, word);
  if (prefix.length && (has_colon || (word.length > prefix.length && rest.length))) {
    if (!self->warnings)
      return true;
    Diagnostic *warning = diagnostics_add(
        self->warnings, CODE_CHECK_LINE, range,
        "FileCheck passes over this line: '%.*s' needs a ':' directly after it", STR_ARG(word));
    size_t end = has_colon ? (size_t)(rest.data - line.data) + 1 : range.end;
    diagnostics_fix(self->warnings, warning, range_new(range.end, end), str_from(":"),
                    "Put ':' after it");
    return true;
  }
  Str meant = has_colon ? meant_directive(self, word) : (Str){0};
  if (meant.length && self->warnings)
    diagnostics_suggest(self->warnings,
                        diagnostics_add(self->warnings, CODE_CHECK_LINE, range,
                                        "FileCheck passes over this line: '%.*s' is no directive "
                                        "of this test",
                                        STR_ARG(word)),
                        range, meant);
  return meant.length;
}

// FileCheck takes the first directive of a line, wherever it stands.
static void read_comment(CheckLines *self, Str line, size_t at) {
  for (bool is_first = true; at < line.length; is_first = false) {
    while (at < line.length && !is_in_directive(line.data[at]))
      at++;
    Range range = range_new(at, skip(line, at, is_in_directive));
    Str word = str_range(line, range), rest = str_after(line, range.end);
    bool is_literal = str_starts_with(rest, "{LITERAL}:"), has_colon = str_at(rest, 0) == ':';
    at = range.end;
    if (has_colon && str_is_one_of(word, "RUN COM"))
      return;
    Str prefix = has_colon || is_literal ? prefix_of(self, word) : (Str){0};
    if (prefix.length)
      arena_push(self->arena, &self->directives, range);
    else if (!is_first || !word.length || !warn_of_directive(self, line, range))
      continue;
    if (!is_literal)
      read_pattern(self, line, at, prefix);
    return;
  }
}

static CheckLines read_lines(const Unit *unit, Arena *arena, Diagnostics *warnings) {
  CheckLines self = {arena, source_str(unit_source(unit)), .warnings = warnings};
  Str text = self.text;
  if (text.length > LIMIT_SOURCE_BYTES ||
      (!str_has_rare(text, "CHECK") && !str_has_rare(text, "RUN:")))
    return self;
  read_prefixes(&self);
  const char *mark = unit_comment_mark(unit);
  for (size_t at = 0, end; (at += str_find(str_after(text, at), mark)) < text.length; at = end) {
    end = line_end_after(text, at);
    read_comment(&self, str_slice(text, 0, end), at);
  }
  return self;
}

static Str name_of(const CheckLines *self, const Variable *variable) {
  return str_range(self->text, variable->range);
}

// `FileCheck -DNAME=value`
static bool is_given_by_flag(const CheckLines *self, Str name) {
  for (int is_numeric = 0; is_numeric < 2; is_numeric++)
    if (str_find(self->text, arena_printf(self->arena, "%s%.*s=", is_numeric ? "#" : "-D",
                                          STR_ARG(name))) < self->text.length)
      return true;
  return false;
}

void check_lines_warn(const Unit *unit, Diagnostics *out) {
  Arena arena = {0};
  CheckLines self = read_lines(unit, &arena, out);
  Map defined = {0};
  for (size_t i = 0; i < self.variables.count && out->list.count < LIMIT_DIAGNOSTICS; i++) {
    const Variable *variable = &self.variables.items[i];
    Str name = name_of(&self, variable);
    if (map_get(&defined, name))
      continue;
    if (variable->defines || is_given_by_flag(&self, name)) {
      map_put(&defined, name, variable);
      continue;
    }
    NearName near = near_name_start(name);
    for (size_t j = 0; j < i; j++)
      if (self.variables.items[j].defines)
        near_name_consider(&near, name_of(&self, &self.variables.items[j]));
    diagnostics_suggest(out,
                        diagnostics_add(out, CODE_CHECK_LINE, variable->range,
                                        "no line above defines the variable '%.*s'", STR_ARG(name)),
                        variable->range, near.best);
  }
  map_free(&defined);
  arena_free(&arena);
}

Highlights check_lines_highlights(const Unit *unit, Arena *arena) {
  CheckLines self = read_lines(unit, arena, NULL);
  Highlights found = {0};
  VEC_EACH (range, &self.directives)
    arena_push(arena, &found, (Highlight){HIGHLIGHT_OPERATION, .range = *range});
  VEC_EACH (variable, &self.variables)
    arena_push(arena, &found,
               (Highlight){HIGHLIGHT_VARIABLE, variable->range, .defines = variable->defines});
  return found;
}

static const Variable *variable_at(const CheckLines *self, size_t offset) {
  VEC_EACH (variable, &self->variables)
    if (range_touches(variable->range, offset))
      return variable;
  return NULL;
}

// A name is defined again and again. A use reaches back to the last definition under its own
// prefix, or to all if there is none; going backwards, a definition that no use reaches past ends
// one variable.
static References mentions_of(const CheckLines *self, const Variable *wanted) {
  References found = {0};
  Map waiting = {0}; // the prefixes of uses whose definition is still to come
  size_t open = 0;
  for (size_t i = self->variables.count; i--;) {
    const Variable *each = &self->variables.items[i];
    if (!str_equal(name_of(self, each), name_of(self, wanted)))
      continue;
    arena_push(self->arena, &found, (Reference){each->range, each->defines});
    bool was_waiting = map_get(&waiting, each->prefix);
    map_put(&waiting, each->prefix, each->defines ? NULL : each);
    open = open - was_waiting + !each->defines;
    if (!open && each <= wanted)
      break;
    found.count = open ? found.count : 0;
  }
  map_free(&waiting);
  References in_order = {0};
  while (found.count)
    arena_push(self->arena, &in_order, vec_pop(&found));
  return in_order;
}

References check_lines_references(const Unit *unit, Arena *arena, size_t offset) {
  CheckLines self = read_lines(unit, arena, NULL);
  const Variable *variable = variable_at(&self, offset);
  return variable ? mentions_of(&self, variable) : (References){0};
}

Rename check_lines_rename(const Unit *unit, Arena *arena, size_t offset, const char *name) {
  CheckLines self = read_lines(unit, arena, NULL);
  const Variable *variable = variable_at(&self, offset);
  Rename rename = {.range = variable ? variable->range : (Range){0}};
  if (!variable || !name || str_is(name_of(&self, variable), name))
    return rename;
  References mentions = mentions_of(&self, variable);
  Str bare = str_from(name + (name[0] == '$'));
  if (!char_is_letter(str_at(bare, 0)) || skip(bare, 0, char_is_word) < bare.length)
    rename.error = arena_printf(arena, "'%s' is not a valid name", name);
  else if (!mentions.items[0].defines)
    rename.error = "this variable has no definition";
  // Another of that name must not be in use from the first mention on, before it is defined anew.
  VEC_EACH (other, &self.variables) {
    if (rename.error || other->range.start < mentions.items[0].range.start ||
        !str_is(name_of(&self, other), name))
      continue;
    if (!other->defines || other->range.start < vec_last(&mentions)->range.start)
      rename.error = arena_printf(arena, "'%s' is already in use, on line %zu", name,
                                  source_line_of(unit_source(unit), other->range.start) + 1);
    break;
  }
  for (size_t i = 0; !rename.error && i < mentions.count; i++)
    arena_push(arena, &rename.edits, (Edit){mentions.items[i].range, name});
  return rename;
}
