// What the functions, calls and returns of the func, toy and llvm dialects have in common.
#pragma once

#include "dialects/dialect.h"

#define FUNCTION_ATTRS                                                            \
  REQUIRED("sym_name", ATTR_STRING), REQUIRED("function_type", ATTR_TYPE),        \
      OPTIONAL("sym_visibility", ATTR_STRING), OPTIONAL("arg_attrs", ATTR_ARRAY), \
      OPTIONAL("res_attrs", ATTR_ARRAY)

// `@name(arguments) -> results attributes {...} {body}`. `kind` is that of the function's type.
void function_read(Reader *reader, Draft *draft, TypeKind kind);
void function_print(Printer *printer, const Op *op, const char *elided);
// The same after an optional `private`.
void function_read_visible(Reader *reader, Draft *draft);
void function_print_visible(Printer *printer, const Op *op);

void function_verify(Check *check, const Op *op);
// The function that a return op leaves; NULL, after an error if it is in the wrong place.
const Op *return_function(Check *check, const Op *op);
void return_verify(Check *check, const Op *op);
bool call_check_callee(Check *check, const Op *definition);
void call_verify_symbol(Check *check, const Op *op, const Op *definition);

// A function with an empty entry block, or with no body.
Op *build_function(Builder *builder, const OpInfo *info, const char *name, const Type *type,
                   bool has_body);
Op *build_call(Builder *builder, const OpInfo *info, const Op *callee, Values arguments);
// `llvm.noalias`: what is written through this argument is reached in no other way.
void function_set_noalias(Arena *arena, Op *function, size_t index);
bool function_has_noalias(const Op *function, size_t index);
