#include "dialects/function_like.h"

#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

// The types of a list of arguments or results, and a dictionary for each.
typedef struct {
  TypeList types;
  Vec(const Attr *) attrs;
  bool has_attrs;
} Entries;

static const Type *read_entry(Reader *reader, Draft *draft, Entries *entries, bool takes_attrs) {
  const Type *type = read_type(reader);
  Draft holder = {.scratch = draft->scratch};
  if (takes_attrs)
    read_attrs(reader, &holder);
  const Attr *attrs =
      attr_dictionary(reader->builder.arena, (NamedAttrs){holder.attrs.items, holder.attrs.count});
  arena_push(draft->scratch, &entries->types, type);
  arena_push(draft->scratch, &entries->attrs, attrs);
  entries->has_attrs |= attrs->count > 0;
  return type;
}

static void keep_attrs(Reader *reader, Draft *draft, const char *name, const Entries *entries) {
  if (entries->has_attrs)
    draft_set(draft, name,
              attr_array(reader->builder.arena, entries->attrs.items, entries->attrs.count));
}

static Arguments read_arguments(Reader *reader, Draft *draft, Type *type) {
  Entries entries = {0};
  Arguments names = {0};
  reader_expect(reader, '(');
  bool are_named = reader_at(reader, TOKEN_VALUE);
  while (reader_list_continues(reader, entries.types.count, ')')) {
    if (type->info && reader_accept(reader, '.')) {
      for (const char *rest = "..)"; *rest; rest++)
        reader_expect(reader, *rest);
      type->is_variadic = true;
      break;
    }
    if (are_named) {
      read_argument_name(reader, draft, &names, type_unknown(reader->builder.context));
      reader_expect(reader, ':');
    }
    const Type *argument = read_entry(reader, draft, &entries, true);
    if (are_named && !reader->failed)
      vec_last(&names)->type = argument;
    read_location(reader);
  }
  type->members = TYPES_OF(entries.types);
  keep_attrs(reader, draft, "arg_attrs", &entries);
  return names;
}

static Types read_results(Reader *reader, Draft *draft) {
  Entries entries = {0};
  if (!reader_accept(reader, TOKEN_ARROW))
    return (Types){0};
  if (!reader_accept(reader, '('))
    read_entry(reader, draft, &entries, false);
  else
    while (reader_list_continues(reader, entries.types.count, ')'))
      read_entry(reader, draft, &entries, true);
  keep_attrs(reader, draft, "res_attrs", &entries);
  return TYPES_OF(entries.types);
}

void signature_read_with_attrs(Reader *reader, Draft *draft) {
  Type type = {0};
  size_t start = reader_peek(reader, 0)->range.start;
  read_arguments(reader, draft, &type);
  if (!reader_at(reader, TOKEN_ARROW))
    reader_expect(reader, TOKEN_ARROW);
  draft_add_results(draft, read_results(reader, draft));
  if (type.members.count != draft->operands.count)
    reader_fail(reader, CODE_TYPE, range_new(start, reader_previous_end(reader)),
                "this signature has %zu input%s, but there are %zu operands", type.members.count,
                plural(type.members.count), draft->operands.count);
  for (size_t i = 0; i < type.members.count; i++)
    draft_type_operand(reader, draft, i, type.members.items[i]);
}

void function_read(Reader *reader, Draft *draft) {
  const Attr *name = read_symbol(reader, ATTR_STRING);
  if (!reader->failed)
    draft_set(draft, "sym_name", name);
  Type type = {.kind = TYPE_FUNCTION, .info = draft->info->data};
  Arguments names = read_arguments(reader, draft, &type);
  type.results = read_results(reader, draft);
  if (type.info && type.results.count == 1 &&
      str_is(str_from(type.results.items[0]->name), "!llvm.void"))
    type.results.count = 0;
  if (!reader->failed)
    draft_set(draft, "function_type",
              attr_type(reader->builder.arena, type_get(reader->builder.context, type)));
  if (reader_accept_word(reader, "attributes"))
    read_attrs(reader, draft);

  if (!reader_at(reader, '{') && !reader_at_word(reader, "loc") && !reader_at_operation_end(reader))
    reader_expected(reader, type.results.count ? "'{'" : "'->' or '{'");
  // Where the brackets do not balance, or an indented op with results follows, the `{` is lost.
  bool is_before_body = reader_at_operation(reader) &&
                        reader_indentation_at(reader, reader_peek(reader, 0)->range.start) >
                            reader_indentation_at(reader, draft->name.start);
  if (reader_at(reader, '{') || reader->lacks_brace || is_before_body) {
    Region *body = read_region(reader, draft, names);
    if (!body->first)
      rewrite_add_block(&reader->builder, body, NULL, type.members);
  } else {
    draft_add_region(reader, draft);
  }
}

void function_read_visible(Reader *reader, Draft *draft) {
  Str word = reader_text(reader);
  if (reader_at(reader, TOKEN_WORD) && str_is_one_of(word, "private public nested")) {
    reader_advance(reader);
    if (!str_is(word, "public"))
      draft_set(draft, "sym_visibility", attr_text(reader->builder.arena, ATTR_STRING, word));
  }
  function_read(reader, draft);
}

static void print_entry(Printer *printer, const Type *type, const Attr *attrs, size_t index) {
  print_type(printer, type);
  if (attrs && attrs->items[index]->count) {
    print_text(printer, " ");
    attr_print(printer->out, attrs->items[index]);
  }
}

static void print_results(Printer *printer, const Op *op, Types results) {
  const Attr *attrs = op_attr(op, "res_attrs");
  if (!attrs || !results.count)
    types_print_results(printer->out, results);
  for (size_t i = 0; attrs && i < results.count; i++) {
    print_text(printer, i ? ", " : "(");
    print_entry(printer, results.items[i], attrs, i);
    print_text(printer, i + 1 == results.count ? ")" : "");
  }
}

void signature_print_with_attrs(Printer *printer, const Op *op) {
  print_text(printer, "(");
  for (size_t i = 0; i < op->operand_count; i++) {
    text_add_comma(printer->out, i);
    print_entry(printer, op_operand_type(op, i), op_attr(op, "arg_attrs"), i);
  }
  print_text(printer, ") -> ");
  print_results(printer, op, values_types(&printer->arena, op_results(&printer->arena, op)));
}

void function_print(Printer *printer, const Op *op, const char *elided) {
  const Type *type = function_type(op);
  print_text(printer, " ");
  attr_print_symbol(printer->out, symbol_name(op));
  print_text(printer, "(");
  for (size_t i = 0; i < type->members.count; i++) {
    text_add_comma(printer->out, i);
    if (op_body(op)) {
      print_value(printer, block_argument(op_body(op), i));
      print_text(printer, ": ");
    }
    print_entry(printer, type->members.items[i], op_attr(op, "arg_attrs"), i);
  }
  print_text(printer, !type->is_variadic ? ")" : type->members.count ? ", ...)" : "...)");

  if (type->results.count) {
    print_text(printer, " -> ");
    print_results(printer, op, type->results);
  }
  print_attrs(
      printer, op, " attributes ",
      arena_printf(&printer->arena, "sym_name function_type arg_attrs res_attrs %s", elided));
  if (op_body(op)) {
    print_text(printer, " ");
    print_region(printer, op->regions[0], REGION_PLAIN);
  }
}

void function_print_visible(Printer *printer, const Op *op) {
  const Attr *visibility = op_attr(op, "sym_visibility");
  if (visibility && !str_is(visibility->string, "public"))
    text_printf(printer->out, " %s", visibility->string.data);
  function_print(printer, op, "sym_visibility");
}

static void check_dictionaries(Check *check, const char *name, size_t count) {
  const Attr *attrs = op_attr(check->op, name);
  bool valid = !attrs || attrs->count == count;
  for (size_t i = 0; attrs && i < attrs->count; i++)
    valid &= attrs->items[i]->kind == ATTR_DICTIONARY;
  check_that(check, valid, "needs '%s' to be %zu dictionaries", name, count);
}

void signature_verify_attrs(Check *check, const Op *op) {
  check_dictionaries(check, "arg_attrs", op->operand_count);
  check_dictionaries(check, "res_attrs", op->result_count);
}

void function_verify(Check *check, const Op *op) {
  const Type *type = function_type(op);
  const Attr *visibility = op_attr(op, "sym_visibility");
  const TypeInfo *own_type = op->info->data;
  check_that(check, own_type ? type->info == own_type : type->kind == TYPE_FUNCTION,
             "needs a function type, not %s", type->name);
  check_that(check, !own_type || type->results.count <= 1, "can have at most one result");
  check_that(check, op_body(op) || own_type || visibility,
             "has no body, so it must be declared 'private'");
  check_in_module(check, op);
  check_dictionaries(check, "arg_attrs", type->members.count);
  check_dictionaries(check, "res_attrs", type->results.count);
  Arena scratch = {0};
  check_that(check,
             !op_body(op) || types_equal(type->members,
                                         values_types(&scratch, VALUES_OF(op_body(op)->arguments))),
             "needs an entry block with the arguments of its type, %s", type->name);
  arena_free(&scratch);
}

const Op *return_function(Check *check, const Op *op) {
  const Op *parent = op_parent(op);
  check_that(check, op_has_trait(parent, OP_FUNCTION | OP_FOREIGN),
             "must stand directly in a function");
  return op_has_trait(parent, OP_FUNCTION) ? parent : NULL;
}

void return_verify(Check *check, const Op *op) {
  const Op *function = return_function(check, op);
  if (!function)
    return;
  check_that(check, op_in_dialect(op, "llvm") || !op_in_dialect(function, "llvm"),
             "cannot end a '%s'", function->info->name);
  if (!check_operand_types(check, operands_from(op, 0), function_type(function)->results,
                           "the function's result type"))
    diagnostics_note(check->diagnostics, check->reported, function->range,
                     "the function is declared here");
}

bool call_check_callee(Check *check, const Op *definition) {
  const Attr *type = op_attr(definition, "function_type");
  return check_that(check, op_has_trait(definition, OP_FUNCTION),
                    "calls '@%.*s', which is not a function", STR_ARG(symbol_name(definition))) &&
         type && type->kind == ATTR_TYPE;
}

void call_verify_symbol(Check *check, const Op *op, const Op *definition) {
  if (!call_check_callee(check, definition))
    return;
  const Type *type = function_type(definition);
  Segment operands = operands_from(op, 0);
  if (type->is_variadic)
    operands.count = MIN(operands.count, type->members.count);
  Text callee = {0}; // not printed with a format: the editor checks every call at every edit
  text_add(&callee, "'@");
  text_add_str(&callee, symbol_name(definition));
  text_add_char(&callee, '\'');
  check_that(check, !op_in_dialect(op, "llvm") || op_in_dialect(definition, "llvm"),
             "can only call an 'llvm.func'");
  check_operand_types(check, operands, type->members, text_string(&callee));
  check_result_types(check, type->results, text_string(&callee));
  text_free(&callee);
}

Op *build_function(Builder *builder, const OpInfo *info, const char *name, const Type *type,
                   bool has_body) {
  Op *function =
      build_op(builder, info,
               (OpParts){.attrs = NAMED({"sym_name", attr_string(builder->arena, name)},
                                        {"function_type", attr_type(builder->arena, type)})});
  if (has_body)
    rewrite_add_block(builder, function->regions[0], NULL, type->members);
  return function;
}

Op *build_call(Builder *builder, const OpInfo *info, const Op *callee, Values arguments) {
  const Attr *name = attr_text(builder->arena, ATTR_SYMBOL, symbol_name(callee));
  return build_op(
      builder, info,
      (OpParts){arguments, function_type(callee)->results, NAMED({"callee", name}), NULL});
}

NamedAttrs signature_attrs(const Op *op, const char *list, size_t index) {
  const Attr *all = op_attr(op, list);
  const Attr *own = all && all->kind == ATTR_ARRAY && index < all->count ? all->items[index] : NULL;
  return own && own->kind == ATTR_DICTIONARY ? (NamedAttrs){own->entries, own->count}
                                             : (NamedAttrs){0};
}

bool function_copies_arguments(const Op *function) {
  for (size_t i = 0; i < function_type(function)->members.count; i++)
    if (named_attrs_find(signature_attrs(function, "arg_attrs", i), "llvm.byval"))
      return true;
  return false;
}

#define NOALIAS "llvm.noalias"

void function_set_noalias(Builder *builder, Op *function, size_t index) {
  Arena *arena = builder->arena;
  size_t count = function_type(function)->members.count;
  const Attr **items = ARENA_ARRAY(arena, const Attr *, count);
  for (size_t i = 0; i < count; i++) {
    NamedAttrs attrs = signature_attrs(function, "arg_attrs", i);
    items[i] = attr_dictionary(
        arena, i == index ? named_attrs_with(arena, attrs, NOALIAS, attr_unit()) : attrs);
  }
  rewrite_set_attr(builder, function, "arg_attrs", attr_array(arena, items, count));
}

bool function_has_noalias(const Op *function, size_t index) {
  return named_attrs_find(signature_attrs(function, "arg_attrs", index), NOALIAS);
}
