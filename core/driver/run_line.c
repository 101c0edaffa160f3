#include "driver/run_line.h"

#include "support/path.h"
#include "support/source.h"

// Definitions may use each other, and could double a line again and again.
enum { MOST_ROUNDS = 32, MOST_BYTES = 1 << 20 };

typedef struct {
  Str name, value; // the name has its `%{` and `}`
} Definition;

typedef struct {
  Arena *arena;
  RunPaths paths;
  Vec(Definition) definitions;
  RunLine line;
  RunCommand command;
  Text word;
  bool has_word; // which may be empty, as `''` is
} LineReader;

// The keyword of a comment such as `// RUN: ...`, and in `rest` what follows it.
static Str keyword_of(Str line, Str *rest) {
  size_t colon = str_find(line, ":"), start = colon;
  while (start && char_is_letter(line.data[start - 1]))
    start--;
  Str before = str_trim(str_slice(line, 0, start));
  if (colon == line.length || !(str_starts_with(before, "//") || str_is(before, "#")) ||
      before.length > strlen("///"))
    return (Str){0};
  *rest = str_trim(str_after(line, colon + 1));
  return str_slice(line, start, colon);
}

// A later one of the same name is found first.
static void define(LineReader *self, Str text) {
  size_t equals = str_find(text, "=");
  if (equals < text.length && str_starts_with(text, "%{"))
    arena_push(
        self->arena, &self->definitions,
        (Definition){str_trim(str_slice(text, 0, equals)), str_trim(str_after(text, equals + 1))});
}

static const Definition *definition_at(const LineReader *self, Str text) {
  for (size_t i = self->definitions.count; i--;) {
    const Definition *each = &self->definitions.items[i];
    if (str_equal(str_slice(text, 0, MIN(text.length, each->name.length)), each->name))
      return each;
  }
  return NULL;
}

static Str expand_definitions(LineReader *self, Str text) {
  for (int round = 0; round < MOST_ROUNDS; round++) {
    Text expanded = {0};
    bool has_changed = false;
    for (size_t at = 0; at < text.length && expanded.count <= MOST_BYTES;) {
      const Definition *found =
          text.data[at] == '%' ? definition_at(self, str_after(text, at)) : NULL;
      text_add_str(&expanded, found ? found->value : str_slice(text, at, at + 1));
      at += found ? found->name.length : 1;
      has_changed |= found != NULL;
    }
    text = str_from(text_finish(&expanded, self->arena));
    if (text.length > MOST_BYTES)
      break;
    if (!has_changed)
      return text;
  }
  self->line.refusal = "its definitions do not come to an end";
  return (Str){0};
}

static void refuse(LineReader *self, Str what) {
  if (!self->line.refusal)
    self->line.refusal =
        arena_printf(self->arena, "it has '%.*s', which needs a shell", STR_ARG(what));
}

static void end_word(LineReader *self) {
  const char *word = text_finish(&self->word, self->arena);
  bool is_negation = !self->command.words.count && str_is_one_of(str_from(word), "not --crash");
  self->command.is_negated |= is_negation;
  self->command.expects_crash |= is_negation && word[0] == '-';
  if (!self->command.words.count && word[0] != '-' &&
      strchr(word, '/')) // a test runs in its own folder
    word = path_beside(self->arena, self->paths.file, word);
  if (self->has_word && !is_negation)
    arena_push(self->arena, &self->command.words, word);
  self->has_word = false;
}

static void end_command(LineReader *self) {
  end_word(self);
  if (!self->command.words.count && !self->line.refusal)
    self->line.refusal = "a command is missing from it";
  arena_push(self->arena, &self->line.commands, self->command);
  self->command = (RunCommand){0};
}

// Paths go into a word after it has been cut out, so their spaces and quotes mean nothing. Returns
// how much of the text it stood for.
static size_t substitute(LineReader *self, Str text) {
  const RunPaths *paths = &self->paths;
  size_t length = 1;
  while (char_is_word(str_at(text, length)))
    length++;
  if (str_at(text, 1) == '{')
    length = MIN(str_find(text, "}") + 1, text.length);
  Str name = str_slice(text, 0, str_at(text, 1) == '%' ? 2 : length);
  if (str_is(name, "%s"))
    text_add(&self->word, paths->copy ? paths->copy : paths->file);
  else if (str_is(name, "%S") || str_is(name, "%p"))
    text_add_str(&self->word, path_folder(paths->file));
  else if (str_is(name, "%t") && paths->temporary)
    text_add(&self->word, paths->temporary);
  else if (str_is(name, "%t"))
    text_printf(&self->word, "%s.tmp", paths->file);
  else
    text_add_str(&self->word, str_is(name, "%%") ? str_from("%") : name);
  if (!str_is_one_of(name, "%s %S %p %t %% %") && !self->command.unknown_substitution.length)
    self->command.unknown_substitution = name;
  return name.length;
}

// What stands between words. Returns how much of the text that is; 0 if a word goes on here.
static size_t read_separator(LineReader *self, Str text) {
  static const char *const HARMLESS[] = {"2>&1", "< %s", "<%s"};
  for (size_t i = 0; !self->has_word && i < COUNT_OF(HARMLESS); i++) {
    size_t length = strlen(HARMLESS[i]);
    if (str_starts_with(text, HARMLESS[i]) &&
        (text.length == length || char_is_one_of(text.data[length], " \t|"))) {
      self->command.joins_errors |= text.data[0] == '2';
      self->command.reads_file |= text.data[0] == '<';
      return length;
    }
  }
  if (char_is_space(text.data[0]))
    end_word(self);
  else if (text.data[0] == '|' && str_at(text, 1) != '|')
    end_command(self);
  else if (char_is_one_of(text.data[0], "|&;<>`$"))
    refuse(self, str_slice(text, 0, char_is_one_of(str_at(text, 1), "|&>(") ? 2 : 1));
  else
    return 0;
  return 1;
}

static void split(LineReader *self, Str text) {
  char quote = 0;
  for (size_t at = 0, length; at < text.length && !self->line.refusal; at += length) {
    char c = text.data[at], next = str_at(text, at + 1);
    length = quote ? 0 : read_separator(self, str_after(text, at));
    if (length)
      continue;
    self->has_word = true;
    length = 1;
    if (c == '%') {
      length = substitute(self, str_after(text, at));
    } else if (quote ? c == quote : c == '"' || c == '\'') {
      quote = quote ? (char)0 : c;
    } else if (c == '\\' && next && (!quote || (quote == '"' && char_is_one_of(next, "\"\\$`")))) {
      text_add_char(&self->word, next);
      length = 2;
    } else if (quote == '"' && (c == '`' || (c == '$' && next != '"'))) {
      refuse(self, str_slice(text, at, at + 1));
    } else {
      text_add_char(&self->word, c);
    }
  }
  if (quote && !self->line.refusal)
    self->line.refusal = "a quote in it is not closed";
  end_command(self);
}

RunLine run_line_of_text(Arena *arena, Str text, RunPaths paths) {
  LineReader self = {.arena = arena, .paths = paths};
  split(&self, text);
  return self.line;
}

RunLines run_lines_read(Arena *arena, Str text, RunPaths paths, size_t most) {
  LineReader self = {.arena = arena, .paths = paths};
  RunLines lines = {0};
  if (!str_has_rare(text, "RUN:"))
    return lines;
  Text joined = {0};
  for (size_t at = 0, end; at < text.length && lines.count < most; at = end + 1) {
    end = line_end_after(text, at);
    Str rest, keyword = keyword_of(str_slice(text, at, end), &rest);
    if (!str_is_one_of(keyword, "RUN DEFINE REDEFINE"))
      continue;
    if (!joined.count)
      self.line = (RunLine){.range = range_new(at, end)};
    self.line.extent = range_new(self.line.range.start, end);
    bool continues = str_ends_with(rest, "\\");
    text_printf(&joined, "%.*s ", (int)(rest.length - continues), rest.data);
    if (continues)
      continue;
    Str whole = str_from(text_finish(&joined, arena));
    if (str_is(keyword, "RUN")) {
      split(&self, expand_definitions(&self, whole));
      arena_push(arena, &lines, self.line);
    } else {
      define(&self, whole);
    }
  }
  self.line.refusal = "the last one ends in '\\', and does not go on";
  if (joined.count)
    arena_push(arena, &lines, self.line);
  text_free(&joined);
  return lines;
}

RunLine run_line_find(Arena *arena, Str text, RunPaths paths, size_t number) {
  RunLines lines = run_lines_read(arena, text, paths, number);
  if (lines.count == number)
    return *vec_last(&lines);
  return (RunLine){.refusal = arena_printf(arena, "the file has %zu RUN line%s", lines.count,
                                           plural(lines.count))};
}

const char *run_command_refusal(Arena *arena, const RunCommand *command) {
  return arena_printf(arena, "it has '%.*s', which only its lit configuration knows",
                      STR_ARG(command->unknown_substitution));
}

// Any other program than a compiler's, such as a shell, could be made to do anything by its
// arguments.
RunTool run_line_tool(Arena *arena, const RunLine *line) {
  RunTool self = {.refusal = line->refusal};
  if (self.refusal)
    return self;
  self.program = line->commands.items[0].words.items[0];
  const char *base = path_base_name(self.program);
  self.is_toyc = strcmp(base, "toyc") == 0;
  if (!self.is_toyc && !strstr(base, "opt"))
    self.refusal =
        arena_printf(arena, "it starts with '%s', which is not named like an mlir-opt", base);
  VEC_EACH (command, &line->commands) {
    if (self.refusal || strcmp(command->words.items[0], self.program) != 0)
      break;
    if (command->unknown_substitution.length)
      self.refusal = run_command_refusal(arena, command);
    Words arguments = {0};
    for (size_t i = 1; i < command->words.count; i++)
      arena_push(arena, &arguments, command->words.items[i]);
    arena_push(arena, &self.commands, arguments);
  }
  return self;
}
