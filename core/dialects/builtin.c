#include "dialects/builtin.h"

#include "dialects/directives.h"
#include "ir/verifier.h"

Op *build_module(Builder *builder) {
  Op *module = build_op(builder, &BUILTIN_MODULE, (OpParts){0});
  rewrite_add_block(builder, module->regions[0], NULL, (Types){0});
  return module;
}

Module *module_new(Context *context) {
  Module *module = NEW(Module);
  module->context = context;
  Builder builder = builder_new(module);
  module->root = build_module(&builder);
  return module;
}

static void read_module(Reader *reader, Draft *draft) {
  if (reader_at(reader, TOKEN_SYMBOL))
    draft_set(draft, "sym_name", read_symbol(reader, ATTR_STRING));
  if (reader_accept_word(reader, "attributes"))
    read_attrs(reader, draft);
  Region *body = read_region(reader, draft, (Arguments){0});
  if (!body->first)
    rewrite_add_block(&reader->builder, body, NULL, (Types){0});
}

static void print_module(Printer *printer, const Op *op) {
  if (symbol_name(op).length) {
    print_text(printer, " ");
    attr_print_symbol(printer->out, symbol_name(op));
  }
  print_attrs(printer, op, " attributes ", "sym_name");
  print_text(printer, " ");
  print_region(printer, op->regions[0], REGION_PLAIN);
}

static void verify_module_op(Check *check, const Op *op) {
  (void)op;
  check_single_block(check, 0, (Types){0});
}

const OpInfo BUILTIN_MODULE = {
    .name = "builtin.module",
    .short_name = "module",
    .summary = "Holds functions and globals. A file without one has it implicitly.",
    .example = "module { func.func private @f() }",
    .traits = OP_MODULE,
    .attrs = ATTRS(OPTIONAL("sym_name", &A_STRING)),
    .regions = REGIONS("body"),
    .read = read_module,
    .print = print_module,
    .verify = verify_module_op,
};

static bool is_not_one_to_one(const Op *op) {
  return op->operand_count != 1 || op->result_count != 1;
}

static Value *fold_cast(Builder *builder, Op *op) {
  (void)builder;
  if (is_not_one_to_one(op))
    return NULL;
  Value *source = op_operand(op, 0);
  if (source->type != op_result(op)->type && op_is(source->op, op->info) &&
      !is_not_one_to_one(source->op))
    source = op_operand(source->op, 0);
  return source->type == op_result(op)->type ? source : NULL;
}

const OpInfo BUILTIN_CAST = {
    .name = "builtin.unrealized_conversion_cast",
    .short_name = "unrealized_conversion_cast",
    .summary = "Joins two types that a partial conversion left meeting. It computes nothing.",
    .example = "%b = builtin.unrealized_conversion_cast %a : i32 to !toy.int<32>",
    .traits = OP_PURE,
    .operands = FIELDS(MANY("inputs", &T_ANY)),
    .results = FIELDS(MANY("outputs", &T_ANY)),
    .format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
    .needs_generic_form = is_not_one_to_one,
    .rules = RULES({"cancel-casts", .fold = fold_cast}),
};

const Dialect BUILTIN_DIALECT = {
    .name = "builtin",
    .summary = "Modules and conversion casts.",
    .ops = OP_TABLE(BUILTIN_OPS),
    .directives = TABLE(Directive, &TYPED_VALUE, &SAME_OR_SIGNATURE, &DYNAMIC_INDEX_LIST,
                        &OPTIONAL_INDEX_LIST, &ASYNC_DEPENDENCIES),
    .bare_ops = "assume_alignment atomic_rmw dma_start dma_wait memref_reshape tensor_load "
                "tensor_store tensor_to_memref",
    .old_name = "std",
};
