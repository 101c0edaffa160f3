#include "tablegen/loader.h"

const char *loader_text(Loader *self, const Record *record, const char *field) {
  return arena_string(self->arena, str_trim(str_from(record_text(record, field))));
}

const char *loader_prose(Loader *self, const Record *record, const char *field) {
  Str rest = str_from(record_text(record, field)), all = str_trim(rest);
  if (!all.length)
    return NULL;
  size_t first = (size_t)(all.data - rest.data), indent = first - line_start_before(rest, first);
  Text prose = {0};
  while (all.length) {
    size_t end = MIN(str_find(all, "\n") + 1, all.length);
    text_add_str(&prose, str_slice(all, 0, end));
    all = str_after(all, end);
    for (size_t i = 0; i < indent && str_at(all, 0) == ' '; i++)
      all = str_after(all, 1);
  }
  return text_finish(&prose, self->arena);
}

const CxxNode *loader_expression(Loader *self, const char *code) {
  const CxxNode *node = map_get(&self->expressions, str_from(code));
  if (!node) {
    node = cxx_parse(self->arena, str_from(code), self->classes);
    map_put(&self->expressions, arena_str(self->arena, str_from(code)), node);
  }
  return node;
}

Home loader_home(Loader *self, const Record *record) {
  return (Home){loader_text(self, record, "!path"),
                (size_t)MAX(record_integer(record, "!line"), 1) - 1};
}

void loader_report(Loader *self, DiagnosticCode code, Home home, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vprintf(self->arena, format, arguments);
  va_end(arguments);
  problems_add(&self->library->problems, self->arena,
               (Problem){code, home.path, home.line, 0, message});
}

const char *loader_full_name(Loader *self, const Record *record) {
  bool is_op = record_is(record, "Op");
  const char *dialect =
      record_text(digest_field(self->digest, record, is_op ? "opDialect" : "dialect"), "name");
  const char *mnemonic = record_text(record, is_op ? "opName" : "mnemonic");
  const char *sigil = is_op ? "" : record_is(record, "TypeDef") ? "!" : "#";
  return *mnemonic || is_op ? arena_printf(self->arena, "%s%s.%s", sigil, dialect, mnemonic) : NULL;
}

const Record *loader_constraint_of(const Loader *self, const cJSON *argument) {
  const Record *record = digest_field(self->digest, argument, "value");
  return record_is(record, "OpVariable") ? digest_field(self->digest, record, "constraint")
                                         : record;
}

Records loader_traits(Loader *self, const Record *record, Arena *arena) {
  enum { MOST_TRAITS = 4096 };
  Records traits = {0};
  arena_push(arena, &traits, record);
  for (size_t i = 0; i < traits.count; i++)
    if (!i || record_is(traits.items[i], "TraitList"))
      EACH_ENTRY(trait, record_get(traits.items[i], "traits"))
  if (traits.count < MOST_TRAITS)
    arena_push(arena, &traits, digest_record(self->digest, trait));
  return (Records){traits.items + 1, .count = traits.count - 1};
}

Condition loader_condition(Loader *self, const Record *record) {
  const char *code = record_has(record, "predicate") ? record_text(record, "predicate") : "true";
  const char *summary = loader_text(self, record, "summary");
  return (Condition){loader_expression(self, code),
                     *summary ? summary : arena_string(self->arena, str_from(record_name(record)))};
}

static bool may_hold(const Type *type, const void *data) {
  const LoadedConstraint *self = data;
  return cxx_holds(self->condition.predicate, cxx_type(type)) != VERDICT_NO;
}

const Type *loaded_constraint_build(const LoadedConstraint *self, Context *context) {
  if (!self->builder)
    return NULL;
  Arena scratch = {0};
  CxxValue built = cxx_evaluate(self->builder, &(CxxScope){context, .arena = &scratch});
  arena_free(&scratch);
  return built.kind == CXX_TYPE ? built.type : NULL;
}

static const Type *build_or_unknown(Context *context, const void *data) {
  const Type *type = loaded_constraint_build(data, context);
  return type ? type : type_unknown(context);
}

const LoadedConstraint *loader_constraint(Loader *self, const Record *record) {
  LoadedConstraint *made = record ? map_get_pointer(&self->constraints, record) : NULL;
  if (made)
    return made;
  made = ARENA_NEW(self->arena, LoadedConstraint);
  made->condition = loader_condition(self, record);
  const Record *base = digest_field(self->digest, record, "baseType");
  const char *builder = record_text(base ? base : record, "builderCall");
  made->builder = *builder ? loader_expression(self, builder) : NULL;
  const CxxClass *class = cxx_class_find(self->classes, str_from(record_text(record, "cppType")));
  made->constraint = (Constraint){CONSTRAINT_TEST,
                                  made->condition.summary,
                                  .test = may_hold,
                                  .data = made,
                                  .build = made->builder ? build_or_unknown : NULL,
                                  .type_name = class ? class->name : NULL};
  if (record)
    map_put_pointer(&self->constraints, record, made);
  return made;
}
