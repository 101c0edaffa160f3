#include "ir/registry.h"
#include "ir/attr_info.h"
#include "ir/op_info.h"

Registry *registry_new(void) {
  return NEW(Registry);
}

void registry_delete(Registry *self) {
  if (!self)
    return;
  Map *maps[] = {&self->ops,           &self->types,    &self->attrs,
                 &self->directives,    &self->bare_ops, &self->old_dialects,
                 &self->rules,         &self->formats,  &self->dialects_by_name,
                 &self->patterns_by_op};
  for (size_t i = 0; i < COUNT_OF(maps); i++)
    map_free(maps[i]);
  arena_free(&self->arena);
  free(self);
}

static void add_names(Map *map, const char *names, const void *record) {
  for (Str name; (name = str_next_word(&names)).length;)
    map_put(map, name, record);
}

static void add_bare_ops(Registry *self, const char *names) {
  for (Str name; (name = str_next_word(&names)).length;) {
    size_t dot = str_find(name, ".");
    map_put(&self->bare_ops, dot < name.length ? str_after(name, dot + 1) : name,
            ARENA_COPY(&self->arena, &name, 1));
  }
}

static void add_rule(Registry *self, const Rule *rule) {
  RuleList *list = map_get_pointer(&self->rules, rule->op);
  if (!list) {
    list = ARENA_NEW(&self->arena, RuleList);
    map_put_pointer(&self->rules, rule->op, list);
  }
  arena_push(&self->arena, list, rule);
}

void registry_add(Registry *self, const Dialect *dialect) {
  arena_push(&self->arena, &self->dialects, dialect);
  add_names(&self->dialects_by_name, dialect->name, dialect);
  for (const OpInfo *const *op = dialect->ops; *op; op++) {
    self->has_namesakes |= (*op)->namesake != NULL;
    add_names(&self->ops, (*op)->name, *op);
    add_names(&self->ops, (*op)->short_name, *op);
    add_names(&self->ops, (*op)->old_names, *op);
  }
  for (const TypeInfo *const *type = dialect->types; type && *type; type++) {
    add_names(&self->types, (*type)->name, *type);
    add_names(&self->types, (*type)->old_names, *type);
  }
  for (const AttrInfo *const *attr = dialect->attrs; attr && *attr; attr++)
    add_names(&self->attrs, (*attr)->name, *attr);
  for (const Directive *const *directive = dialect->directives; directive && *directive;
       directive++)
    add_names(&self->directives, (*directive)->name, *directive);
  for (const Rule *const *rule = dialect->rules; rule && *rule; rule++)
    add_rule(self, *rule);
  add_bare_ops(self, dialect->bare_ops);
  add_names(&self->old_dialects, dialect->old_name, dialect);
  self->revision++;
}

void registry_remove_ops(Registry *self, const char *dialect) {
  size_t kept = 0;
  VEC_EACH (each, &self->dialects) {
    if (strcmp((*each)->name, dialect) != 0) {
      self->dialects.items[kept++] = *each;
      continue;
    }
    for (const OpInfo *const *op = (*each)->ops; *op; op++) {
      add_names(&self->ops, (*op)->name, NULL);
      add_names(&self->ops, (*op)->old_names, NULL);
    }
  }
  self->dialects.count = kept;
  self->revision++;
}

void registry_add_pattern(Registry *self, const Rule *rule) {
  RuleList *list = map_get(&self->patterns_by_op, str_from(rule->op_name));
  if (!list) {
    list = ARENA_NEW(&self->arena, RuleList);
    map_put(&self->patterns_by_op, str_from(rule->op_name), list);
  }
  arena_push(&self->arena, list, rule);
  arena_push(&self->arena, &self->patterns, rule);
}

const OpInfo *registry_find_op(const Registry *self, Str name) {
  const OpInfo *info = map_get(&self->ops, name);
  size_t dot = info ? name.length : str_find(name, ".");
  if (dot < name.length && map_get(&self->old_dialects, str_slice(name, 0, dot)))
    return map_get(&self->ops, str_after(name, dot + 1));
  return info;
}

Str registry_find_bare_op(const Registry *self, Str name) {
  const Str *full = map_get(&self->bare_ops, name);
  return full ? *full : (Str){0};
}
