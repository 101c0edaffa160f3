// The names of ops, types and attributes, and the keywords of the op that is being typed.
#include "ide/completion.h"
#include "ide/describe.h"
#include "ir/text/format.h"
#include "tablegen/library.h"

typedef struct {
  const OpInfo *info;
  const char *name;
  unsigned rank;
  size_t order;
} Candidate;

static int by_rank(const void *left, const void *right) {
  const Candidate *a = left, *b = right;
  return a->rank != b->rank ? COMPARE(b->rank, a->rank) : COMPARE(a->order, b->order);
}

// That of the last value defined before the cursor's line, or NULL.
static const Type *latest_type(const Completer *self) {
  size_t line = source_line_start(unit_source(self->unit), self->before.length);
  for (size_t i = self->item ? self->item->mentions.count : 0; i--;) {
    const Mention *mention = self->item->mentions.items[i];
    if (mention->defines && mention->value && self->item->range.start + mention->range.end <= line)
      return mention->value->type->kind == TYPE_UNKNOWN ? NULL : mention->value->type;
  }
  return NULL;
}

// A name that starts as typed comes first; then one of a project's dialects; then one that can take
// the latest value.
static unsigned rank_of(const Completer *self, const Dialect *dialect, const OpInfo *info,
                        const char *name, const Type *latest) {
  bool starts_so = strncmp(name, self->typed.data, self->typed.length) == 0;
  bool takes_latest = (info->traits & OP_LOADED) && latest && info->operands.count &&
                      constraint_holds(info->operands.items[0].constraint, latest);
  return (starts_so ? 8u : 0) | (dialect->origin == DIALECT_OF_PROJECT ? 4u : 0) |
         (dialect->origin == DIALECT_BUILT_IN ? 2u : 0) | takes_latest;
}

static bool may_lack_results(const OpInfo *info) {
  VEC_EACH (field, &info->results)
    if (field->arity == ARITY_ONE)
      return false;
  return true;
}

static const char *snippet_of(const Completer *self, const OpInfo *syntax) {
  Text snippet = {0};
  format_describe(&snippet, self->unit->document->context->registry, syntax, true);
  return text_finish(&snippet, self->arena);
}

void complete_ops(Completer *self, bool has_result) {
  const Registry *registry = self->unit->document->context->registry;
  const Type *latest = latest_type(self);
  Vec(Candidate) all = {0};
  VEC_EACH (dialect, &registry->dialects) {
    for (const OpInfo *const *op = (*dialect)->ops; *op; op++) {
      const char *names[] = {(*op)->name, (*op)->short_name};
      for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
        Candidate candidate = {*op, names[i], .order = all.count};
        if ((has_result ? !(*op)->results.count : !may_lack_results(*op)) ||
            !completer_wants(self, str_from(names[i])) ||
            map_get(&registry->ops, str_from((*op)->name)) != *op)
          continue;
        candidate.rank = rank_of(self, *dialect, *op, names[i], latest);
        vec_push(&all, candidate);
      }
    }
  }
  vec_sort(&all, by_rank);
  VEC_EACH (each, &all) {
    const OpInfo *info = each->info;
    if (!completer_wants(self, str_from(each->name)))
      continue;
    Completion *entry = completer_add(self, COMPLETION_OPERATION, str_from(each->name));
    entry->detail = info->summary;
    entry->documentation = info->example;
    entry->snippet = (info->traits & OP_LOADED) && info->format ? snippet_of(self, info) : NULL;
  }
  vec_free(&all);
}

static void offer_defined(Completer *self, const char *name, const char *summary,
                          const char *format, const void *definition) {
  if (!completer_wants(self, str_from(name)))
    return;
  Completion *entry = completer_add(self, COMPLETION_TYPE, str_from(name));
  entry->detail = summary;
  const char *snippet = format ? snippet_of(self, definition_syntax(definition)) : NULL;
  entry->snippet = snippet && snippet[strlen(name)] == '<' ? snippet : NULL;
}

void complete_loaded_types(Completer *self) {
  VEC_EACH (dialect, &self->unit->document->context->registry->dialects)
    for (const TypeInfo *const *type = (*dialect)->types; type && *type && (*type)->home.path;
         type++)
      offer_defined(self, (*type)->name, (*type)->summary, (*type)->format, (*type)->data);
}

void complete_loaded_attrs(Completer *self) {
  VEC_EACH (dialect, &self->unit->document->context->registry->dialects)
    for (const AttrInfo *const *attr = (*dialect)->attrs; attr && *attr && (*attr)->home.path;
         attr++)
      offer_defined(self, (*attr)->name, (*attr)->summary, (*attr)->format, (*attr)->data);
}

void complete_keywords(Completer *self) {
  const OpInfo *op = op_being_typed(self->unit, self->before.length).info;
  for (size_t i = 0; op && i < op->attrs.count; i++) {
    const char *keywords = op->attrs.items[i].info->keywords;
    for (Str word; (word = str_next_word(&keywords)).length;)
      if (completer_wants(self, word))
        completer_add(self, COMPLETION_KEYWORD, word)->detail = op->attrs.items[i].name;
  }
}
