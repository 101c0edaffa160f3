// Passes and their options, where a comment names them: `// RUN: my-opt --inline`.
#include "driver/run_line.h"
#include "ide/brackets.h"
#include "support/path.h"

enum { MOST_RUN_LINES = 256 };

static bool is_in_name(char c) {
  return char_is_word(c) || c == '-';
}

static Range name_around(Str text, size_t offset) {
  size_t start = offset, end = offset;
  while (start && is_in_name(text.data[start - 1]))
    start--;
  while (is_in_name(str_at(text, end)))
    end++;
  while (start < end && text.data[start] == '-')
    start++;
  return range_new(start, end);
}

// The pass whose options the offset stands among: `pass{a=1 b`, `--pass="a=1 b`, `--pass=a`.
static Str owner_of(Str text, size_t line_start, size_t offset) {
  size_t open = 0, quote = 0;
  for (size_t at = line_start; at < offset; at++) {
    char c = text.data[at];
    if (c == '{' || c == '}')
      open = c == '{' ? at : 0;
    else if (c == '"' || c == '\'')
      quote = quote ? 0 : at;
  }
  size_t equals = quote ? quote - 1 : offset - 1;
  size_t end = open ? open : text.data[equals] == '=' ? equals : 0;
  Str owner = end ? str_range(text, name_around(text, end)) : (Str){0};
  return str_is_one_of(owner, "p pass-pipeline") ? (Str){0} : owner;
}

static const char *program_of(const RunCommand *command) {
  if (!command->words.count)
    return "";
  if (strcmp(path_base_name(command->words.items[0]), "toyc") != 0)
    return command->words.items[0];
  VEC_EACH (word, &command->words)
    if (str_starts_with(str_from(*word), "--tool="))
      return *word + strlen("--tool=");
  return NULL;
}

PassName ide_pass_name(const Unit *unit, Arena *arena, const char *path, size_t offset) {
  Str text = source_str(unit_source(unit));
  if (!marks_hide(unit, offset))
    return (PassName){0};
  PassName self = {.range = name_around(text, offset)};
  size_t start = self.range.start;
  RunLines lines = run_lines_read(arena, text, (RunPaths){.file = path}, MOST_RUN_LINES);
  VEC_EACH (line, &lines) {
    if (!range_touches(line->extent, offset) || !line->commands.count)
      continue;
    size_t command = 0;
    for (size_t at = line->extent.start; at < start; at++)
      command += text.data[at] == '|';
    self.is_in_run_line = true;
    self.tool = program_of(&line->commands.items[MIN(command, line->commands.count - 1)]);
    self.owner = owner_of(text, line_start_before(text, start), start);
  }
  // A bare word such as "inline" is taken for English.
  self.is_name = self.owner.length || char_is_one_of(text.data[start - 1], "-=,(\"'") ||
                 memchr(text.data + start, '-', range_length(self.range)) ||
                 (self.is_in_run_line && str_ends_with(str_trim(str_slice(text, 0, start)), ","));
  return self;
}

static Catalog entries_for(PassName name, Catalog passes) {
  const CatalogEntry *owner = catalog_find(passes, name.owner);
  return !name.owner.length ? passes : owner ? owner->options : (Catalog){0};
}

Hover ide_hover_pass(const Unit *unit, Arena *arena, PassName name, Catalog passes) {
  const CatalogEntry *entry =
      catalog_find(entries_for(name, passes), str_range(source_str(unit_source(unit)), name.range));
  if (!entry)
    return (Hover){0};
  Text about = {0};
  text_printf(&about, "%s%s", entry->summary, entry->options.count ? "\n\nOptions:" : "");
  VEC_EACH (option, &entry->options)
    text_printf(&about, "\n%s: %.*s", option->name, (int)strcspn(option->summary, "\n"),
                option->summary);
  return (Hover){.range = name.range,
                 .code = arena_printf(arena, "%s%s", name.owner.length ? "" : "--", entry->name),
                 .documentation = text_finish(&about, arena)};
}

Completions ide_complete_pass(Arena *arena, PassName name, Catalog passes, size_t offset) {
  Completions result = {.range = range_new(MIN(name.range.start, offset), offset)};
  Catalog entries = entries_for(name, passes);
  VEC_EACH (entry, &entries)
    arena_push(arena, &result.list,
               (Completion){name.owner.length ? COMPLETION_FIELD : COMPLETION_FUNCTION, entry->name,
                            .documentation = entry->summary});
  return result;
}
