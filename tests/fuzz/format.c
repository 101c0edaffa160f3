// libFuzzer target: assembly formats. The first line is the format of the op `f.op`, of `!f.type`
// and of `#f.attr`, and the rest is a text that uses them. Each `$name` of the input is a field,
// whose first letter tells its kind.
#include "loaded.h"
#include "mutator.h"
#include "tablegen/digest.h"

typedef enum { OPERAND, ATTRIBUTE, RESULT, REGION, SUCCESSOR, PARAMETER } FieldRole;

typedef struct {
  char letter;
  FieldRole role;
  size_t least, most;  // of the values, regions or successors in a sample
  const char *classes; // of its record in a digest
  const char *members; // likewise, with ' for "
  const char *sample;  // of an attribute
} FieldKind;

#define ATTR_OF(type) ",'storageType':'::mlir::" type "'"
#define MAY_LACK ",'isOptional':'1'"
#define CPP_TYPE(type) ",'cppType':'" type "'"

// The first is also the type of the integer attributes.
static const FieldKind FIELD_KINDS[] = {
    {'b', OPERAND, 1, 1, "", ",'builderCall':'$_builder.getI32Type()'", NULL},
    {'o', OPERAND, 1, 1, "", "", NULL},
    {'p', OPERAND, 0, 1, "Optional", "", NULL},
    {'v', OPERAND, 0, 2, "Variadic", "", NULL},
    {'g', OPERAND, 2, 2, "Variadic", ",'segmentAttrName':'csizes'", NULL},
    {'k', OPERAND, 1, 1, "", CPP_TYPE("FType"), NULL},
    {'r', RESULT, 1, 1, "", "", NULL},
    {'t', RESULT, 0, 1, "Optional", "", NULL},
    {'s', RESULT, 0, 2, "Variadic", "", NULL},
    {'a', ATTRIBUTE, 1, 1, "AttrConstraint", ATTR_OF("Attribute"), "[1.5, f32]"},
    {'i', ATTRIBUTE, 1, 1, "AttrConstraint", ATTR_OF("IntegerAttr") ",'valueType':1", "2 : i32"},
    {'j', ATTRIBUTE, 0, 1, "AttrConstraint",
     ATTR_OF("IntegerAttr") ",'valueType':1,'defaultValue':'2','constBuilderCall':"
                            "'$_builder.getIntegerAttr($_builder.getI32Type(), $0)'",
     "3 : i32"},
    {'w', ATTRIBUTE, 0, 1, "AttrConstraint", ATTR_OF("StringAttr") MAY_LACK, "\"w\""},
    {'u', ATTRIBUTE, 0, 1, "AttrConstraint", ",'!name':'UnitAttr'" MAY_LACK, "unit"},
    {'y', ATTRIBUTE, 1, 1, "AttrConstraint", ",'!name':'SymbolNameAttr'", "\"y\""},
    {'c', ATTRIBUTE, 1, 1, "AttrConstraint", ATTR_OF("DenseI32ArrayAttr"), "array<i32: 1, 1>"},
    {'d', ATTRIBUTE, 0, 1, "AttrConstraint", ATTR_OF("DenseI64ArrayAttr") MAY_LACK,
     "array<i64: 4, -9223372036854775808>"},
    {'f', ATTRIBUTE, 0, 1, "AttrConstraint", ATTR_OF("FAttr") MAY_LACK, "#f.attr"},
    {'q', ATTRIBUTE, 0, 1, "Property", ",'storageType':'int64_t','defaultValue':'1'", "5"},
    {'x', REGION, 1, 1, "", "", NULL},
    {'z', REGION, 0, 2, "VariadicRegion", "", NULL},
    {'l', SUCCESSOR, 1, 1, "", "", NULL},
    {'m', SUCCESSOR, 0, 2, "VariadicSuccessor", "", NULL},
    {'I', PARAMETER, 0, 0, "", CPP_TYPE("unsigned"), NULL},
    {'J', PARAMETER, 0, 0, "", CPP_TYPE("int") ",'defaultValue':'1'", NULL},
    {'T', PARAMETER, 0, 0, "", CPP_TYPE("::mlir::Type"), NULL},
    {'U', PARAMETER, 0, 0, "", CPP_TYPE("::mlir::Type") ",'defaultValue':'Type()'", NULL},
    {'L', PARAMETER, 0, 0, "", CPP_TYPE("ArrayRef<int64_t>") ",'defaultValue':'T()'", NULL},
    {'S', PARAMETER, 0, 0, "", CPP_TYPE("StringRef"), NULL},
    {'A', PARAMETER, 0, 0, "", CPP_TYPE("::mlir::Attribute"), NULL},
    {'F', PARAMETER, 0, 0, "", CPP_TYPE("FType"), NULL},
};

typedef struct {
  Str name;
  const FieldKind *kind;
} Field;

typedef Vec(Field) Fields;

static Fields fields_in(Arena *arena, Str text) {
  enum { MOST_FIELDS = 16 };
  Fields fields = {0};
  for (size_t at = 0; (at += str_find(str_after(text, at), "$") + 1) < text.length;) {
    Str name = {text.data + at, 0};
    while (char_is_word(str_at(text, at + name.length)))
      name.length++;
    bool is_new = fields.count < MOST_FIELDS;
    VEC_EACH (field, &fields)
      is_new &= !str_equal(field->name, name);
    for (size_t i = 0; is_new && i < COUNT_OF(FIELD_KINDS); i++)
      if (FIELD_KINDS[i].letter == text.data[at])
        arena_push(arena, &fields, (Field){name, &FIELD_KINDS[i]});
  }
  return fields;
}

static void add_field_list(Text *out, const char *key, Fields fields, FieldRole first,
                           FieldRole last) {
  text_printf(out, ",'%s':{'args':[", key);
  size_t count = 0;
  VEC_EACH (field, &fields)
    if (field->kind->role >= first && field->kind->role <= last)
      text_printf(out, "%s{'name':'%.*s','value':%td}", count++ ? "," : "", STR_ARG(field->name),
                  field->kind - FIELD_KINDS + 1);
  text_add(out, "]}");
}

static size_t count_fields(Fields fields, FieldRole role, bool of_any_length) {
  size_t count = 0;
  VEC_EACH (field, &fields)
    count += field->kind->role == role && (!of_any_length || *field->kind->classes);
  return count;
}

// After the list of roots come the kinds of fields, the traits, the dialect and its definitions.
static Text digest_around(Fields fields, const char *format) {
  static const char *const TRAITS[] = {"NoTerminator", "IsTerminator", "AttrSizedOperandSegments",
                                       "AttrSizedResultSegments"};
  size_t traits = COUNT_OF(FIELD_KINDS) + 1, dialect = traits + COUNT_OF(TRAITS);
  Text out = {0};
  text_printf(&out, "{'Dialect':[%zu],'Op':[%zu],'AttrOrTypeDef':[%zu,%zu]}\n", dialect,
              dialect + 1, dialect + 2, dialect + 3);
  for (size_t i = 0; i < COUNT_OF(FIELD_KINDS); i++)
    text_printf(&out, "{'!classes':'%s '%s}\n", FIELD_KINDS[i].classes, FIELD_KINDS[i].members);
  for (size_t i = 0; i < COUNT_OF(TRAITS); i++)
    text_printf(&out, "{'trait':'%s'}\n", TRAITS[i]);
  text_printf(&out, "{'name':'f'}\n{'!classes':'Op ','opDialect':%zu,'opName':'op'", dialect);
  text_printf(&out, ",'traits':[%zu,%zu,%zu,%zu]", traits,
              count_fields(fields, SUCCESSOR, false) ? traits + 1 : traits,
              count_fields(fields, OPERAND, true) > 1 ? traits + 2 : traits,
              count_fields(fields, RESULT, true) > 1 ? traits + 3 : traits);
  add_field_list(&out, "arguments", fields, OPERAND, ATTRIBUTE);
  add_field_list(&out, "results", fields, RESULT, RESULT);
  add_field_list(&out, "regions", fields, REGION, REGION);
  add_field_list(&out, "successors", fields, SUCCESSOR, SUCCESSOR);
  for (int is_type = 0; is_type < 2; is_type++) {
    const char *kind = is_type ? "Type" : "Attr";
    text_printf(&out, "}\n{'!classes':'%sDef ','cppType':'F%s','dialect':%zu,'mnemonic':'%s'", kind,
                kind, dialect, is_type ? "type" : "attr");
    add_field_list(&out, "parameters", fields, PARAMETER, PARAMETER);
  }
  text_add(&out, "}\n");
  VEC_EACH (c, &out)
    *c = *c == '\'' ? (char)'"' : *c;
  Digest digest = digest_open(text_str(&out));
  Text with_formats = {0};
  for (size_t i = 0; i < digest.lines.count; i++) {
    cJSON *record = cJSON_ParseWithLength(digest.lines.items[i].data, digest.lines.items[i].length);
    if (i > dialect)
      cJSON_AddStringToObject(record, "assemblyFormat", format);
    record_write(&with_formats, record);
  }
  digest_close(&digest);
  text_free(&out);
  return with_formats;
}

// Returns as many of the piece as the fields of that role have, and adds their numbers to `attrs`.
static const char *sample_of(Arena *arena, Fields fields, FieldRole role, uint64_t seed,
                             const char *piece, Text *attrs) {
  Text pieces = {0}, sizes = {0};
  VEC_EACH (field, &fields) {
    const FieldKind *kind = field->kind;
    size_t count = kind->least + random_below(&seed, kind->most - kind->least + 1);
    if (kind->role != role)
      continue;
    text_printf(&sizes, "%s%zu", sizes.count ? ", " : "", count);
    for (; count; count--) {
      text_add_comma(&pieces, pieces.count);
      if (kind->sample)
        text_printf(&pieces, "%.*s = %s", STR_ARG(field->name), kind->sample);
      else
        text_add(&pieces, piece);
    }
  }
  if (attrs && count_fields(fields, role, true) > 1)
    text_printf(attrs, "%sSegmentSizes = array<i32: %s>, ", role == RESULT ? "result" : "operand",
                text_string(&sizes));
  text_free(&sizes);
  return text_finish(&pieces, arena);
}

// A text would seldom fit a changed format, but the generic form is printed by any.
static const char *generic_sample(Arena *arena, Fields fields, uint64_t seed) {
  Text sizes = {0};
  const char *operands = sample_of(arena, fields, OPERAND, seed, "%x", &sizes),
             *results = sample_of(arena, fields, RESULT, seed, "i32", &sizes),
             *labels = sample_of(arena, fields, SUCCESSOR, seed, "^next", NULL),
             *regions = sample_of(arena, fields, REGION, seed, seed % 2 ? "{}" : "{^a:}", NULL),
             *attrs = sample_of(arena, fields, ATTRIBUTE, seed, NULL, NULL);
  return arena_printf(
      arena, "func.func @f(%%x: i32) {\n\"f.op\"(%s)%s %s {%s%s%stag} : (%s) -> (%s)\n%sreturn\n}",
      operands, *labels ? arena_printf(arena, "[%s]", labels) : "",
      *regions ? arena_printf(arena, "(%s)", regions) : "", text_finish(&sizes, arena), attrs,
      *attrs ? ", " : "", sample_of(arena, fields, OPERAND, seed, "i32", NULL), results,
      count_fields(fields, SUCCESSOR, false) ? "^next:\n" : "");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str text = {(const char *)data, size}, format = str_slice(text, 0, str_find(text, "\n"));
  Bundle bundle = {0};
  Arena *arena = &bundle.arena;
  Fields fields = fields_in(arena, text);
  Text digest = digest_around(fields, arena_string(arena, format));
  arena_push(arena, &bundle.parts, (BundlePart){.digest = text_str(&digest)});
  Library *library = library_new(&bundle);
  // A format that is refused leaves the op with its generic form.
  const OpInfo *info = registry_find_op(library->registry, str_from("f.op"));
  VEC_EACH (problem, &library->problems)
    CHECK(!strstr(problem->message, "the format of 'f.op'") || !info->format);
  use_library(library, str_after(text, format.length));
  if (info->format)
    use_library(library, str_from(generic_sample(arena, fields, str_hash(text))));
  library_delete(library);
  text_free(&digest);
  bundle_free(&bundle);
  if (failed_checks)
    abort();
  return 0;
}
