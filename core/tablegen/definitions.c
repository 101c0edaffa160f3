// Types and attributes. Their parameters are the fields of a record, so the format of one is read
// and printed as an op's is.
#include "tablegen/loader.h"

typedef struct {
  OpInfo syntax; // has no format if only C++ can read it
  const TypeInfo *namesake;
} Definition;

const OpInfo *definition_syntax(const void *data) {
  return &((const Definition *)data)->syntax;
}

static Str spell_body(Context *context, Arena *arena, const OpInfo *syntax, NamedAttrs parameters) {
  Text body = {0};
  Printer printer = {.out = &body, .registry = context->registry};
  format_print(&printer, &(Op){.info = syntax, .attrs = parameters});
  arena_free(&printer.arena);
  return str_from(text_finish(&body, arena));
}

// As MLIR would print it, so that equal ones have one spelling.
static Str read_body(Reader *reader, const OpInfo *syntax, NamedAttrs *parameters) {
  Arena scratch = {0};
  size_t start = reader_peek(reader, 0)->range.start;
  Draft draft = {.info = syntax, .name = range_at(start), .scratch = &scratch};
  if (reader_enter(reader))
    format_read(reader, &draft);
  reader->depth--;
  Str body = reader->failed ? str_from("")
                            : spell_body(reader->builder.context, reader->builder.arena, syntax,
                                         (NamedAttrs){draft.attrs.items, draft.attrs.count});
  if (body.length > LIMIT_TYPE_BYTES)
    reader_fail(reader, CODE_LIMIT, draft.name, "spelled out, this is past the limit of 1 MiB");
  if (parameters)
    *parameters = (NamedAttrs){
        ARENA_COPY(reader->builder.arena, draft.attrs.items, draft.attrs.count), draft.attrs.count};
  arena_free(&scratch);
  return body;
}

// Those that hold nothing of the text's own memory, since a type outlives that.
static const Attr *keep_parameters(Arena *arena, NamedAttrs all) {
  NamedAttrs kept = {0};
  VEC_EACH (each, &all)
    if (each->value->kind == ATTR_TYPE ||
        (each->value->kind == ATTR_INTEGER && each->value->number.integer >= 0))
      kept = named_attrs_with(arena, kept, each->name, ARENA_COPY(arena, each->value, 1));
  return attr_dictionary(arena, kept);
}

// C++ that writes its one parameter, a type, in any other way than `<type>` is rare.
static const Attr *guess_parameter(const Reader *reader, const OpInfo *syntax) {
  if (syntax->attrs.count != 1 || ((const Form *)syntax->attrs.items[0].info)->kind != FORM_TYPE ||
      !reader_at(reader, '<') || reader->is_trial)
    return NULL;
  Reader trial = reader_start_trial(reader);
  reader_advance(&trial);
  const Type *inner = read_type(&trial);
  bool is_so = reader_at(&trial, '>');
  reader_end_trial(&trial);
  return is_so ? keep_parameters(
                     &reader->builder.context->arena,
                     NAMED({syntax->attrs.items[0].name, attr_type(reader->builder.arena, inner)}))
               : NULL;
}

// Types are one by their spelling, so one that is read as ours first is ours, and can be compiled.
static const Type *read_loaded_type(Reader *reader, const TypeInfo *info, Range name) {
  const Definition *definition = info->data;
  const TypeInfo *namesake = reader->is_trying_namesake ? NULL : definition->namesake;
  if (namesake && namesake->read) {
    Reader trial = reader_start_trial(reader);
    trial.is_trying_namesake = true;
    namesake->read(&trial, namesake, name);
    reader_end_trial(&trial);
    if (!trial.failed && !info->format)
      return namesake->read(reader, namesake, name);
  }
  if (!info->format) {
    if (!reader_at(reader, '<') && reader_peek(reader, 0)->range.start == name.start)
      reader_give_up_on_syntax(reader);
    const Attr *parameters = guess_parameter(reader, &definition->syntax);
    Type *type = (Type *)read_opaque_type(reader, str_from(info->name));
    if (type->kind == TYPE_OPAQUE && !type->parameters)
      type->parameters = parameters;
    return type;
  }
  NamedAttrs parameters;
  Str body = read_body(reader, &definition->syntax, &parameters);
  const Type *type = reader_finish_type(
      reader, (Type){.info = info, .extra = body.length ? body.data : NULL}, name.start);
  if (type->info == info && !type->parameters)
    ((Type *)type)->parameters = keep_parameters(&reader->builder.context->arena, parameters);
  return type;
}

static const Attr *read_loaded_attr(Reader *reader, const AttrInfo *info) {
  return attr_of_dialect(reader->builder.arena, info,
                         read_body(reader, definition_syntax(info->data), NULL));
}

const Attr *definition_build_attr(const AttrInfo *info, Context *context, Arena *arena,
                                  const Attr *parameter) {
  const OpInfo *syntax = definition_syntax(info->data);
  if (syntax->attrs.count != 1)
    return NULL;
  return attr_of_dialect(
      arena, info,
      spell_body(context, arena, syntax, NAMED({syntax->attrs.items[0].name, parameter})));
}

static void fill_nothing(TypeGaps *gaps) {
  (void)gaps;
}

static Form *as_parameter(Loader *self, const Form *form, bool is_qualified) {
  Form *copy = ARENA_COPY(self->arena, form, 1);
  copy->is_parameter = true;
  copy->is_qualified = is_qualified;
  copy->element = form->element ? as_parameter(self, form->element, is_qualified) : NULL;
  return copy;
}

// Says whether we can read them all. `is_typed` learns of the one that stands after a `:`.
static bool load_parameters(Loader *self, OpInfo *syntax, const Record *record, bool *is_typed) {
  const cJSON *parameters = record_get(record, "parameters");
  AttrField *fields = ARENA_ARRAY(self->arena, AttrField,
                                  (size_t)cJSON_GetArraySize(record_get(parameters, "args")));
  syntax->attrs.items = fields;
  bool are_readable = true;
  EACH_ARGUMENT(argument, parameters) {
    const Record *parameter = digest_field(self->digest, argument, "value");
    const char *name = loader_text(self, argument, "name");
    if (record_is(parameter, "AttributeSelfTypeParameter")) {
      *is_typed = true;
      are_readable &=
          !strstr(record_text(record, "assemblyFormat"), arena_printf(self->arena, "$%s", name));
      continue;
    }
    const Form *plain = loader_parameter_form(self, record_get(argument, "value"));
    Form *form = as_parameter(self, plain, false);
    form->info.qualified = &as_parameter(self, plain, true)->info;
    are_readable &= form->kind != FORM_CODE;
    AttrField *field = &fields[syntax->attrs.count++];
    *field = (AttrField){name, &form->info, .is_optional = record_has(parameter, "defaultValue")};
    if (form->fallback)
      arena_push(self->arena, &self->defaults, (PendingDefault){field, form});
  }
  return are_readable;
}

static Definition *load_definition(Loader *self, const Record *record, bool *is_typed) {
  Definition *definition = ARENA_NEW(self->arena, Definition);
  OpInfo *syntax = &definition->syntax;
  *syntax = (OpInfo){.name = loader_full_name(self, record),
                     .traits = OP_LOADED,
                     .home = loader_home(self, record),
                     .format = loader_text(self, record, "assemblyFormat"),
                     .fill_types = fill_nothing};
  bool is_readable = load_parameters(self, syntax, record, is_typed) &&
                     !record_has(record, "hasCustomAssemblyFormat") &&
                     (*syntax->format || !syntax->attrs.count);
  const Format *format = is_readable ? format_of(self->library->registry, syntax) : NULL;
  if (format && format->error)
    loader_report(self, CODE_TABLEGEN, syntax->home, "the format of '%s' is wrong: %s",
                  syntax->name, format->error);
  if (!format || format->error || format->unknown_directive || format->is_for_ops)
    syntax->format = NULL;
  return definition;
}

static const char *classes_of(Loader *self, const Record *record) {
  Text classes = {0};
  const char *base = record_text(record, "cppBaseClassName"), *colon = strrchr(base, ':');
  text_add(&classes, colon ? colon + 1 : *base ? base : "Type");
  Arena scratch = {0};
  Records traits = loader_traits(self, record, &scratch);
  VEC_EACH (trait, &traits)
    text_printf(&classes, " %s",
                record_has(*trait, "cppInterfaceName") ? record_text(*trait, "cppInterfaceName")
                : record_has(*trait, "trait")          ? record_text(*trait, "trait")
                                                       : "-");
  arena_free(&scratch);
  return text_finish(&classes, self->arena);
}

const TypeInfo *load_type(Loader *self, const Record *record) {
  Definition *definition = load_definition(self, record, &(bool){false});
  const OpInfo *syntax = &definition->syntax;
  definition->namesake = map_get(&self->library->registry->types, str_from(syntax->name));
  TypeInfo info = {.name = syntax->name,
                   .summary = loader_prose(self, record, "summary"),
                   .read = read_loaded_type,
                   .data = definition,
                   .description = loader_prose(self, record, "description"),
                   .format = syntax->format,
                   .classes = classes_of(self, record),
                   .home = syntax->home};
  return ARENA_COPY(self->arena, &info, 1);
}

const AttrInfo *load_attr(Loader *self, const Record *record) {
  bool is_typed = false;
  const Definition *definition = load_definition(self, record, &is_typed);
  const OpInfo *syntax = &definition->syntax;
  AttrInfo info = {.kind = syntax->format ? ATTR_DIALECT : ATTR_OPAQUE,
                   .name = syntax->name,
                   .data = definition,
                   .summary = loader_prose(self, record, "summary"),
                   .description = loader_prose(self, record, "description"),
                   .format = syntax->format,
                   .classes = classes_of(self, record),
                   .home = syntax->home,
                   .is_typed = is_typed,
                   .read_body = syntax->format ? read_loaded_attr : NULL};
  return ARENA_COPY(self->arena, &info, 1);
}
