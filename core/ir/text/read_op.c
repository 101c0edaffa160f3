// One operation, in either form.
#include "ir/text/format.h"
#include "ir/text/opaque.h"
#include "ir/text/uncovered.h"
#include "ir/text/unknown_names.h"
#include "ir/text/value_scope.h"
#include "support/spelling.h"

enum { MOST_RESULTS = 1 << 16 };

// The result names before the `=`.
typedef struct {
  Range name;
  size_t count;
} ResultGroup;

typedef Vec(ResultGroup) ResultGroups;

static ResultGroups read_result_names(Reader *self, Draft *draft) {
  ResultGroups groups = {0};
  while (reader_at(self, TOKEN_VALUE)) {
    ResultGroup group = {reader_advance(self), 1};
    if (reader_accept(self, ':')) {
      int64_t count = read_integer(self);
      if (count < 1 || draft->named_results + (size_t)count > MOST_RESULTS)
        reader_fail(self, CODE_SYNTAX, group.name, "expected from 1 to %d results", MOST_RESULTS);
      group.count = self->failed ? 1 : (size_t)count;
    }
    arena_push(draft->scratch, &groups, group);
    draft->named_results += group.count;
    if (!reader_accept(self, ','))
      break;
  }
  if (groups.count && !reader_at(self, '=') && value_scope_knows(self, groups.items[0].name))
    reader_fail(self, CODE_SYNTAX, groups.items[0].name, "expected an operation, found '%.*s'",
                STR_ARG(str_range(self->text, groups.items[0].name)));
  if (groups.count)
    reader_expect(self, '=');
  self->may_lack_names |= self->failed || (!groups.count && reader_at(self, '='));
  draft->named_results = self->failed ? 0 : draft->named_results;
  return self->failed ? (ResultGroups){0} : groups;
}

// Finds the record. Returns whether the op is in the generic form.
static bool read_name(Reader *self, Draft *draft) {
  bool is_generic = reader_at(self, TOKEN_STRING);
  if (!is_generic && !reader_at(self, TOKEN_WORD)) {
    if (draft->named_results || reader_at(self, TOKEN_STRAY) || reader_at(self, '"'))
      reader_expected(self, "the name of an operation");
    else
      reader_fail(self, CODE_SYNTAX, reader_peek(self, 0)->range,
                  "expected an operation, found '%.*s'",
                  (int)MIN(line_end_after(reader_text(self), 0), 40), reader_text(self).data);
    return false;
  }
  draft->name = reader_advance(self);
  if (is_generic)
    draft->name = range_new(draft->name.start + 1, draft->name.end - 1);
  Str name = str_range(self->text, draft->name);
  const Registry *registry = self->builder.context->registry;
  Str bare_op = is_generic ? (Str){0} : registry_find_bare_op(registry, name);
  draft->info = is_generic ? registry_find_op(registry, name) : reader_find_op(self, name);
  // In the regions of its ops, a dialect may let its own name be left out. And a name that an op
  // with no record shares, as `constant @f` does, means that op before a symbol.
  bool is_foreign =
      draft->info && !is_generic && !(draft->info->traits & OP_LOADED) &&
      ((self->is_in_opaque_op && draft->info->short_name && str_is(name, draft->info->short_name) &&
        !(draft->info->traits & OP_MODULE)) ||
       (bare_op.length && reader_at(self, TOKEN_SYMBOL)));
  if (!draft->info || is_foreign) {
    draft->info = opaque_info(self->builder.context,
                              bare_op.length && !self->is_in_opaque_op ? bare_op : name);
    bool may_be_bare = is_generic ? name.length > 0 : self->is_in_opaque_op || bare_op.length;
    reader_meet_unknown_op(self, draft->name, name, may_be_bare);
  } else if (!(draft->info->traits & OP_LOADED)) {
    draft->has_old_name = !str_is(name, draft->info->name) &&
                          !(draft->info->short_name && str_is(name, draft->info->short_name));
  }
  return is_generic;
}

// In the generic form MLIR silently drops one that the op does not have.
void read_loaded_properties(Reader *self, Draft *draft) {
  size_t kept = draft->attrs.count;
  if (!reader_at(self, '{'))
    reader_expect(self, '{');
  read_attrs(self, draft);
  reader_expect(self, '>');
  for (size_t i = kept; i < draft->attrs.count; i++) {
    const char *name = draft->attrs.items[i].name;
    NearName near = near_name_start(str_from(name));
    bool is_known =
        str_is_one_of(near.wanted, SEGMENT_SIZES " operand_segment_sizes")
            ? draft->info->traits & OP_SEGMENTED
            : str_is_one_of(near.wanted, RESULT_SEGMENT_SIZES " result_segment_sizes") &&
                  (draft->info->traits & OP_SEGMENTED_RESULTS);
    VEC_EACH (field, &draft->info->attrs) {
      is_known |= strcmp(field->name, name) == 0;
      near_name_consider(&near, str_from(field->name));
    }
    bool has_any =
        draft->info->attrs.count || (draft->info->traits & (OP_SEGMENTED | OP_SEGMENTED_RESULTS));
    if (is_known)
      draft->attrs.items[kept++] = draft->attrs.items[i];
    else
      reader_report(self, draft->is_generic && has_any ? CODE_UNKNOWN_KEY : CODE_INVALID_IR,
                    draft->name, "'%s' has no property '%s'%s%.*s%s", draft->info->name, name,
                    near.best.length ? "; did you mean '" : "", STR_ARG(near.best),
                    near.best.length ? "'?" : "");
  }
  draft->attrs.count = kept;
}

static void read_properties(Reader *self, Draft *draft) {
  if (draft->info->traits & OP_LOADED) {
    read_loaded_properties(self, draft);
    return;
  }
  read_attrs(self, draft);
  reader_expect(self, '>');
  if (!(draft->info->traits & OP_OPAQUE))
    return;
  Text names = {0};
  VEC_EACH (attr, &draft->attrs)
    text_printf(&names, "%s ", attr->name);
  draft_set(draft, OPAQUE_PROPERTIES, attr_string(self->builder.arena, text_string(&names)));
  text_free(&names);
}

// A function's signature was once the attribute `type`, and the Toy tutorial still shows it so.
static void rename_type_attr(Reader *self, Draft *draft, size_t first_token) {
  if (!(draft->info->traits & OP_FUNCTION) || draft_attr(draft, "function_type"))
    return;
  VEC_EACH (attr, &draft->attrs)
    attr->name = strcmp(attr->name, "type") == 0 ? "function_type" : attr->name;
  for (const Token *token = &self->tokens[first_token]; token < &self->tokens[self->next]; token++)
    if (str_is(str_range(self->text, token->range), "type") && token[1].kind == '=')
      reader_warn_old(self, token->range, "function_type");
}

// '(' operands ')' ('[' labels ']')? ('<' attrs '>')? ('(' regions ')')? attrs? ':' signature
static void read_generic(Reader *self, Draft *draft) {
  reader_expect(self, '(');
  while (reader_list_continues(self, draft->operands.count, ')'))
    read_operand(self, draft);
  if (reader_accept(self, '['))
    while (reader_list_continues(self, draft->successors.count, ']'))
      read_label(self, draft);
  if (reader_accept(self, '<'))
    read_properties(self, draft);
  if (reader_accept(self, '('))
    while (reader_list_continues(self, draft->regions.count, ')'))
      read_region(self, draft, (Arguments){0});
  size_t attrs_start = self->next;
  read_attrs(self, draft);
  rename_type_attr(self, draft, attrs_start);
  reader_expect(self, ':');
  read_signature(self, draft);
}

static OpInfo *own_opaque_info(Reader *self, const Draft *draft) {
  const OpInfo *shared = opaque_info(self->builder.context, str_from(draft->info->name));
  return ARENA_COPY(self->builder.arena, shared, 1);
}

// Goes back to the start of the op's body, as if nothing of it had been read.
static void start_again(Reader *self, Draft *draft, size_t first_token, size_t first_mention) {
  self->failed = self->has_given_up = false;
  self->next = first_token;
  while (self->mentions->count > first_mention) {
    const Mention *mention = vec_pop(self->mentions);
    if (mention->kind == MENTION_VALUE)
      value_scope_take_back(self, mention->range);
  }
  OpInfo *opaque = own_opaque_info(self, draft);
  opaque->default_dialect = draft->info->default_dialect;
  *draft = (Draft){.info = opaque,
                   .name = draft->name,
                   .scratch = draft->scratch,
                   .named_results = draft->named_results};
}

static void read_custom(Reader *self, Draft *draft) {
  const OpInfo *info = draft->info;
  size_t first_token = self->next, first_mention = self->mentions->count;
  self->uncovered = info->uncovered;
  self->may_give_up = true;
  self->is_tentative = info->may_be_foreign;
  self->is_foreign = false;
  if (info->read)
    info->read(self, draft);
  else if (info->format)
    format_read(self, draft);
  else
    reader_fail(self, CODE_SYNTAX, draft->name, "'%s' has only the generic form: \"%s\"(...)",
                info->name, info->name);
  if (self->uncovered && !reader_at_line_start(self) &&
      str_is_one_of(reader_text(self), self->uncovered))
    reader_give_up(self);
  if (self->is_tentative && !reader_at_operation_end(self) && !str_is(reader_text(self), "loc"))
    reader_expected(self, "the end of '%s'", info->name);
  self->uncovered = NULL;
  self->is_tentative = self->may_give_up = false;
  if (!self->has_given_up)
    return;
  start_again(self, draft, first_token, first_mention);
  if (self->is_foreign)
    draft->foreign_fault = arena_printf(draft->scratch, "it is written as in '%s'", info->example);
}

static void read_body(Reader *self, Draft *draft, bool is_generic) {
  bool was_exact = self->is_exact;
  self->is_exact = (draft->info->traits & OP_LOADED) && (is_generic || draft->info->format);
  draft->is_generic = is_generic;
  if (is_generic)
    read_generic(self, draft);
  else if (!(draft->info->traits & OP_OPAQUE))
    read_custom(self, draft);
  if (!is_generic && (draft->info->traits & OP_OPAQUE))
    opaque_read(self, draft, false);
  self->is_exact = was_exact;

  VEC_EACH (operand, &draft->operands)
    value_scope_check_operand(self, *operand);
  bool is_derived = !is_generic && !draft->results.count && draft->info->result_type;
  bool is_unknown = !is_generic && (draft->info->traits & OP_OPAQUE);
  while (draft->results.count < (is_unknown ? draft->named_results : is_derived))
    draft_add_result(draft, type_unknown(self->builder.context));
  if (draft->named_results && draft->named_results != draft->results.count)
    reader_fail(self, CODE_INVALID_IR, draft->name, "'%s' has %zu result%s here, but %zu %s named",
                draft->info->name, draft->results.count, plural(draft->results.count),
                draft->named_results, draft->named_results == 1 ? "is" : "are");
}

// What was expected at one token says little of the form as a whole.
static void show_example(Reader *self, const Draft *draft, size_t earlier_diagnostics) {
  const OpInfo *info = draft->info;
  if (!info->example || (info->regions.count && !(info->traits & OP_LOADED)) ||
      self->diagnostics->list.count <= earlier_diagnostics)
    return;
  Diagnostic *error = *vec_last(&self->diagnostics->list);
  if (error->code == CODE_SYNTAX)
    diagnostics_note(self->diagnostics, error, draft->name, "it is written like this: %s",
                     info->example);
}

static void mark_broken(Reader *self, Draft *draft) {
  reader_note_trouble(self, draft->name.start);
  OpInfo *broken = own_opaque_info(self, draft);
  broken->traits |= OP_BROKEN;
  draft->info = broken;
}

// Makes the rest of a broken op opaque, with results that fit any use.
static void recover(Reader *self, Draft *draft, size_t first_token) {
  self->failed = false;
  if (self->next == first_token && !reader_at(self, '{'))
    reader_advance(self);
  size_t errors = self->syntax_errors;
  bool reports_once = self->reports_once;
  self->reports_once = true;
  self->broken_ops++;
  opaque_read(self, draft, true);
  self->broken_ops--;
  self->reports_once = reports_once;
  self->syntax_errors = errors;
  mark_broken(self, draft);
  draft->results.count = 0;
  while (draft->results.count < draft->named_results)
    draft_add_result(draft, type_unknown(self->builder.context));
}

static Op *finish(Reader *self, Draft *draft) {
  Arena *arena = self->builder.arena;
  if (draft->info->complete)
    draft->info->complete(&self->builder, draft);
  else
    draft_drop_defaults(draft);
  VEC_EACH (name, &draft->introduced)
    draft_add_result(draft, name->type);
  Value **operands = ARENA_ARRAY(draft->scratch, Value *, draft->operands.count);
  for (size_t i = 0; i < draft->operands.count; i++)
    operands[i] = draft->operands.items[i].value;
  Op *op = build_op(&self->builder, draft->info,
                    (OpParts){{operands, draft->operands.count},
                              TYPES_OF(draft->results),
                              {draft->attrs.items, draft->attrs.count},
                              NULL});
  op->successor_count = (uint32_t)draft->successors.count;
  op->successors = ARENA_COPY(arena, draft->successors.items, op->successor_count);
  op->region_count = (uint32_t)draft->regions.count;
  op->regions = ARENA_COPY(arena, draft->regions.items, op->region_count);
  for (size_t i = 0; i < op->region_count; i++)
    op->regions[i]->op = op;

  if (op->info->result_type && op->result_count == 1 && op_result(op)->type->kind == TYPE_UNKNOWN) {
    const Type *type = op->info->result_type(self->builder.context, op);
    op_result(op)->type = type ? type : op_result(op)->type;
  }
  if (!op_has_trait(op, OP_FOREIGN) && op_is_uncovered(self->builder.context, op))
    op->info = opaque_info(self->builder.context, str_from(op->info->name));
  if (op->info->may_be_foreign)
    draft->foreign_fault = op_foreign_fault(self->builder.context, draft->scratch, op);
  if (op->info->may_be_foreign && draft->foreign_fault)
    op->info = opaque_info(self->builder.context, str_from(op->info->name));
  return op;
}

// The regions have used these names before their definition, which was not to be known earlier.
static void define_introduced(Reader *self, const Draft *draft, Op *op) {
  ValueScope scope;
  value_scope_enter(self, &scope, draft->name.start, false);
  for (size_t i = 0; i < draft->introduced.count; i++)
    value_scope_define(self, draft->introduced.items[i].name,
                       &op->results[draft->named_results + i], 1);
  value_scope_leave(self);
}

static bool is_in_a_region(const Op *op, size_t offset) {
  for (size_t i = 0; i < op->region_count; i++)
    if (op->regions[i]->range.start < offset && offset < op->regions[i]->range.end)
      return true;
  return false;
}

static void claim_symbol(Reader *self, const Op *op, size_t first_mention) {
  for (size_t i = first_mention; i < self->mentions->count; i++) {
    Mention *symbol = self->mentions->items[i];
    if (symbol->kind == MENTION_FUNCTION && symbol->defines && !symbol->op &&
        !is_in_a_region(op, symbol->range.start))
      *symbol =
          (Mention){MENTION_FUNCTION, true, .range = symbol->range, .extent = op->range, .op = op};
  }
}

// operation: (results '=')? name body location?
void read_operation(Reader *self) {
  Arena scratch = {0};
  static const OpInfo NAMELESS = {.name = "builtin.broken", .traits = OP_OPAQUE};
  size_t first_token = self->next, first_mention = self->mentions->count;
  size_t start = reader_peek(self, 0)->range.start;
  Draft draft = {.info = &NAMELESS, .name = range_at(start), .scratch = &scratch};
  self->builder.range = reader_peek(self, 0)->range;
  self->alias_bytes = 0;

  ResultGroups groups = read_result_names(self, &draft);
  bool is_generic = read_name(self, &draft);
  Mention *name = range_length(draft.name) ? mentions_add(self->mentions, self->builder.arena,
                                                          MENTION_OPERATION, draft.name)
                                           : NULL;
  size_t earlier_diagnostics = self->diagnostics->list.count;
  if (!self->failed)
    read_body(self, &draft, is_generic);
  if (draft.has_old_name)
    reader_warn_old(self, draft.name, draft.info->name);
  const char *location = read_location(self);
  if (!reader_at_operation_end(self))
    reader_expected(self, "the end of '%s'", draft.info->name);
  if (self->failed && !is_generic)
    show_example(self, &draft, earlier_diagnostics);
  if (self->failed)
    recover(self, &draft, first_token);
  else if (draft.is_broken)
    mark_broken(self, &draft);

  Op *op = finish(self, &draft);
  if (draft.foreign_fault && !op_has_trait(op, OP_BROKEN))
    reader_report(self, CODE_UNKNOWN_OP, draft.name,
                  "unknown operation: this is not the built-in '%s': %s", op->info->name,
                  draft.foreign_fault);
  op->location = location;
  op->range = range_new(start, MAX(reader_previous_end(self), start));
  if (name)
    name->op = op;
  if (symbol_name(op).length)
    claim_symbol(self, op, first_mention);
  if (op->region_count) // diagnostics and highlights want its first line, not all of its body
    op->range.end =
        (uint32_t)line_end_after(str_slice(self->text, 0, op->range.end), draft.name.end);
  if (draft.introduced.count)
    define_introduced(self, &draft, op);
  Value *results = op->results;
  VEC_EACH (group, &groups) {
    value_scope_define(self, group->name, results, group->count);
    results += group->count;
  }
  arena_free(&scratch);
}
