#include "driver/catalog.h"

#include "passes/pass.h"
#include "support/source.h"

enum { PASS_INDENT = 6, OPTION_INDENT = 8 };

Catalog catalog_of_own_passes(Arena *arena) {
  Catalog self = {0};
  for (const Pass *const *pass = ALL_PASSES; *pass; pass++) {
    CatalogEntry entry = {(*pass)->name, (*pass)->summary, .aliases = (*pass)->aliases};
    VEC_EACH (option, &(*pass)->options)
      arena_push(arena, &entry.options, (CatalogEntry){option->name, .summary = option->summary});
    arena_push(arena, &self, entry);
  }
  return self;
}

// `--name=<type>   - summary`, without its indentation.
static CatalogEntry read_entry(Arena *arena, Str line) {
  Str name = str_after(line, line.data[0] == '=' ? 1 : 2);
  name.length = MIN(str_find(name, " "), str_find(name, "="));
  Str summary = str_after(line, MIN(str_find(line, " - ") + strlen(" - "), line.length));
  return (CatalogEntry){arena_string(arena, name),
                        .summary = arena_string(arena, str_trim(summary))};
}

Catalog catalog_of_help(Arena *arena, Str help) {
  Catalog self = {0};
  CatalogEntry *option = NULL; // whose values may follow
  for (size_t at = 0, end; at < help.length; at = end + 1) {
    end = line_end_after(help, at);
    Str line = str_trim(str_slice(help, at, end));
    size_t indent = (size_t)(line.data - help.data) - at;
    if (option && str_starts_with(line, "=")) {
      CatalogEntry value = read_entry(arena, line);
      option->summary =
          arena_printf(arena, "%s\n%s: %s", option->summary, value.name, value.summary);
      continue;
    }
    option = NULL;
    if (indent == PASS_INDENT && str_starts_with(line, "--")) {
      arena_push(arena, &self, read_entry(arena, line));
    } else if (indent == OPTION_INDENT && str_starts_with(line, "--") && self.count) {
      arena_push(arena, &vec_last(&self)->options, read_entry(arena, line));
      option = vec_last(&vec_last(&self)->options);
    }
  }
  return self;
}

const CatalogEntry *catalog_find(Catalog self, Str name) {
  VEC_EACH (entry, &self)
    if (str_is(name, entry->name) || str_is_one_of(name, entry->aliases))
      return entry;
  return NULL;
}
