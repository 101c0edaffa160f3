// The scf dialect's ops that run one region once, besides `scf.if`.
#include "dialects/loop_like.h"
#include "dialects/scf.h"
#include "ir/verifier.h"

static void read_execute_region(Reader *reader, Draft *draft) {
  read_arrow_results(reader, draft);
  if (reader_accept_word(reader, "no_inline"))
    draft_set(draft, "no_inline", attr_unit());
  read_region(reader, draft, (Arguments){0});
  read_attrs(reader, draft);
}

static void print_execute_region(Printer *printer, const Op *op) {
  print_arrow_results(printer, op);
  print_text(printer, op_attr(op, "no_inline") ? " no_inline " : " ");
  print_region(printer, op->regions[0], REGION_PLAIN);
  print_attrs(printer, op, " ", "no_inline");
}

static void verify_execute_region(Check *check, const Op *op) {
  check_that(check, op_body(op) && !op_body(op)->arguments.count,
             "needs a first block with no arguments");
}

const OpInfo SCF_EXECUTE_REGION = {
    .name = "scf.execute_region",
    .summary = "Runs its region once. That may have several blocks, wherever the op stands.",
    .example = "%y = scf.execute_region -> f32 { scf.yield %x : f32 }",
    .results = FIELDS(MANY("results", &T_ANY)),
    .attrs = ATTRS(OPTIONAL("no_inline", &A_UNIT)),
    .regions = REGIONS("body"),
    .read = read_execute_region,
    .print = print_execute_region,
    .may_be_foreign = true,
    .verify = verify_execute_region,
};

// The default comes last in the text, and first among the regions.
static void read_index_switch(Reader *reader, Draft *draft) {
  read_operand(reader, draft);
  read_attrs(reader, draft);
  if (reader_accept(reader, TOKEN_ARROW)) {
    do
      draft_add_results(draft, read_result_types(reader));
    while (reader_accept(reader, ','));
  }
  Vec(int64_t) cases = {0};
  while (reader_accept_word(reader, "case")) {
    int64_t value = read_integer(reader);
    arena_push(draft->scratch, &cases, value);
    read_terminated_region(reader, draft, (Arguments){0});
  }
  draft_set(draft, "cases", build_integers_attr(&reader->builder, 64, cases.items, cases.count));
  reader_expect_word(reader, "default");
  read_terminated_region(reader, draft, (Arguments){0});
  Region **regions = draft->regions.items, *last = regions[cases.count];
  memmove(regions + 1, regions, cases.count * sizeof *regions);
  regions[0] = last;
}

static void print_index_switch(Printer *printer, const Op *op) {
  print_text(printer, " ");
  print_value(printer, op_operand(op, 0));
  print_attrs(printer, op, " ", "cases");
  print_text(printer, op->result_count ? " -> " : "");
  print_types(printer, values_types(&printer->arena, op_results(&printer->arena, op)));
  for (size_t i = 1; i <= op->region_count; i++) {
    print_new_line(printer);
    if (i < op->region_count)
      text_printf(printer->out, "case %lld ", (long long)op_attr(op, "cases")->integers[i - 1]);
    else
      print_text(printer, "default ");
    print_region(printer, op->regions[i % op->region_count], REGION_PLAIN);
  }
}

static void verify_index_switch(Check *check, const Op *op) {
  const Attr *cases = op_attr(op, "cases");
  check_that(check, cases->count + 1 == op->region_count, "needs a region for each case");
  Map seen = {0};
  for (size_t i = 0; i < cases->count; i++) {
    check_that(check, !map_get_id(&seen, (uint64_t)cases->integers[i]), "has the case %lld twice",
               (long long)cases->integers[i]);
    map_put_id(&seen, (uint64_t)cases->integers[i], op);
  }
  map_free(&seen);
  for (size_t i = 0; i < op->region_count; i++)
    check_single_block(check, i, (Types){0});
}

const OpInfo SCF_INDEX_SWITCH = {
    .name = "scf.index_switch",
    .summary = "Runs the region whose case the operand is, or else the default.",
    .example = "%x = scf.index_switch %i -> f32 case 2 { scf.yield %a : f32 } default { scf.yield "
               "%b : f32 }",
    .traits = OP_NESTED_EFFECTS | OP_MANY_REGIONS,
    .operands = FIELDS(ONE("arg", &T_INDEX)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .attrs = ATTRS(REQUIRED("cases", &A_I64_ARRAY)),
    .regions = REGIONS("defaultRegion", "caseRegions"),
    .terminator = &SCF_YIELD,
    .read = read_index_switch,
    .print = print_index_switch,
    .may_be_foreign = true,
    .verify = verify_index_switch,
};
