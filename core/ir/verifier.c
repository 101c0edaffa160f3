#include "ir/verifier.h"

#include "ir/attr_info.h"
#include "ir/dominance.h"

// A region that is being checked, and the op of it that the walk is in.
typedef struct Scope {
  const struct Scope *outer;
  const Region *region;
  const Op *op;
  Dominance dominance; // for regions of several blocks
} Scope;

typedef struct {
  Context *context;
  Diagnostics *diagnostics;
  bool remembers;
} Verifier;

static bool check_count(Check *check, ValueFields fields, size_t count, const char *what) {
  size_t least = 0, most = fields.count, flexible = 0;
  VEC_EACH (field, &fields) {
    least += field->arity == ARITY_ONE;
    flexible += field->arity != ARITY_ONE;
    most = field->arity == ARITY_VARIADIC ? SIZE_MAX : most;
  }
  size_t bound = count < least ? least : most;
  const char *side = count < least ? "at least " : "at most ";
  return check_that(check, count >= least && count <= most, "needs %s%zu %s%s, but has %zu",
                    flexible ? side : "", bound, what, plural(bound), count);
}

static bool check_segments(Check *check, ValueFields fields, bool of_results) {
  const char *name = of_results ? RESULT_SEGMENT_SIZES : SEGMENT_SIZES;
  const Attr *sizes = op_attr(check->op, name);
  bool valid = sizes && sizes->kind == ATTR_INTEGERS && sizes->count == fields.count &&
               (sizes->type->width == 32 || !op_has_trait(check->op, OP_LOADED));
  int64_t left = of_results ? check->op->result_count : check->op->operand_count;
  for (size_t i = 0; valid && i < fields.count; i++) {
    valid = sizes->integers[i] >= 0 && sizes->integers[i] <= left;
    left -= valid ? sizes->integers[i] : 0;
  }
  check_that(check, valid && left == 0, "needs '%s' to divide its %s into %zu groups", name,
             of_results ? "results" : "operands", fields.count);
  for (size_t i = 0; !check->failed && i < fields.count; i++) {
    Arity arity = fields.items[i].arity;
    check_that(check,
               arity == ARITY_VARIADIC || sizes->integers[i] == 1 ||
                   (arity == ARITY_OPTIONAL && !sizes->integers[i]),
               "needs %sone %s", arity == ARITY_ONE ? "" : "at most ", fields.items[i].name);
  }
  return !check->failed;
}

static void check_fields(Check *check, ValueFields fields, bool of_results) {
  const Op *op = check->op;
  const char *what = of_results ? "result" : "operand";
  size_t count = of_results ? op->result_count : op->operand_count, end = 0;
  if (!check_count(check, fields, count, what) ||
      (op_has_trait(op, of_results ? OP_SEGMENTED_RESULTS : OP_SEGMENTED) &&
       !check_segments(check, fields, of_results)))
    return;
  for (size_t field = 0; field < fields.count; field++) {
    size_t first = end;
    end += fields.items[field].arity == ARITY_ONE ? 1
           : of_results                           ? op_result_field(op, field).count
                                                  : op_segment(op, field).count;
    for (size_t i = first; i < end; i++) {
      const Type *type = of_results ? op->results[i].type : op_operand_type(op, i);
      if (constraint_holds(fields.items[field].constraint, type))
        continue;
      Text expected = {0};
      constraint_describe(&expected, fields.items[field].constraint);
      check_that(check, false,
                 op_has_trait(op, OP_LOADED) ? "%s #%zu must be %s, but got '%s'"
                                             : "%s #%zu must be %s, but is %s",
                 what, i, text_string(&expected), type->name);
      text_free(&expected);
    }
  }
  for (size_t field = 0; !check->failed && !of_results && field < fields.count; field++)
    check_that(check,
               fields.items[field].arity != ARITY_OPTIONAL || op_segment(op, field).count <= 1,
               "needs at most one %s", fields.items[field].name);
  check_that(check, end == count, "needs its groups of %ss to be equally long", what);
}

static void check_attr(Check *check, const AttrField *field) {
  const Attr *attr = op_attr(check->op, field->name);
  if (!attr) {
    check_that(check, field->is_optional, "%s attribute '%s'",
               op_has_trait(check->op, OP_LOADED) ? "requires" : "needs the", field->name);
    return;
  }
  check_that(check, attr_info_accepts(field->info, attr) || op_has_trait(check->op, OP_LOADED),
             "has the wrong kind of value for the attribute '%s'", field->name);
  if (check->failed || !field->info->cases || attr_info_case(field->info, attr).length)
    return;
  if (attr->kind == ATTR_INTEGER)
    check_that(check, false, "has no %s %lld", field->name, (long long)attr->number.integer);
  else
    check_that(check, false, "needs its %s to be one of: %s", field->name, field->info->cases);
}

static void check_run(Check *check, size_t count, size_t fields, bool last_has_many,
                      const char *what) {
  size_t least = fields - last_has_many;
  check_that(check, last_has_many ? count >= least : count == least,
             "needs %s%zu %s%s, but has %zu", last_has_many ? "at least " : "", least, what,
             plural(least), count);
}

static void check_record(Check *check, const Op *op) {
  const OpInfo *info = op->info;
  check_fields(check, info->operands, false);
  check_fields(check, info->results, true);
  check_run(check, op->region_count, info->regions.count, op_has_trait(op, OP_MANY_REGIONS),
            "region");
  check_run(check, op->successor_count, info->successors.count,
            op_has_trait(op, OP_MANY_SUCCESSORS), "successor");
  VEC_EACH (field, &info->attrs)
    check_attr(check, field);
  Str name = symbol_name(op);
  check_that(check,
             !op_attr(op, "sym_name") ||
                 (op_has_trait(op, OP_LOADED) && !op_has_trait(op, OP_FUNCTION)) ||
                 (name.length && strlen(name.data) == name.length),
             "needs a name that is not empty and holds no NUL");
  const Attr *visibility = op_attr(op, "sym_visibility");
  check_that(check,
             !visibility || (visibility->kind == ATTR_STRING &&
                             str_is_one_of(visibility->string, "private public nested")),
             "must be public, private or nested");
  if (check->failed)
    return;
  for (size_t i = 0; op_has_trait(op, OP_SAME_TYPE) && i < op->operand_count; i++)
    check_that(check, op_operand_type(op, i) == op_result(op)->type || op_has_unknown_type(op),
               "needs one type for all operands and its result, but has %s and %s",
               op_operand_type(op, i)->name, op_result(op)->type->name);
  if (!check->failed && info->verify)
    info->verify(check, op);
  const Type *result = !check->failed && info->result_type && op->result_count == 1
                           ? info->result_type(check->context, op)
                           : NULL;
  if (result)
    check_type(check, "result", op_result(op)->type, result);
}

static void check_successors(Check *check, const Op *op) {
  for (size_t i = 0; !check->failed && i < op->successor_count; i++) {
    const Block *target = op->successors[i];
    if (!target->region) // never defined; the reader has said so
      continue;
    check_that(check, target->region == op->block->region, "branches out of its region");
    check_that(check, target != target->region->first, "branches to the entry block");
    if (op_has_trait(op, OP_LOADED)) // only its C++ knows what it passes on
      continue;
    Arena scratch = {0};
    check_operand_types(check, op_successor_operands(op, i),
                        values_types(&scratch, VALUES_OF(target->arguments)), "the target block");
    arena_free(&scratch);
  }
}

static void check_dominance(Check *check, const Scope *scope, size_t index) {
  const Value *value = op_operand(check->op, index);
  const Block *home = value_block(value);
  if (!home) // never defined; the reader has said so
    return;
  while (scope && scope->region != home->region && !op_has_trait(scope->region->op, OP_FUNCTION))
    scope = scope->outer;
  bool dominates = scope && scope->region == home->region;
  if (dominates && home != scope->op->block)
    dominates = dominance_holds(&scope->dominance, home, scope->op->block);
  else if (dominates && value->op &&
           !op_has_trait(home->region->op, OP_OPAQUE | OP_MODULE | OP_GRAPH))
    // Those regions may be graphs, in any order. An opaque op may define values for its regions.
    dominates = value->op->order < scope->op->order ||
                (value->op == scope->op && op_has_trait(value->op, OP_OPAQUE));
  if (!check->failed &&
      !check_that(check, dominates,
                  "operand #%zu does not dominate this use: it is not defined on every path here",
                  index) &&
      value->op)
    diagnostics_note(check->diagnostics, check->reported, value->op->range, "it is defined here");
}

static void check_terminators(Check *check, const Op *op) {
  for (size_t i = 0; i < op->region_count && !op_has_trait(op, OP_MODULE); i++) {
    EACH_BLOCK (block, op->regions[i]) {
      const Op *last = block->last;
      const char *wanted = op->info->terminator ? op->info->terminator->name : "a terminator";
      if (op_has_trait(last, OP_BROKEN) ||
          (op_has_trait(op, OP_NO_TERMINATOR) && !op->regions[i]->first->next) ||
          (op_has_trait(op, OP_LOADED) && op_has_trait(last, OP_OPAQUE)) ||
          (op->info->terminator ? op_is(last, op->info->terminator)
                                : op_has_trait(last, OP_TERMINATOR | OP_OPAQUE)))
        continue;
      if (check->failed)
        return;
      check_that(check, false, "has a block that does not end with %s%s", wanted,
                 op_has_trait(op, OP_FUNCTION) ? ", such as a return" : "");
      if (check->reported && last) {
        check->reported->range = last->range;
        diagnostics_note(check->diagnostics, check->reported, op->range, "the block is in this op");
      }
    }
  }
}

static bool verify_nested(const Verifier *self, Op *op, const Scope *scope);

static size_t diagnostic_count(const Verifier *self) {
  return self->diagnostics->counts[SEVERITY_ERROR] + self->diagnostics->counts[SEVERITY_WARNING];
}

static bool verify_region(const Verifier *self, Region *region, const Scope *outer) {
  Scope scope = {.outer = outer, .region = region};
  bool has_blocks = region->first != region->last, valid = true;
  if (has_blocks)
    scope.dominance = dominance_new(region);
  EACH_BLOCK (block, region) {
    block_number_ops(block);
    EACH_OP (op, block) {
      if (self->remembers && op->is_sound)
        continue;
      size_t before = diagnostic_count(self);
      scope.op = op;
      valid &= verify_nested(self, op, &scope);
      op->is_sound = self->remembers && diagnostic_count(self) == before;
    }
  }
  dominance_free(&scope.dominance);
  return valid;
}

static bool verify_nested(const Verifier *self, Op *op, const Scope *scope) {
  Check check = {self->context, self->diagnostics, op, .gives_advice = self->remembers};
  bool is_known = !op_has_trait(op, OP_OPAQUE), valid = true;
  if (is_known) {
    check_record(&check, op);
    check_successors(&check, op);
    check_that(&check, !op_has_trait(op, OP_TERMINATOR) || !op->next,
               "must be the last operation of its block");
    // The hooks of the ops inside, such as a return's, rely on this one being well-formed.
    if (check.failed && op->region_count)
      return false;
  }
  for (size_t i = 0; scope && is_known && i < op->operand_count; i++)
    check_dominance(&check, scope, i);
  for (size_t i = 0; i < op->region_count; i++)
    valid &= verify_region(self, op->regions[i], scope);
  if (is_known && valid)
    check_terminators(&check, op);
  return valid && !check.failed;
}

static bool verify_root(const Verifier *self, Op *op) {
  return verify_nested(self, op,
                       op->block ? &(Scope){.region = op->block->region, .op = op} : NULL);
}

static bool verify_op(Context *context, Op *op, Diagnostics *diagnostics) {
  return verify_root(&(Verifier){context, diagnostics, false}, op);
}

void verify_changes(Context *context, Op *op, Diagnostics *diagnostics) {
  verify_root(&(Verifier){context, diagnostics, true}, op);
}

void verify_forget(Op *op) {
  for (; op; op = op_parent(op))
    op->is_sound = false;
}

bool verify_as(Context *context, Op *op, const OpInfo *info, Diagnostics *errors) {
  Diagnostics ignored = {0};
  Check check = {context, errors ? errors : &ignored, .op = op};
  const OpInfo *own = op->info;
  op->info = info;
  check_record(&check, op);
  op->info = own;
  diagnostics_free(&ignored);
  return !check.failed;
}

Diagnostic *verify_symbol_use(Context *context, const Op *op, const Op *definition,
                              Diagnostics *diagnostics) {
  if (!definition)
    return diagnostics_add(diagnostics, CODE_UNKNOWN_NAME, op->range,
                           "'%s' op refers to '@%.*s', which is not defined", op->info->name,
                           STR_ARG(symbol_referenced(op)));
  Check check = {context, diagnostics, .op = op};
  if (op->info->verify_symbol &&
      (!op_has_trait(definition, OP_FOREIGN) || op_has_trait(definition, OP_FUNCTION)))
    op->info->verify_symbol(&check, op, definition);
  return check.reported;
}

static void verify_uses(Context *context, const SymbolTable *symbols, Op *op,
                        Diagnostics *diagnostics) {
  op_prefetch_after(op);
  Str name = symbol_referenced(op);
  if (name.length)
    verify_symbol_use(context, op, symbol_table_find(symbols, name), diagnostics);
  if (op_has_trait(op, OP_MODULE)) {
    verify_symbols(context, op, diagnostics);
    return;
  }
  // An opaque op may hold symbols of its own.
  for (size_t i = 0; i < op->region_count && !op_has_trait(op, OP_OPAQUE | OP_SYMBOL_SCOPE); i++)
    EACH_BLOCK (block, op->regions[i])
      EACH_OP (inner, block)
        verify_uses(context, symbols, inner, diagnostics);
}

void verify_symbols(Context *context, Op *module, Diagnostics *diagnostics) {
  SymbolTable symbols = symbol_table_new(module);
  EACH_OP (op, op_body(module)) {
    Str name = symbol_name(op);
    if (name.length && symbol_table_find(&symbols, name) != op && !op_has_trait(op, OP_OPAQUE))
      diagnostics_add(diagnostics, CODE_REDEFINITION, op->range, "redefinition of symbol '@%.*s'",
                      STR_ARG(name));
    verify_uses(context, &symbols, op, diagnostics);
  }
  symbol_table_free(&symbols);
}

bool verify_module(Module *module, Diagnostics *diagnostics) {
  size_t errors = diagnostics_error_count(diagnostics);
  if (verify_op(module->context, module->root, diagnostics))
    verify_symbols(module->context, module->root, diagnostics);
  return diagnostics_error_count(diagnostics) == errors;
}
