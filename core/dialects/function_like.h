// What the functions, calls and returns of the func, toy and llvm dialects have in common.
#pragma once

#include "dialects/dialect.h"

#define FUNCTION_ATTRS                                                        \
  REQUIRED("sym_name", &A_SYMBOL_NAME), REQUIRED("function_type", &A_TYPE),   \
      OPTIONAL("sym_visibility", &A_STRING), OPTIONAL("arg_attrs", &A_ARRAY), \
      OPTIONAL("res_attrs", &A_ARRAY)

// `@name(arguments) -> results attributes {...} {body}`. If the dialect has a type of its own for
// functions, its record is the `data` of the op's.
void function_read(Reader *reader, Draft *draft);
void function_print(Printer *printer, const Op *op, const char *elided);
// The same after an optional `private`.
void function_read_visible(Reader *reader, Draft *draft);
void function_print_visible(Printer *printer, const Op *op);

// The types of a call, each of which may have attributes: `(T {a}) -> (U {b})`.
void signature_read_with_attrs(Reader *reader, Draft *draft);
void signature_print_with_attrs(Printer *printer, const Op *op);
void signature_verify_attrs(Check *check, const Op *op);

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
// The attributes of one argument (in "arg_attrs") or result ("res_attrs") of a function or call.
NamedAttrs signature_attrs(const Op *op, const char *list, size_t index);
// Whether a call passes it a copy of what a pointer points to (`llvm.byval`).
bool function_copies_arguments(const Op *function);
// `llvm.noalias`: what is written through this argument is reached in no other way.
void function_set_noalias(Builder *builder, Op *function, size_t index);
bool function_has_noalias(const Op *function, size_t index);
