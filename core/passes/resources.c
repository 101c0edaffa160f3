// Large constants may stand at the end of a file, in hexadecimal, under a name that ops refer to.
#include "ir/text/lexer.h"
#include "passes/pass.h"
#include "support/number.h"

#define REFERENCE "dense_resource<"

// A blob starts with its alignment, in this many bytes.
enum { HEADER_DIGITS = 8 };

static Str unquoted(Str name) {
  return str_at(name, 0) == '"' ? str_slice(name, 1, name.length - 1) : name;
}

// From each name to the digits after its `: "0x`.
static Map find_blobs(Arena *arena, Str text) {
  Map blobs = {0};
  Token name = {0}, colon = {0};
  for (Token token = lex_mlir_token(text, 0); token.kind != TOKEN_END;
       name = colon, colon = token, token = lex_mlir_token(text, token.range.end)) {
    Str value = str_range(text, token.range);
    if (colon.kind != ':' || token.kind != TOKEN_STRING || !str_starts_with(value, "\"0x"))
      continue;
    Str digits = str_after(unquoted(value), strlen("0x"));
    map_put(&blobs, unquoted(str_range(text, name.range)), ARENA_COPY(arena, &digits, 1));
  }
  return blobs;
}

// The least significant byte comes first. False if a digit is none.
static bool read_bits(Str digits, uint64_t *bits) {
  *bits = 0;
  for (size_t at = 0; at < digits.length; at += 2) {
    uint64_t byte;
    if (!number_parse_unsigned((Str){(char[]){'0', 'x', digits.data[at], digits.data[at + 1]}, 4},
                               &byte))
      return false;
    *bits |= byte << (4 * at);
  }
  return true;
}

// NULL if the digits are not those of a value of the type.
static const Attr *decode(Arena *arena, Str digits, const Type *type) {
  size_t size = 2 * (size_t)type_byte_size(type->element);
  size_t count = (size_t)type_element_count(type);
  if (digits.length < HEADER_DIGITS || (digits.length - HEADER_DIGITS) / size != count ||
      (digits.length - HEADER_DIGITS) % size)
    return NULL;
  Number *elements = ARENA_ARRAY(arena, Number, count);
  for (size_t i = 0, at = HEADER_DIGITS; i < count; i++, at += size) {
    uint64_t bits;
    if (!read_bits(str_slice(digits, at, at + size), &bits))
      return NULL;
    elements[i] = number_from_bits(type->element, bits);
  }
  return attr_dense(arena, type, elements, count);
}

static bool is_reference(const Attr *attr) {
  return attr->kind == ATTR_OPAQUE && str_starts_with(attr->string, REFERENCE) && attr->type &&
         type_is_static(attr->type) && type_is_number(attr->type->element) &&
         number_holds(attr->type->element);
}

static bool load(PassRun *run, const Map *blobs, Op *op, const NamedAttr *attr) {
  Str reference = attr_text_without_type(attr->value);
  Str name = unquoted(str_trim(str_slice(reference, strlen(REFERENCE), reference.length - 1)));
  const Str *digits = map_get(blobs, name);
  if (!digits)
    return pass_fail(run, op, "the file has no resource '%.*s'", STR_ARG(name));
  const Attr *dense = decode(&run->module->arena, *digits, attr->value->type);
  if (!dense)
    return pass_fail(run, op, "the resource '%.*s' does not have the bytes of %s", STR_ARG(name),
                     attr->value->type->name);
  Builder builder = builder_new(run->module);
  rewrite_under(&builder, "load-resource", op);
  rewrite_set_attr(&builder, op, attr->name, dense);
  return true;
}

// They belong to the outermost module of a section.
static Str resources_of(const Op *module) {
  while (module && !op_attr(module, MODULE_RESOURCES))
    module = op_parent(module);
  return module ? op_attr(module, MODULE_RESOURCES)->string : str_from("");
}

static bool load_resources(PassRun *run) {
  Map blobs = find_blobs(&run->module->arena, resources_of(run->module->root));
  bool succeeded = true;
  EACH_NESTED_OP (op, run->module->root) {
    NamedAttrs attrs = op->attrs;
    VEC_EACH (attr, &attrs)
      if (succeeded && !op_has_trait(op, OP_FOREIGN) &&
          op_enclosing(op, OP_MODULE) == run->module->root && is_reference(attr->value))
        succeeded = load(run, &blobs, op, attr);
  }
  map_free(&blobs);
  return succeeded;
}

static bool has_resources(const Module *module, const PassSettings *settings) {
  (void)settings;
  bool has = op_attr(module->root, MODULE_RESOURCES);
  EACH_OP (section, op_body(module->root))
    has = has || (op_has_trait(section, OP_MODULE) && op_attr(section, MODULE_RESOURCES));
  return has;
}

const Pass LOAD_RESOURCES = {
    .name = "load-resources",
    .summary = "Replaces each `dense_resource<NAME>` by the numbers that the end of the file has "
               "for it.",
    .run = load_resources,
    .is_needed = has_resources,
};
