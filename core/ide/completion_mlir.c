// The sigil of the word says what it names. Without one it is an op or a type.
#include "ide/completion.h"
#include "ide/describe.h"
#include "ide/instances.h"

// A half-typed op may seem to end before the cursor, but its results are still its own.
static bool is_being_defined(size_t op_start, const Mention *name) {
  return name->value && name->value->op && name->range.start >= op_start;
}

// Of the last op that starts before the cursor, or else of the line.
static size_t start_of_op_before(const Completer *self, size_t offset) {
  const Mentions *mentions = &self->item->mentions;
  size_t base = self->item->range.start;
  size_t line = MAX(source_line_start(unit_source(self->unit), base + offset), base) - base;
  for (size_t i = mentions_from(mentions, offset), first = mentions_from(mentions, line); i > first;
       i--) {
    const Mention *mention = mentions->items[i - 1];
    if (mention->defines && mention->value && mention->value->op)
      return MAX(mention->value->op->range.start, line);
  }
  return line;
}

static void offer_locals(Completer *self, MentionKind kind) {
  size_t offset = self->before.length - self->item->range.start;
  const Mentions *mentions = &self->item->mentions;
  size_t start = start_of_op_before(self, offset);
  for (size_t i = kind == MENTION_BLOCK ? mentions->count : mentions_from(mentions, offset);
       i-- && !self->result.is_incomplete;) {
    Place name = {self->unit, self->item, mentions->items[i]};
    const Mention *mention = name.mention;
    bool is_visible =
        kind == MENTION_BLOCK ||
        (mention->range.end < offset && offset <= mention->extent.end &&
         !is_being_defined(start, mention) &&
         (!mention->value || !mention->value->op || mention->value->op->range.end < offset));
    if (mention->kind != kind || !mention->defines || !is_visible ||
        mention->range.start == offset || !completer_wants(self, place_text(name)))
      continue;
    const Type *type = mention->value ? followed_type(self->unit, mention->value) : NULL;
    completer_add(self, kind == MENTION_BLOCK ? COMPLETION_LABEL : COMPLETION_VARIABLE,
                  place_text(name))
        ->detail = type && type->kind != TYPE_UNKNOWN ? type->name : NULL;
  }
}

static void offer_globals(Completer *self, MentionKind kind) {
  VEC_EACH (item, &self->unit->document->items) {
    if (kind == MENTION_ALIAS ? (*item)->section != self->item->section
                              : (*item)->scope != self->item->scope)
      continue;
    VEC_EACH (mention, &(*item)->mentions) {
      Place name = {self->unit, *item, *mention};
      if (!(*mention)->defines || (*mention)->kind != kind ||
          place_range(name).start == self->before.length ||
          !completer_wants(self, place_text(name)))
        continue;
      Signature about = describe_function(name, self->arena);
      Completion *entry = completer_add(
          self, kind == MENTION_ALIAS ? COMPLETION_ALIAS : COMPLETION_FUNCTION, place_text(name));
      entry->detail = about.label;
      entry->documentation = about.documentation;
    }
  }
}

static void offer_type(Completer *self, const char *label, const char *snippet) {
  if (completer_wants(self, str_from(label)))
    completer_add(self, COMPLETION_TYPE, str_from(label))->snippet = snippet;
}

// There are too many widths to list, and a finished `i4` must not look like the start of `i64`.
static void offer_typed_integer(Completer *self) {
  if (str_at(self->typed, 0) != 'i')
    return;
  size_t end = 1;
  while (char_is_digit(str_at(self->typed, end)))
    end++;
  if (end > 1 && end == self->typed.length && completer_wants(self, self->typed))
    completer_add(self, COMPLETION_TYPE, self->typed);
  self->result.is_incomplete |= end == self->typed.length;
}

// The types that the function already uses are the likeliest.
static void offer_types(Completer *self) {
  static const char *const SCALARS[] = {"f64", "f32", "index", "i64",  "i32",      "i16",
                                        "i8",  "i1",  "f16",   "bf16", "!llvm.ptr"};
  const Type *last = NULL;
  for (size_t i = self->item->mentions.count; i--;) {
    const Value *value = self->item->mentions.items[i]->value;
    if (value && value->type->kind != TYPE_UNKNOWN && value->type != last)
      offer_type(self, (last = value->type)->name, NULL);
  }
  complete_loaded_types(self);
  for (size_t i = 0; i < COUNT_OF(SCALARS); i++)
    offer_type(self, SCALARS[i], NULL);
  offer_type(self, "tensor", "tensor<${1:2x3}x${2:f64}>");
  offer_type(self, "memref", "memref<${1:2x3}x${2:f64}>");
  offer_type(self, "vector", "vector<${1:4}x${2:f64}>");
  offer_type(self, "!toy.struct", "!toy.struct<${1:tensor<*xf64>}>");
  offer_type(self, "!toy.int", "!toy.int<${1:32}>");
  offer_typed_integer(self);
}

void complete_mlir(Completer *self) {
  char sigil = str_at(self->typed, 0);
  size_t start = source_line_start(unit_source(self->unit), self->before.length);
  if (self->item && self->item->range.start <= self->before.length)
    start = MAX(start, self->item->range.start +
                           start_of_op_before(self, self->before.length - self->item->range.start));
  Str line = str_trim(str_after(self->before, start));
  char last = line.length ? line.data[line.length - 1] : (char)'{';
  if (!char_is_one_of(sigil, "%^@#!") && (last == '{' || (last == '=' && line.data[0] == '%'))) {
    complete_ops(self, last == '=');
    return;
  }
  if (!self->item || self->item->range.start > self->before.length)
    return;
  bool wants_type = str_find(line, ":") < line.length || str_ends_with(line, "->");
  if (!wants_type && !char_is_one_of(sigil, "%^@#!"))
    complete_keywords(self);
  if (sigil == '%' || (!sigil && !wants_type))
    offer_locals(self, MENTION_VALUE);
  else if (sigil == '^')
    offer_locals(self, MENTION_BLOCK);
  else if (char_is_one_of(sigil, "@#!"))
    offer_globals(self, sigil == '@' ? MENTION_FUNCTION : MENTION_ALIAS);
  if (sigil == '#')
    complete_loaded_attrs(self);
  if (sigil == '!' || (wants_type && !char_is_one_of(sigil, "%^@#")))
    offer_types(self);
}
