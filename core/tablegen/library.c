// Decides which definitions of a bundle count, and registers them.
#include "dialects/dialect.h"
#include "support/path.h"
#include "tablegen/loader.h"

// A user's dialect of one of these names takes the place of ours.
#define REPLACEABLE "toy tiny hello"

typedef struct {
  Dialect dialect;
  bool replaces_ours, is_beside_ours;
  bool has_types_in_code, has_attrs_in_code;
  Vec(LoadedOp *) ops;
  Vec(const OpInfo *) op_infos;
  Vec(const TypeInfo *) types;
  Vec(const AttrInfo *) attrs;
  LoadedDialect report;
} Gathered;

typedef struct {
  Loader loader;
  const Bundle *bundle;
  Digest *digests;
  const BundlePart *part; // the one at hand
  Vec(Gathered *) dialects;
  Vec(RankedRule *) rules;
  Map taken; // the names of definitions; the first of each counts
} Assembly;

typedef void Visit(Assembly *self, const Record *record);

static void visit_all(Assembly *self, const char *class, Visit *visit) {
  for (size_t i = 0; i < self->bundle->parts.count; i++) {
    self->part = &self->bundle->parts.items[i];
    self->loader.digest = &self->digests[i];
    EACH_ENTRY(entry, digest_roots(&self->digests[i], class))
    visit(self, digest_record(&self->digests[i], entry));
  }
}

static bool is_upstreams(const Assembly *self, const Record *record) {
  const char *folder = self->bundle->upstream_folder;
  return folder && path_is_within(record_text(record, "!path"), str_from(folder));
}

static bool is_wanted(const Assembly *self, const Record *dialect) {
  const char *name = record_text(dialect, "name");
  return strcmp(name, "builtin") != 0 && (self->part->upstream ? !strcmp(name, self->part->upstream)
                                                               : !is_upstreams(self, dialect));
}

static Gathered *find_dialect(const Assembly *self, Str name) {
  VEC_EACH (each, &self->dialects)
    if (str_is(name, (*each)->dialect.name))
      return *each;
  return NULL;
}

// NULL if that dialect is not taken from the digest at hand.
static Gathered *dialect_of(const Assembly *self, const Record *record, const char *field) {
  const Record *dialect = digest_field(self->loader.digest, record, field);
  return is_wanted(self, dialect) ? find_dialect(self, str_from(record_text(dialect, "name")))
                                  : NULL;
}

static void take_dialect(Assembly *self, const Record *record) {
  Loader *loader = &self->loader;
  const char *name = loader_text(loader, record, "name");
  if (!is_wanted(self, record) || !*name || strchr(name, ' ') || find_dialect(self, str_from(name)))
    return;
  bool is_replaceable = str_is_one_of(str_from(name), REPLACEABLE);
  bool is_ours = map_get(&loader->library->registry->dialects_by_name, str_from(name));
  DialectOrigin origin = self->part->upstream ? DIALECT_OF_UPSTREAM : DIALECT_OF_PROJECT;
  bool is_lenient = (is_ours && !is_replaceable) || record_has(record, "isExtensible");
  Gathered gathered = {.dialect = {name, loader_prose(loader, record, "summary"),
                                   .origin = is_lenient ? DIALECT_OF_UPSTREAM : origin},
                       .replaces_ours = is_replaceable && !record_has(record, "extendsBuiltIn"),
                       .has_types_in_code = !record_has(record, "useDefaultTypePrinterParser") &&
                                            self->part->upstream,
                       .has_attrs_in_code = !record_has(record, "useDefaultAttributePrinterParser"),
                       .report = {name, .origin = origin}};
  gathered.is_beside_ours = is_ours && !gathered.replaces_ours;
  arena_push(loader->arena, &self->dialects, ARENA_COPY(loader->arena, &gathered, 1));
}

static void add_class(Assembly *self, CxxClasses *classes, const Record *dialect, CxxClass class) {
  Arena *arena = self->loader.arena;
  if (!strcmp(record_text(dialect, "name"), "builtin") || !*class.cpp_name)
    return;
  const char *key = arena_printf(arena, "class %s", class.cpp_name);
  if (map_get(&self->taken, str_from(key)))
    return;
  map_put(&self->taken, str_from(key), key);
  class.cpp_name = key + strlen("class ");
  class.dialect = loader_text(&self->loader, dialect, "name");
  arena_push(arena, classes, class);
}

static void take_defined_class(Assembly *self, const Record *record) {
  Loader *loader = &self->loader;
  const Record *dialect = digest_field(loader->digest, record, "dialect");
  const char *base = record_text(record, "cppBaseClassName");
  add_class(self, &loader->classes, dialect,
            (CxxClass){record_text(record, "cppType"), .name = loader_full_name(loader, record)});
  if (!str_is_one_of(str_from(base), "::mlir::Type ::mlir::Attribute mlir::Type mlir::Attribute"))
    add_class(self, &loader->classes, dialect, (CxxClass){base, .is_base = true});
  Gathered *gathered = dialect_of(self, record, "dialect");
  if (gathered && !record_has(record, "mnemonic"))
    *(record_is(record, "TypeDef") ? &gathered->has_types_in_code : &gathered->has_attrs_in_code) =
        true;
}

// A `DialectType` that is no TypeDef has only a predicate such as `isa<StructType>($_self)`.
static void take_class_in_code(Assembly *self, const Record *record) {
  Loader *loader = &self->loader;
  Str code = str_from(record_text(record, "predicate"));
  Str class = str_after(code, MIN(str_find(code, "isa<") + strlen("isa<"), code.length));
  class.length = str_find(class, ">");
  if (record_is(record, "AttrOrTypeDef") || !class.length ||
      cxx_class_find(loader->classes, class) || str_find(code, "&&") < code.length ||
      str_find(code, "||") < code.length ||
      cxx_is_understood(cxx_parse(loader->arena, code, loader->classes)))
    return;
  Gathered *gathered = dialect_of(self, record, "dialect");
  if (gathered && record_is(record, "DialectType"))
    gathered->has_types_in_code = true;
  else if (gathered)
    gathered->has_attrs_in_code = true;
  if (!self->part->upstream) // upstream has such classes for builtin types too
    add_class(self, &loader->classes, digest_field(loader->digest, record, "dialect"),
              (CxxClass){.cpp_name = arena_string(loader->arena, class)});
}

// The class of `Toy_MulOp` is `MulOp`.
static void take_op_class(Assembly *self, const Record *record) {
  Loader *loader = &self->loader;
  const char *name = record_name(record), *underscore = strchr(name, '_');
  add_class(self, &loader->op_classes, digest_field(loader->digest, record, "opDialect"),
            (CxxClass){arena_printf(loader->arena, "%s::%s", record_text(record, "cppNamespace"),
                                    underscore && underscore != name ? underscore + 1 : name),
                       .name = loader_full_name(loader, record)});
}

typedef struct {
  const BundlePart *part;
  const Record *record;
} Claim;

// Several files may include one definition, but MLIR refuses two of one name.
static bool claim(Assembly *self, Gathered *gathered, const Record *record, const char *name) {
  if (!gathered || !name || strchr(name, ' '))
    return false;
  const Claim *earlier = map_get(&self->taken, str_from(name));
  if (earlier && earlier->part == self->part && earlier->record != record &&
      !self->part->upstream && !is_upstreams(self, record))
    loader_report(&self->loader, CODE_TABLEGEN, loader_home(&self->loader, record),
                  "'%s' is defined twice: here, and by %s", name, record_name(earlier->record));
  if (earlier)
    return false;
  map_put(&self->taken, str_from(name),
          ARENA_COPY(self->loader.arena, (&(Claim){self->part, record}), 1));
  if (!words_have(gathered->report.files, str_from(record_text(record, "!path"))))
    arena_push(self->loader.arena, &gathered->report.files,
               loader_text(&self->loader, record, "!path"));
  return true;
}

static void take_definition(Assembly *self, const Record *record) {
  Loader *loader = &self->loader;
  Gathered *gathered = dialect_of(self, record, "dialect");
  const char *name = gathered ? loader_full_name(loader, record) : NULL;
  const Registry *registry = loader->library->registry;
  bool is_type = record_is(record, "TypeDef");
  // Our llvm dialect reads the types that it has no record of in its own way.
  if (!name ||
      (gathered->is_beside_ours &&
       ((is_type && !strcmp(gathered->dialect.name, "llvm")) ||
        map_get(is_type ? &registry->types : &registry->attrs, str_from(name)))) ||
      !claim(self, gathered, record, name))
    return;
  if (is_type)
    arena_push(loader->arena, &gathered->types, load_type(loader, record));
  else
    arena_push(loader->arena, &gathered->attrs, load_attr(loader, record));
}

static void take_op(Assembly *self, const Record *record) {
  Loader *loader = &self->loader;
  Gathered *gathered = dialect_of(self, record, "opDialect");
  const char *name = gathered ? loader_full_name(loader, record) : NULL;
  if (!name || record_has(record, "isBuiltIn") ||
      (!str_is_one_of(str_from(gathered->dialect.name), REPLACEABLE) &&
       registry_find_op(loader->library->registry, str_from(name))) ||
      !claim(self, gathered, record, name))
    return;
  LoadedOp *op = load_op(loader, record);
  arena_push(loader->arena, &gathered->ops, op);
  arena_push(loader->arena, &gathered->op_infos, &op->info);
}

static void take_rule(Assembly *self, const Record *record) {
  Loader *loader = &self->loader;
  const char *key = arena_printf(loader->arena, "rule %s:%s:%s", record_text(record, "!path"),
                                 record_text(record, "!line"), record_name(record));
  if (self->part->upstream || is_upstreams(self, record) || map_get(&self->taken, str_from(key)))
    return;
  map_put(&self->taken, str_from(key), key);
  arena_push(loader->arena, &self->rules, load_rule(loader, record));
}

static void register_dialect(Assembly *self, Gathered *gathered) {
  Arena *arena = self->loader.arena;
  Registry *registry = self->loader.library->registry;
  Dialect *dialect = &gathered->dialect;
  bool is_whole = !self->bundle->lacks_definitions;
  dialect->is_complete = is_whole && (gathered->ops.count || gathered->is_beside_ours);
  is_whole &= !gathered->is_beside_ours;
  dialect->has_all_types = is_whole && gathered->types.count && !gathered->has_types_in_code;
  dialect->has_all_attrs = is_whole && gathered->attrs.count && !gathered->has_attrs_in_code;
  arena_push(arena, &gathered->op_infos, NULL);
  arena_push(arena, &gathered->types, NULL);
  arena_push(arena, &gathered->attrs, NULL);
  dialect->ops = gathered->op_infos.items;
  dialect->types = gathered->types.items;
  dialect->attrs = gathered->attrs.items;
  if (gathered->replaces_ours && gathered->ops.count)
    registry_remove_ops(registry, dialect->name);
  registry_add(registry, dialect);
}

static void spell_defaults(Loader *loader) {
  Context *context = context_new(loader->library->registry);
  VEC_EACH (pending, &loader->defaults) {
    const Attr *value = constant_build(pending->form->fallback, context, &context->arena);
    Text text = {0};
    if (value)
      attr_print(&text, value);
    pending->field->default_text = value ? text_finish(&text, loader->arena) : NULL;
  }
  context_delete(context);
}

static int by_benefit(const void *left, const void *right) {
  const RankedRule *a = *(RankedRule *const *)left, *b = *(RankedRule *const *)right;
  int by_file = strcmp(a->rule.home.path, b->rule.home.path);
  if (a->benefit != b->benefit)
    return COMPARE(b->benefit, a->benefit);
  if (by_file || a->rule.home.line != b->rule.home.line)
    return by_file ? by_file : COMPARE(a->rule.home.line, b->rule.home.line);
  return strcmp(a->rule.name, b->rule.name);
}

static void register_rules(Assembly *self) {
  vec_sort(&self->rules, by_benefit);
  VEC_EACH (each, &self->rules) {
    const Rule *rule = &(*each)->rule;
    registry_add_pattern(self->loader.library->registry, rule);
    Gathered *gathered = find_dialect(self, (Str){rule->op_name, strcspn(rule->op_name, ".")});
    if (gathered) {
      gathered->report.coverage.rules++;
      gathered->report.coverage.skipped_rules += rule->obstacle != NULL;
    }
  }
}

static void finish_dialect(Assembly *self, Gathered *gathered) {
  Coverage *sum = &gathered->report.coverage;
  VEC_EACH (each, &gathered->ops) {
    load_op_syntax(&self->loader, *each);
    const Coverage *own = &(*each)->coverage;
    sum->ops++;
    sum->declarative += own->declarative;
    sum->conditions += own->conditions;
    sum->evaluated += own->evaluated;
    sum->verifiers += own->verifiers;
  }
  arena_push(self->loader.arena, &self->loader.library->dialects, gathered->report);
}

static void assemble(Assembly *self) {
  VEC_EACH (dialect, &self->loader.library->registry->dialects)
    for (const OpInfo *const *op = (*dialect)->ops;
         *op && str_is_one_of(str_from((*dialect)->name), REPLACEABLE); op++)
      map_put(&self->loader.built_in_ops, str_from((*op)->name), *op);
  visit_all(self, "Dialect", take_dialect);
  visit_all(self, "AttrOrTypeDef", take_defined_class);
  visit_all(self, "DialectType", take_class_in_code);
  visit_all(self, "DialectAttr", take_class_in_code);
  visit_all(self, "Op", take_op_class);
  visit_all(self, "AttrOrTypeDef", take_definition);
  visit_all(self, "Op", take_op);
  visit_all(self, "Pattern", take_rule);
  VEC_EACH (gathered, &self->dialects)
    register_dialect(self, *gathered);
  spell_defaults(&self->loader);
  register_rules(self);
  VEC_EACH (gathered, &self->dialects)
    finish_dialect(self, *gathered);
}

Library *library_new(const Bundle *bundle) {
  Library *library = NEW(Library);
  library->registry = dialects_new_registry();
  if (!bundle->parts.count)
    return library;
  Assembly self = {{library, .arena = &library->arena},
                   bundle,
                   .digests = NEW_ARRAY(Digest, bundle->parts.count)};
  for (size_t i = 0; i < bundle->parts.count; i++)
    self.digests[i] = digest_open(bundle->parts.items[i].digest);
  assemble(&self);
  for (size_t i = 0; i < bundle->parts.count; i++)
    digest_close(&self.digests[i]);
  free(self.digests);
  Loader *loader = &self.loader;
  Map *maps[] = {&self.taken,           &loader->expressions, &loader->constraints, &loader->forms,
                 &loader->enumerations, &loader->ops,         &loader->built_in_ops};
  for (size_t i = 0; i < COUNT_OF(maps); i++)
    map_free(maps[i]);
  return library;
}

void library_delete(Library *self) {
  if (!self)
    return;
  registry_delete(self->registry);
  arena_free(&self->arena);
  free(self);
}

const char *coverage_describe(Arena *arena, Coverage coverage) {
  Text text = {0};
  text_printf(
      &text,
      "%zu op%s, %zu with syntax that is checked; %zu of %zu constraints and traits are evaluated",
      coverage.ops, plural(coverage.ops), coverage.declarative, coverage.evaluated,
      coverage.conditions);
  if (coverage.verifiers)
    text_printf(&text, "; %zu verifier%s in C++ cannot be run", coverage.verifiers,
                plural(coverage.verifiers));
  if (coverage.rules)
    text_printf(&text, "; %zu of %zu rules can be applied", coverage.rules - coverage.skipped_rules,
                coverage.rules);
  text_add(&text, ".");
  return text_finish(&text, arena);
}
