// What the attributes, properties and parameters of a digest are, and their constants.
#include "tablegen/loader.h"

static Str without_namespaces(Str name) {
  name = str_trim(name);
  for (size_t at;
       (at = str_find(str_slice(name, 0, str_find(name, "<")), "::")) < str_find(name, "<");)
    name = str_after(name, at + strlen("::"));
  return name;
}

// Of `Template<Argument>`.
static Str template_argument(Str name) {
  return str_slice(name, str_find(name, "<") + 1, name.length - str_ends_with(name, ">"));
}

static Form *form_new(Loader *self, FormKind kind) {
  Form *form = ARENA_NEW(self->arena, Form);
  form->kind = kind;
  form->condition = loader_condition(self, NULL);
  return form;
}

static void take_class(Loader *self, Form *form, Str cpp_type) {
  Str word = without_namespaces(cpp_type);
  const CxxClass *class = cxx_class_find(self->classes, cpp_type);
  bool is_array = str_starts_with(word, "Dense") && str_ends_with(word, "ArrayAttr");
  form->name = class ? class->name : NULL;
  form->kind = str_ends_with(word, "Type")                   ? FORM_TYPE
               : form->name                                  ? FORM_DEFINED
               : !is_array || str_is(word, "DenseArrayAttr") ? FORM_ANY
               : word.data[strlen("Dense")] != 'F'           ? FORM_INTEGERS
                                                             : FORM_CODE;
  if (form->kind == FORM_INTEGERS)
    form->info.width = (unsigned)MAX(strtoul(word.data + strlen("DenseI"), NULL, 10), 1);
  form->first_token = str_is(word, "StringAttr")             ? TOKEN_STRING
                      : str_is(word, "ArrayAttr")            ? '['
                      : str_ends_with(word, "SymbolRefAttr") ? TOKEN_SYMBOL
                                                             : 0;
  form->condition = (Condition){
      loader_expression(self, arena_printf(self->arena, "isa<%.*s>($_self)", STR_ARG(cpp_type))),
      arena_printf(self->arena, "a %.*s", STR_ARG(word))};
}

// As MLIR's FieldParser reads a value of a C++ type.
static Form *form_of_cpp_type(Loader *self, Str cpp_type, size_t depth) {
  Str word = without_namespaces(cpp_type);
  Form *form = form_new(self, FORM_CODE);
  bool is_list = str_starts_with(word, "ArrayRef<") || str_starts_with(word, "SmallVector<");
  if ((is_list || str_starts_with(word, "optional<")) && depth < 2) {
    Form *inner = form_of_cpp_type(self, template_argument(word), depth + 1);
    if (!is_list || inner->kind == FORM_CODE || inner->kind == FORM_LIST)
      return is_list ? form : inner;
    form_connect(inner);
    form->kind = FORM_LIST;
    form->element = inner;
  } else if (str_is_one_of(word, "int unsigned size_t int8_t int16_t int32_t int64_t uint8_t "
                                 "uint16_t uint32_t uint64_t long") ||
             str_is(word, "unsigned int")) {
    size_t digits = 0;
    while (digits < word.length && !char_is_digit(word.data[digits]))
      digits++;
    form->kind = FORM_INTEGER;
    form->is_unsigned = char_is_one_of(word.data[0], "us");
    form->info.width = digits < word.length ? (unsigned)strtoul(word.data + digits, NULL, 10)
                       : str_is_one_of(word, "size_t long") ? 64
                                                            : 32;
  } else if (str_is_one_of(word, "float double")) {
    form->kind = FORM_REAL;
    form->info.width = word.data[0] == 'f' ? 32 : 64;
  } else if (str_is_one_of(word, "bool string StringRef")) {
    form->kind = word.data[0] == 'b' ? FORM_BOOL : FORM_STRING;
  } else if (str_ends_with(word, "Type") || str_ends_with(word, "Attr") ||
             str_is(word, "Attribute")) {
    take_class(self, form, str_trim(cpp_type));
    // Only these are surely no enumeration, or other class with such a name.
    if (form->kind == FORM_TYPE && !form->name && !cxx_is_understood(form->condition.predicate))
      form->kind = FORM_CODE;
  }
  return form;
}

static const Constant *constant_of(Loader *self, const Form *form, const char *code) {
  Constant constant = {.form = form};
  if (form->enumeration && !enumeration_evaluate(form->enumeration, code, &constant.value))
    return NULL;
  if (!form->enumeration)
    constant.code = loader_expression(self, code);
  return constant.code && !cxx_is_understood(constant.code) ? NULL
                                                            : ARENA_COPY(self->arena, &constant, 1);
}

// `T()` is zero, or nothing at all.
static const Constant *cpp_default(Loader *self, const Form *form, const char *code) {
  bool is_blank = str_ends_with(str_from(code), "()") && !strstr(code, "$");
  if (!is_blank || (form->enumeration && !strstr(code, "optional")))
    return strstr(code, "nullopt") ? NULL : constant_of(self, form, code);
  if (strstr(code, "optional") || form->kind < FORM_INTEGER || form->kind == FORM_TYPE)
    return NULL;
  return constant_of(self, form,
                     form->kind == FORM_LIST     ? "{}"
                     : form->kind == FORM_STRING ? "\"\""
                                                 : "0");
}

static const Record *find_enum(const Loader *self, const Record *record) {
  return record_is(record, "EnumInfo EnumAttrInfo") ? record
                                                    : digest_field(self->digest, record, "enum");
}

static Form *enum_form(Loader *self, const Record *record, EnumPlace place) {
  Form *form = form_new(self, FORM_ENUM);
  form->enumeration = loader_enumeration(self, record);
  form->place = place;
  return form;
}

// Without `OptionalAttr`, `DefaultValuedAttr` and their kin around it.
static const Record *base_of(const Loader *self, const Record *record) {
  for (size_t depth = 0; depth < LIMIT_NESTING; depth++) {
    const Record *inner = digest_field(self->digest, record, "baseAttr");
    if (!inner && !record_is(record, "OptionalProp"))
      inner = digest_field(self->digest, record, "baseProperty");
    if (!inner)
      break;
    record = inner;
  }
  return record;
}

static Form *property_form(Loader *self, const Record *record, const Record *base) {
  Str storage = str_from(record_text(base, "storageType"));
  Form *form =
      record_is(base, "_cls_UnitProp UnitProp") || str_is(str_from(record_name(base)), "UnitProp")
          ? form_new(self, FORM_UNIT)
      : record_is(base, "EnumProp") && !record_is(base, "NamedEnumProp EnumPropWithAttrForm")
          ? enum_form(self, find_enum(self, base), ENUM_AS_PROPERTY)
      : record_is(base, "ArrayProp OptionalProp") ? form_new(self, FORM_CODE)
                                                  : form_of_cpp_type(self, storage, 0);
  form->place = ENUM_AS_PROPERTY;
  form->condition.summary = loader_text(self, record, "summary");
  if (form->kind != FORM_CODE && record_has(record, "defaultValue"))
    form->fallback = cpp_default(self, form, record_text(record, "defaultValue"));
  if (form->kind != FORM_CODE && !record_has(record, "defaultValue"))
    form->blank = cpp_default(self, form, "T()");
  form->is_always_there = true;
  return form;
}

static Form *attr_form(Loader *self, const Record *record, const Record *base) {
  const Record *enumeration = find_enum(self, base);
  const Record *value_type = digest_field(self->digest, record, "valueType");
  Form *form = enumeration && enumeration == base ? enum_form(self, base, ENUM_IN_OP)
                                                  : form_new(self, FORM_ANY);
  if (form->kind != FORM_ENUM)
    take_class(self, form, str_trim(str_from(record_text(base, "storageType"))));
  if (form->kind == FORM_TYPE)
    form->kind = FORM_ANY;
  if (enumeration && form->kind == FORM_DEFINED)
    form->enumeration = loader_enumeration(self, enumeration);
  if (str_is(str_from(record_name(base)), "SymbolNameAttr"))
    form->kind = FORM_SYMBOL_NAME;
  else if (str_is(str_from(record_name(base)), "UnitAttr"))
    form->kind = FORM_UNIT;
  else if (form->kind == FORM_ANY && record_has(value_type, "builderCall"))
    form->kind = FORM_TYPED;
  form->value_type = form->kind == FORM_TYPED ? loader_constraint(self, value_type) : NULL;
  form->condition = loader_condition(self, record);
  form->is_always_there = !record_has(record, "isOptional");
  return form;
}

const Form *loader_form(Loader *self, const Record *record) {
  Form *form = map_get_pointer(&self->forms, record);
  if (form)
    return form;
  bool is_property = record_is(record, "Property");
  form = (is_property ? property_form : attr_form)(self, record, base_of(self, record));
  form_connect(form);
  map_put_pointer(&self->forms, record, form);
  if (!is_property && form->kind != FORM_UNIT && record_has(record, "defaultValue"))
    form->fallback = loader_constant(self, record, record_text(record, "defaultValue"));
  return form;
}

const Constant *loader_constant(Loader *self, const Record *attr, const char *code) {
  const Form *form = loader_form(self, attr);
  if (form->enumeration || record_is(attr, "Property"))
    return constant_of(self, form, code);
  Text call = {0};
  text_add(&call, record_text(attr, "constBuilderCall"));
  for (size_t at = 0; (at += str_find(str_after(text_str(&call), at), "$0")) < call.count;
       at += strlen(code))
    text_replace(&call, range_new(at, at + strlen("$0")), str_from(code));
  const Constant *constant = constant_of(self, form, text_string(&call));
  text_free(&call);
  return constant;
}

// An EnumParameter has only the C++ name of its enumeration.
static const Record *enum_of_parameter(const Loader *self, const Record *parameter) {
  const Record *found = digest_field(self->digest, parameter, "enum");
  const char *wanted = record_text(parameter, "cppType");
  EACH_ENTRY(entry, found ? NULL : digest_roots(self->digest, "EnumInfo"))
  if (strcmp(record_text(digest_record(self->digest, entry), "cppType"), wanted) == 0)
    found = digest_record(self->digest, entry);
  return found;
}

const Form *loader_parameter_form(Loader *self, const cJSON *parameter) {
  const Record *record = digest_record(self->digest, parameter);
  const char *cpp_type =
      cJSON_IsString(parameter) ? parameter->valuestring : record_text(record, "cppType");
  const Record *enumeration =
      record_is(record, "EnumParameter") ? enum_of_parameter(self, record) : NULL;
  Form *form = enumeration                       ? enum_form(self, enumeration, ENUM_AS_PARAMETER)
               : record_has(record, "hasParser") ? form_new(self, FORM_CODE)
                                                 : form_of_cpp_type(self, str_from(cpp_type), 0);
  if (record_is(record, "TypeConstraint AttrConstraint") && !enumeration &&
      !record_is(record, "EnumInfo"))
    form->condition = loader_condition(self, record);
  if (record_has(record, "defaultValue") && form->kind != FORM_CODE)
    form->fallback = cpp_default(self, form, record_text(record, "defaultValue"));
  form_connect(form);
  return form;
}

static const Attr *of_cpp_value(const Form *form, CxxValue value, Context *context, Arena *arena) {
  if (value.kind == CXX_ATTR)
    return value.attr;
  if (value.kind == CXX_TYPE)
    return attr_type(arena, value.type);
  if (value.kind == CXX_STRING && form->kind == FORM_STRING)
    return attr_text(arena, ATTR_STRING, value.string);
  if (value.kind == CXX_LIST && form->kind == FORM_LIST && !value.list.count)
    return attr_array(arena, NULL, 0);
  if (value.kind == CXX_INTEGER &&
      (form->kind == FORM_INTEGER || form->kind == FORM_BOOL || form->kind == FORM_UNIT))
    return attr_integer(arena, type_integer(context, MAX(form->info.width, 1)), value.integer);
  if (form->kind != FORM_REAL || (value.kind != CXX_REAL && value.kind != CXX_INTEGER))
    return NULL;
  const Type *type = type_float(context, form->info.width);
  return attr_number(
      arena, type,
      number_fit(type,
                 (Number){.real = value.kind == CXX_REAL ? value.real : (double)value.integer}));
}

const Attr *constant_build(const Constant *self, Context *context, Arena *arena) {
  const Form *form = self->form;
  if (self->code)
    return of_cpp_value(form, cxx_evaluate(self->code, &(CxxScope){context, .arena = arena}),
                        context, arena);
  const Attr *integer =
      attr_integer(arena, type_integer(context, form->enumeration->width), self->value);
  if (form->kind != FORM_DEFINED)
    return integer;
  const AttrInfo *info = map_get(&context->registry->attrs, str_from(form->name));
  if (info && info->home.path)
    return info->read_body ? definition_build_attr(info, context, arena, integer) : NULL;
  Text body = {0};
  enumeration_print(form->enumeration, &body, self->value, ENUM_AS_PARAMETER);
  const Attr *attr = info ? attr_of_dialect(arena, info, text_str(&body)) : NULL;
  text_free(&body);
  return attr;
}

static bool is_cpp_value(const Form *self, const Attr *attr) {
  switch (self->kind) {
  case FORM_ENUM:
    return attr->kind == ATTR_INTEGER && enumeration_has(self->enumeration, attr->number.integer) &&
           (self->place != ENUM_IN_OP ||
            (attr->type->width == self->enumeration->width && attr->type->name[0] == 'i' &&
             attr->type->kind == TYPE_INTEGER));
  case FORM_UNIT: // a property that is not set is `false`
    return attr->kind == ATTR_UNIT ||
           (self->fallback && attr->kind == ATTR_INTEGER && attr->type->width == 1);
  case FORM_BOOL:
    return attr->kind == ATTR_INTEGER && attr->type->width == 1;
  case FORM_INTEGER:
    return attr->kind == ATTR_INTEGER;
  case FORM_REAL:
    return attr->kind == ATTR_FLOAT;
  case FORM_STRING:
    return attr->kind == ATTR_STRING;
  default:
    return true;
  }
}

Verdict form_accepts(const Form *self, const Attr *attr) {
  if (!is_cpp_value(self, attr))
    return VERDICT_NO;
  return cxx_holds(self->condition.predicate,
                   self->kind == FORM_TYPE ? cxx_type(attr->type) : cxx_attr(attr));
}
