// Lines of the two stages are paired, the most alike first, and paired lines pair their names.
#include "ide/align.h"

#include "support/map.h"

typedef enum { OURS, THEIRS } Side;

// One spelling in one scope. Both stages share it, though it may mean another value in each.
typedef struct Name {
  Str text;
  bool has_appeared[2];
  const struct Name *renamed; // what our value of this name is to be called
  bool is_taken;              // by one of our values
} Name;

// A function or module, whose values are numbered apart from those of others.
typedef struct {
  uint64_t id; // the same in both stages
  Map names;
} Scope;

typedef struct {
  Name *name;
  size_t offset;
  bool is_first; // of its name, and so taken to be the definition
} Occurrence;

typedef struct Line {
  Scope *scope;
  uint64_t shape;      // a hash of its scope and its text, without names and indentation
  uint64_t origin;     // 0 for none
  size_t first, count; // of its occurrences
  struct Line *partner, *next_alike;
} Line;

typedef struct {
  Vec(Line) lines;
  Vec(Occurrence) occurrences;
} Listing;

typedef struct {
  Arena arena;
  Map scope_by_id;
  Vec(Scope *) scopes;
  Listing sides[2];
} Aligner;

typedef struct {
  Scope *scope;
  size_t indent;
  bool has_values;
} OpenScope;

static Scope *find_scope(Aligner *self, uint64_t id) {
  Scope *scope = map_get_id(&self->scope_by_id, id);
  if (!scope) {
    scope = ARENA_NEW(&self->arena, Scope);
    scope->id = id;
    map_put_id(&self->scope_by_id, id, scope);
    vec_push(&self->scopes, scope);
  }
  return scope;
}

static Name *find_name(Aligner *self, Scope *scope, Str text) {
  Name *name = map_get(&scope->names, text);
  if (!name) {
    name = ARENA_NEW(&self->arena, Name);
    name->text = text;
    map_put(&scope->names, text, name);
  }
  return name;
}

// The end of the string or name that starts at an offset, or else of its one character.
static size_t token_end(Str text, size_t start) {
  size_t end = start + 1;
  if (text.data[start] == '"') {
    while (end < text.length && text.data[end] != '"')
      end += text.data[end] == '\\' ? 2 : 1;
    return MIN(end + 1, text.length);
  }
  if (char_is_one_of(text.data[start], "%@"))
    while (char_is_word(str_at(text, end)) || char_is_one_of(str_at(text, end), "$.-"))
      end++;
  return end;
}

// For a line such as `func.func @f() {` or `module {`, what tells it from its neighbours; else
// nothing.
static Str scope_title(Str code) {
  if (!str_ends_with(code, "{") || char_is_one_of(code.data[0], "%}"))
    return (Str){0};
  for (size_t at = 0; at < code.length; at = token_end(code, at))
    if (code.data[at] == '@')
      return str_slice(code, at, token_end(code, at + (str_at(code, at + 1) == '"')));
  return str_starts_with(code, "module ") ? str_from("module") : (Str){0};
}

// The parts of a split file repeat their titles, so `repeats` counts how often each was seen.
static Scope *enter_scope(Aligner *self, Map *repeats, const Scope *outer, Str title) {
  uint64_t id = hash_combine(outer->id, str_hash(title));
  size_t *count = map_get_id(repeats, id);
  if (!count) {
    count = ARENA_NEW(&self->arena, size_t);
    map_put_id(repeats, id, count);
  }
  return find_scope(self, hash_combine(id, ++*count));
}

static void read_line(Aligner *self, Side side, Scope *scope, Str code, size_t offset) {
  Listing *listing = &self->sides[side];
  Line line = {scope, .shape = scope->id, .first = listing->occurrences.count};
  size_t hashed = 0;
  for (size_t at = 0; at < code.length; at = token_end(code, at)) {
    if (code.data[at] != '%' || token_end(code, at) == at + 1)
      continue;
    line.shape = hash_combine(line.shape, str_hash(str_slice(code, hashed, at)));
    hashed = token_end(code, at);
    Name *name = find_name(self, scope, str_slice(code, at, hashed));
    vec_push(&listing->occurrences, (Occurrence){name, offset + at, !name->has_appeared[side]});
    name->has_appeared[side] = true;
    line.count++;
  }
  line.shape = hash_combine(line.shape, str_hash(str_after(code, hashed)));
  vec_push(&listing->lines, line);
}

static void read_listing(Aligner *self, Side side, StageText stage) {
  Listing *listing = &self->sides[side];
  Map repeats = {0};
  Vec(OpenScope) open = {0};
  vec_push(&open, (OpenScope){.scope = find_scope(self, 1)});
  for (size_t start = 0, end; start < stage.text.length; start = end + 1) {
    end = start + str_find(str_after(stage.text, start), "\n");
    size_t indent = 0;
    while (str_at(stage.text, start + indent) == ' ')
      indent++;
    Str code = str_slice(stage.text, start + indent, end);
    // Where there are values already, the region may use them, and so must share their scope.
    Str title = vec_last(&open)->has_values ? (Str){0} : scope_title(code);
    if (title.length) {
      Scope *inner = enter_scope(self, &repeats, vec_last(&open)->scope, title);
      vec_push(&open, (OpenScope){inner, .indent = indent});
    }
    OpenScope *current = vec_last(&open);
    read_line(self, side, current->scope, code, start + indent);
    current->has_values |= vec_last(&listing->lines)->count > 0;
    if (open.count > 1 && indent == current->indent && str_at(code, 0) == '}' &&
        !str_ends_with(code, "{"))
      open.count--;
  }
  VEC_EACH (origin, &stage.origins)
    if (origin->line < listing->lines.count)
      listing->lines.items[origin->line].origin =
          (uint64_t)origin->range.start << 32 | origin->range.end;
  vec_free(&open);
  map_free(&repeats);
}

// What two lines must have in common, besides their shape.
typedef enum { ORIGIN_AND_OPERANDS, ORIGIN_ONLY, SHAPE_ONLY } Likeness;

static uint64_t line_key(const Aligner *self, Side side, const Line *line, Likeness likeness) {
  uint64_t key = hash_combine(line->shape, likeness == SHAPE_ONLY ? 0 : line->origin);
  for (size_t i = 0; likeness == ORIGIN_AND_OPERANDS && i < line->count; i++) {
    const Occurrence *use = &self->sides[side].occurrences.items[line->first + i];
    const Name *name = side == OURS && use->name->renamed ? use->name->renamed : use->name;
    key = hash_combine(key, use->is_first ? 0 : str_hash(name->text));
  }
  return key;
}

static void rename_if_free(Name *name, Name *wanted) {
  if (name->renamed || wanted->is_taken)
    return;
  name->renamed = wanted;
  wanted->is_taken = true;
}

static void pair_names(const Aligner *self, const Line *line, bool only_definitions) {
  for (size_t i = 0; line->partner && i < MIN(line->count, line->partner->count); i++) {
    const Occurrence *ours = &self->sides[OURS].occurrences.items[line->first + i];
    const Occurrence *theirs = &self->sides[THEIRS].occurrences.items[line->partner->first + i];
    if (!only_definitions || (ours->is_first && theirs->is_first))
      rename_if_free(ours->name, theirs->name);
  }
}

// Of the lines that are left and alike, pairs the first with the first, and so on.
static void pair_lines(Aligner *self, Likeness likeness) {
  Map waiting = {0};
  for (size_t i = self->sides[THEIRS].lines.count; i--;) {
    Line *line = &self->sides[THEIRS].lines.items[i];
    if (!line->count || line->partner)
      continue;
    uint64_t key = line_key(self, THEIRS, line, likeness);
    line->next_alike = map_get_id(&waiting, key);
    map_put_id(&waiting, key, line);
  }
  VEC_EACH (line, &self->sides[OURS].lines) {
    if (!line->count || line->partner)
      continue;
    uint64_t key = line_key(self, OURS, line, likeness);
    line->partner = map_get_id(&waiting, key);
    if (!line->partner)
      continue;
    line->partner->partner = line;
    map_put_id(&waiting, key, line->partner->next_alike);
    pair_names(self, line, true);
  }
  map_free(&waiting);
}

static void name_the_rest(Aligner *self) {
  const Listing *ours = &self->sides[OURS];
  VEC_EACH (occurrence, &ours->occurrences)
    rename_if_free(occurrence->name, occurrence->name);
  VEC_EACH (line, &ours->lines)
    for (size_t i = 0; i < line->count; i++) {
      Name *name = ours->occurrences.items[line->first + i].name;
      for (Str text = name->text; !name->renamed;) {
        text = str_from(arena_printf(&self->arena, "%%old_%.*s", STR_ARG(str_after(text, 1))));
        rename_if_free(name, find_name(self, line->scope, text));
      }
    }
}

void align_names(Text *out, StageText stage, StageText other) {
  Aligner self = {0};
  read_listing(&self, OURS, stage);
  read_listing(&self, THEIRS, other);
  pair_lines(&self, ORIGIN_AND_OPERANDS);
  pair_lines(&self, ORIGIN_ONLY);
  pair_lines(&self, SHAPE_ONLY);
  // A value whose op was replaced is known by the lines that use it.
  VEC_EACH (line, &self.sides[OURS].lines)
    pair_names(&self, line, false);
  name_the_rest(&self);

  size_t copied = 0;
  VEC_EACH (occurrence, &self.sides[OURS].occurrences) {
    text_add_str(out, str_slice(stage.text, copied, occurrence->offset));
    text_add_str(out, occurrence->name->renamed->text);
    copied = occurrence->offset + occurrence->name->text.length;
  }
  text_add_str(out, str_after(stage.text, copied));

  for (size_t side = 0; side < COUNT_OF(self.sides); side++) {
    vec_free(&self.sides[side].lines);
    vec_free(&self.sides[side].occurrences);
  }
  VEC_EACH (scope, &self.scopes)
    map_free(&(*scope)->names);
  vec_free(&self.scopes);
  map_free(&self.scope_by_id);
  arena_free(&self.arena);
}
