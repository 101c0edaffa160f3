#include "platform/file.h"
#include "support/limits.h"
#include "support/path.h"
#include "support/source.h"
#include "tablegen/digest.h"

// clang-format off
#define KEPT_FIELDS \
  "name summary cppNamespace isExtensible useDefaultTypePrinterParser " \
  "useDefaultAttributePrinterParser extendsBuiltIn isBuiltIn " \
  "opDialect opName arguments results regions successors traits assemblyFormat " \
  "hasCustomAssemblyFormat hasVerifier hasRegionVerifier constraint decorators " \
  "dialect mnemonic parameters cppType cppBaseClassName " \
  "baseType segmentAttrName builderCall baseAttr baseProperty isOptional defaultValue " \
  "constBuilderCall valueType storageType attr " \
  "enum enumerants bitwidth separator printBitEnumPrimaryGroups printBitEnumQuoted str symbol value " \
  "trait values lhs rhs transformer cppInterfaceName alwaysOverriddenMethods effects " \
  "sourcePattern resultPatterns supplementalPatterns constraints benefitDelta"
// clang-format on

enum { LONGEST_PREDICATE = 1 << 18 };

typedef struct {
  Arena arena;
  Map records, lines, fields; // by name
  Vec(const cJSON *) queue;   // the records that have a line, from the second on
  Words files;
  size_t steps; // left for the predicate at hand; its tree may double at each level
} Writer;

static const cJSON *definition_of(const Writer *self, const cJSON *value) {
  return map_get(&self->records, str_from(record_text(value, "def")));
}

static bool derives_from(const cJSON *record, const char *classes) {
  EACH_ENTRY(class, record_get(record, "!superclasses"))
  if (cJSON_IsString(class) && str_is_one_of(str_from(class->valuestring), classes))
    return true;
  return false;
}

static cJSON *reference_to(Writer *self, const cJSON *record) {
  const size_t *line = map_get(&self->lines, str_from(record->string));
  if (!line) {
    vec_push(&self->queue, record);
    line = ARENA_COPY(&self->arena, &self->queue.count, 1);
    map_put(&self->lines, str_from(record->string), line);
  }
  return cJSON_CreateNumber((double)*line);
}

typedef struct Substitution {
  const struct Substitution *outer;
  const char *pattern, *replacement;
} Substitution;

static void add_leaf(Writer *self, Text *out, const char *code, const Substitution *innermost) {
  size_t start = out->count;
  text_add(out, code);
  for (const Substitution *each = innermost; each; each = each->outer) {
    size_t length = strlen(each->pattern);
    for (size_t at = start;
         length && self->steps &&
         (at += str_find(str_after(text_str(out), at), each->pattern)) < out->count;
         at += strlen(each->replacement)) {
      text_replace(out, range_new(at, at + length), str_from(each->replacement));
      self->steps = out->count > LONGEST_PREDICATE ? 0 : self->steps;
    }
  }
}

// As mlir-tblgen writes it.
static void add_predicate(Writer *self, Text *out, const cJSON *predicate,
                          const Substitution *outer, size_t depth) {
  self->steps = depth > LIMIT_NESTING || out->count > LONGEST_PREDICATE ? 0 : self->steps;
  self->steps -= self->steps > 0;
  if (!self->steps)
    return;
  if (record_has(predicate, "predExpr")) {
    add_leaf(self, out, record_text(predicate, "predExpr"), outer);
    return;
  }
  Str kind = str_from(record_text(record_get(predicate, "kind"), "def"));
  Substitution own = {outer, record_text(predicate, "pattern"),
                      record_text(predicate, "replacement")};
  bool is_all = str_ends_with(kind, "And"), is_list = is_all || str_ends_with(kind, "Or");
  bool is_negation = str_ends_with(kind, "Not");
  const cJSON *children = record_get(predicate, "children");
  add_leaf(self, out, is_list ? "(" : is_negation ? "!(" : record_text(predicate, "prefix"), outer);
  EACH_ENTRY(child, children) {
    text_add(out, !is_list ? "" : child == children->child ? "(" : is_all ? " && (" : " || (");
    add_predicate(self, out, definition_of(self, child), *own.pattern ? &own : outer, depth + 1);
    text_add(out, is_list ? ")" : "");
  }
  text_add(out, !is_list || cJSON_GetArraySize(children) ? "" : is_all ? "true" : "false");
  add_leaf(self, out, is_list || is_negation ? ")" : record_text(predicate, "suffix"), outer);
}

static cJSON *predicate_of(Writer *self, const cJSON *value) {
  Text code = {0};
  self->steps = LONGEST_PREDICATE;
  add_predicate(self, &code, definition_of(self, value), NULL, 0);
  cJSON *string = cJSON_CreateString(self->steps ? text_string(&code) : "tooLarge");
  text_free(&code);
  return string;
}

static void set(cJSON *object, const char *key, cJSON *value) {
  if (value)
    cJSON_AddItemToObject(object, key, value);
}

static cJSON *convert(Writer *self, const cJSON *value);

static cJSON *convert_dag(Writer *self, const cJSON *value) {
  cJSON *dag = cJSON_CreateObject(), *arguments = cJSON_AddArrayToObject(dag, "args");
  const cJSON *head = definition_of(self, record_get(value, "operator"));
  set(dag, "op", head ? reference_to(self, head) : NULL);
  set(dag, "name", convert(self, record_get(value, "name")));
  EACH_ARGUMENT(pair, value) {
    cJSON *argument = cJSON_CreateObject();
    set(argument, "value", convert(self, cJSON_GetArrayItem(pair, 0)));
    set(argument, "name", convert(self, cJSON_GetArrayItem(pair, 1)));
    cJSON_AddItemToArray(arguments, argument);
  }
  return dag;
}

// NULL for what is empty. cJSON bounds the depth.
static cJSON *convert(Writer *self, const cJSON *value) {
  if (cJSON_IsString(value))
    return *value->valuestring ? cJSON_CreateString(value->valuestring) : NULL;
  if (cJSON_IsNumber(value))
    return value->valuedouble != 0
               ? cJSON_CreateString(arena_printf(&self->arena, "%.0f", value->valuedouble))
               : NULL;
  if (cJSON_IsArray(value) && value->child) {
    cJSON *list = cJSON_CreateArray();
    EACH_ENTRY(entry, value) {
      cJSON *converted = convert(self, entry);
      cJSON_AddItemToArray(list, converted ? converted : cJSON_CreateString(""));
    }
    return list;
  }
  if (record_has(value, "operator"))
    return convert_dag(self, value);
  return definition_of(self, value) ? reference_to(self, definition_of(self, value)) : NULL;
}

static bool mentions_on_line(const char *path, size_t line, const char *name) {
  Text text = {0};
  file_read(path, LIMIT_SOURCE_BYTES, &text);
  Str rest = text_str(&text);
  for (; line > 1 && rest.length; line--)
    rest = str_after(rest, MIN(str_find(rest, "\n") + 1, rest.length));
  rest.length = line_end_after(rest, 0);
  bool is_there = str_find(rest, name) < rest.length;
  text_free(&text);
  return is_there;
}

// `!locs` has no folder, so among files of one name the record's own name decides.
static void add_home(Writer *self, cJSON *out, const cJSON *record) {
  const cJSON *places = record_get(record, "!locs");
  const char *place =
      cJSON_GetStringValue(cJSON_GetArrayItem(places, cJSON_GetArraySize(places) - 1));
  const char *colon = place ? strrchr(place, ':') : NULL, *path = NULL;
  if (!colon)
    return;
  size_t line = strtoul(colon + 1, NULL, 10);
  VEC_EACH (file, &self->files)
    if (str_is((Str){place, (size_t)(colon - place)}, path_base_name(*file)) &&
        (!path || mentions_on_line(*file, line, record->string)))
      path = *file;
  cJSON_AddStringToObject(out, "!path", path ? path : "");
  cJSON_AddStringToObject(out, "!line", colon + 1);
}

// The one thing that is needed of an op's own C++: `getDefaultDialect() { return "name"; }`.
static void add_default_dialect(Writer *self, cJSON *out, Str code) {
  code = str_after(code, str_find(code, "getDefaultDialect"));
  code.length = str_find(code, "}");
  Str name = str_after(code, MIN(str_find(code, "\"") + 1, code.length));
  if (code.length)
    cJSON_AddStringToObject(out, "defaultDialect",
                            arena_string(&self->arena, str_slice(name, 0, str_find(name, "\""))));
}

static cJSON *convert_record(Writer *self, const cJSON *record) {
  cJSON *out = cJSON_CreateObject();
  Text classes = {0};
  EACH_ENTRY(class, record_get(record, "!superclasses"))
  text_printf(&classes, "%s ", cJSON_IsString(class) ? class->valuestring : "");
  cJSON_AddStringToObject(out, "!name", record->string);
  cJSON_AddStringToObject(out, "!classes", text_string(&classes));
  text_free(&classes);
  bool is_documented = derives_from(record, "Dialect Op AttrOrTypeDef Pattern");
  if (is_documented)
    add_home(self, out, record);
  for (const cJSON *field = record->child; field; field = field->next) {
    Str name = str_from(field->string);
    if (map_get(&self->fields, name) || (is_documented && str_is(name, "description")))
      set(out, field->string, convert(self, field));
    else if (str_is(name, "predicate") && cJSON_IsObject(field))
      set(out, field->string, predicate_of(self, field));
    else if (str_is(name, "parser") && cJSON_IsString(field))
      set(out, "hasParser", cJSON_CreateTrue());
    else if (str_is_one_of(name, "extraClassDeclaration extraClassDefinition") &&
             cJSON_IsString(field))
      add_default_dialect(self, out, str_from(field->valuestring));
  }
  return out;
}

void record_write(Text *out, Record *self) {
  char *printed = cJSON_PrintUnformatted(self);
  text_printf(out, "%s\n", printed ? printed : "{}");
  cJSON_free(printed);
  cJSON_Delete(self);
}

static cJSON *list_roots(Writer *self, const cJSON *instances) {
  cJSON *roots = cJSON_CreateObject();
  const char *classes = DIGEST_ROOTS;
  for (Str class; (class = str_next_word(&classes)).length;) {
    const char *key = arena_string(&self->arena, class);
    cJSON *list = cJSON_AddArrayToObject(roots, key);
    EACH_ENTRY(name, record_get(instances, key)) {
      const cJSON *record =
          cJSON_IsString(name) ? map_get(&self->records, str_from(name->valuestring)) : NULL;
      if (record)
        cJSON_AddItemToArray(list, reference_to(self, record));
    }
  }
  return roots;
}

bool digest_write(Text *out, Str json, Words files) {
  cJSON *all = cJSON_ParseWithLength(json.data, json.length);
  const cJSON *instances = record_get(all, "!instanceof");
  Writer self = {.files = files};
  for (const cJSON *record = instances ? all->child : NULL; record; record = record->next)
    if (cJSON_IsObject(record))
      map_put(&self.records, str_from(record->string), record);
  const char *fields = KEPT_FIELDS;
  for (Str field; (field = str_next_word(&fields)).length;)
    map_put(&self.fields, field, field.data);
  record_write(out, list_roots(&self, instances));
  for (size_t i = 0; i < self.queue.count; i++)
    record_write(out, convert_record(&self, self.queue.items[i]));
  map_free(&self.records);
  map_free(&self.lines);
  map_free(&self.fields);
  vec_free(&self.queue);
  arena_free(&self.arena);
  cJSON_Delete(all);
  return instances;
}
