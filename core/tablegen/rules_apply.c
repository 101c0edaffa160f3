// Matches a declared rule against an op, and builds its results.
#include "ir/inference.h"
#include "ir/verifier.h"
#include "tablegen/rules.h"

// What a name stands for: values, or an attribute, which may be absent.
typedef struct {
  const char *name;
  bool is_attr;
  Values values;
  const Attr *attr;
} Binding;

typedef struct {
  Builder *builder;
  Arena scratch;
  Vec(Binding) bindings;
  const Guard *guard; // the one that is being evaluated
} Match;

static const Binding *find_binding(const Match *self, Str name) {
  VEC_EACH (binding, &self->bindings)
    if (str_is(name, binding->name))
      return binding;
  return NULL;
}

// `op__1` is the second result of `op`.
static Binding look_up(const Match *self, const char *name) {
  Str base = str_slice(str_from(name), 0, str_find(str_from(name), "__"));
  const Binding *found = find_binding(self, base);
  Binding binding = found ? *found : (Binding){.name = name};
  if (name[base.length]) {
    size_t index = strtoul(name + base.length + strlen("__"), NULL, 10);
    binding.values =
        index < binding.values.count ? (Values){binding.values.items + index, 1} : NO_VALUES;
  }
  return binding;
}

// A name that stands twice asks for the same thing twice.
static bool bind_name(Match *self, Binding binding) {
  const Binding *earlier = binding.name ? find_binding(self, str_from(binding.name)) : NULL;
  if (!earlier) {
    if (binding.name)
      arena_push(&self->scratch, &self->bindings, binding);
    return true;
  }
  bool is_same =
      attr_equal(earlier->attr, binding.attr) && earlier->values.count == binding.values.count;
  for (size_t i = 0; is_same && i < binding.values.count; i++)
    is_same = earlier->values.items[i] == binding.values.items[i];
  return is_same;
}

static const Attr *build_constant(const Match *self, const Constant *constant) {
  return constant ? constant_build(constant, self->builder->context, self->builder->arena) : NULL;
}

static bool match_attr(Match *self, const Term *term, const Op *op, const AttrField *field) {
  const Attr *attr = op_attr(op, field->name);
  attr = attr ? attr : build_constant(self, ((const Form *)field->info)->fallback);
  if ((term->constant && (!attr || !attr_equal(attr, build_constant(self, term->constant)))) ||
      (term->form && (!attr || form_accepts(term->form, attr) == VERDICT_NO)) ||
      (term->code && cxx_holds(term->code, cxx_attr(attr)) != VERDICT_YES))
    return false;
  return bind_name(self, (Binding){term->name, true, .attr = attr});
}

static bool match_op(Match *self, const Term *term, Op *op);

static bool match_values(Match *self, const Term *term, Values values) {
  if (term->kind == TERM_OP)
    return values.count == 1 && values.items[0]->op && match_op(self, term, values.items[0]->op);
  if (term->kind == TERM_VARIADIC && values.count != term->arguments.count)
    return false;
  for (size_t i = 0; i < values.count; i++) {
    if (term->kind == TERM_VARIADIC
            ? !match_values(self, &term->arguments.items[i], (Values){values.items + i, 1})
            : term->code && cxx_holds(term->code, cxx_type(values.items[i]->type)) != VERDICT_YES)
      return false;
  }
  return bind_name(self, (Binding){term->name, .values = values});
}

// The op may have our record, whose fields need not be those of the definition.
static bool take_operands(Match *self, const Op *op, const OpInfo *defined, size_t field,
                          Values *values) {
  Segment run = {field, 1};
  if (op->info->operands.count == defined->operands.count)
    run = op_segment(op, field);
  else if (op->operand_count != defined->operands.count)
    return false;
  *values = op_operands(&self->scratch, op, run.first, run.count);
  return true;
}

static bool match_either(Match *self, const Term *term, Values first, Values second) {
  const Term *halves = term->arguments.items;
  size_t bound = self->bindings.count;
  if (match_values(self, &halves[0], first) && match_values(self, &halves[1], second))
    return true;
  self->bindings.count = bound;
  return match_values(self, &halves[0], second) && match_values(self, &halves[1], first);
}

static bool match_op(Match *self, const Term *term, Op *op) {
  const OpInfo *defined = &term->op->info;
  if (op_has_trait(op, OP_OPAQUE) || strcmp(op->info->name, defined->name) != 0)
    return false;
  const OpArgument *argument = term->op->arguments.items;
  VEC_EACH (inner, &term->arguments) {
    Values first, second;
    bool matches = argument->is_attr
                       ? match_attr(self, inner, op, &defined->attrs.items[argument->field])
                   : inner->kind == TERM_EITHER
                       ? take_operands(self, op, defined, argument->field, &first) &&
                             take_operands(self, op, defined, argument->field + 1, &second) &&
                             match_either(self, inner, first, second)
                       : take_operands(self, op, defined, argument->field, &first) &&
                             match_values(self, inner, first);
    if (!matches)
      return false;
    argument += inner->kind == TERM_EITHER ? 2 : 1;
  }
  return bind_name(self, (Binding){term->name, .values = op_results(&self->scratch, op)});
}

static CxxValue value_of(const Match *self, const char *name, bool wants_type, Arena *arena) {
  Binding binding = look_up(self, name);
  if (binding.is_attr)
    return cxx_attr(binding.attr);
  CxxValue *items, list = cxx_list(arena, binding.values.count, &items);
  for (size_t i = 0; i < binding.values.count; i++)
    items[i] = wants_type ? cxx_type(binding.values.items[i]->type)
                          : (CxxValue){CXX_VALUE, .value = binding.values.items[i]};
  return binding.values.count == 1 ? items[0] : list;
}

// `$0`, `$1`
static CxxValue find_guarded(const CxxScope *scope, Str name) {
  const Match *self = scope->data;
  size_t position = (size_t)(str_at(name, 1) - '0');
  return name.length == 2 && name.data[0] == '$' && position < self->guard->names.count
             ? value_of(self, self->guard->names.items[position], false, scope->arena)
             : (CxxValue){.kind = CXX_UNKNOWN};
}

static Verdict judge(Match *self, const Guard *guard) {
  self->guard = guard;
  CxxScope scope = {self->builder->context, &self->scratch, .find = find_guarded, .data = self};
  if (guard->names.count)
    scope.self = value_of(self, guard->names.items[0], guard->is_on_types, &self->scratch);
  return cxx_verdict(cxx_evaluate(guard->predicate, &scope));
}

static Values build_term(Match *self, const Term *term, Types wanted);

static Values build_run(Match *self, const Term *term) {
  Values all = NO_VALUES;
  VEC_EACH (inner, &term->arguments)
    all = values_join(&self->scratch, all, build_term(self, inner, (Types){0}));
  return all;
}

// An op of ours leaves out the attributes that have their defaults.
static bool is_left_out(const OpInfo *info, const char *name, const Attr *attr) {
  VEC_EACH (field, &info->attrs)
    if (!(info->traits & OP_LOADED) && !strcmp(field->name, name) &&
        attr_is_spelled(attr, field->default_text))
      return true;
  return false;
}

static const Type *given_type(Match *self, const Term *leaf) {
  CxxValue type =
      leaf->code
          ? cxx_evaluate(leaf->code, &(CxxScope){self->builder->context, .arena = &self->scratch})
          : value_of(self, leaf->name, true, &self->scratch);
  return type.kind == CXX_TYPE ? type.type : NULL;
}

// Where neither the rule nor the op's traits say, our own record of the op may.
static void settle_type(Match *self, Op *op) {
  Context *context = self->builder->context;
  const OpInfo *info = op->info->namesake ? op->info->namesake : op->info;
  const Type *first = op->operand_count ? op_operand_type(op, 0) : NULL;
  const Attr *value = op_attr(op, "value");
  const Type *type = info->result_type ? info->result_type(context, op) : NULL;
  type = type ? type : first ? first : value && value->type ? value->type : type_unknown(context);
  if (info->infer && type->kind == TYPE_TENSOR && verify_as(context, op, info, NULL)) {
    Diagnostics ignored = {0};
    op_result(op)->type = type = type_unranked(context, TYPE_TENSOR, type->element);
    const Type *inferred = infer_result_type(
        context, op, values_types(&self->scratch, op_operands_from(&self->scratch, op, 0)),
        &ignored);
    type = inferred->kind == TYPE_UNKNOWN ? type : inferred;
    diagnostics_free(&ignored);
  }
  op_result(op)->type = type;
}

static Values build_new_op(Match *self, const Term *term, Types wanted) {
  Builder *builder = self->builder;
  const OpInfo *defined = &term->op->info;
  const OpInfo *info = map_get(&builder->context->registry->ops, str_from(defined->name));
  info = info ? info : defined;
  TypeGaps gaps = {builder->context, defined,
                   ARENA_ARRAY(&self->scratch, const Type *, defined->operands.count),
                   .results = ARENA_ARRAY(&self->scratch, const Type *, defined->results.count)};
  Values operands = NO_VALUES;
  int64_t *sizes = ARENA_ARRAY(&self->scratch, int64_t, defined->operands.count);
  for (size_t i = 0; i < term->arguments.count; i++) {
    const Term *inner = &term->arguments.items[i];
    OpArgument argument = term->op->arguments.items[i];
    if (argument.is_attr) {
      const Attr *attr = inner->constant ? build_constant(self, inner->constant)
                         : inner->name   ? look_up(self, inner->name).attr
                                         : NULL;
      const char *name = defined->attrs.items[argument.field].name;
      if (attr && !is_left_out(info, name, attr))
        gaps.attrs = named_attrs_with(builder->arena, gaps.attrs, name, attr);
      continue;
    }
    Values run = build_term(self, inner, (Types){0});
    sizes[argument.field] = (int64_t)run.count;
    gaps.operands[argument.field] = run.count ? run.items[0]->type : NULL;
    operands = values_join(&self->scratch, operands, run);
  }
  if (info->traits & OP_SEGMENTED)
    gaps.attrs = named_attrs_with(builder->arena, gaps.attrs, SEGMENT_SIZES,
                                  build_integers_attr(builder, 32, sizes, defined->operands.count));
  for (size_t i = 0;
       term->result_types && i < MIN(term->result_types->arguments.count, defined->results.count);
       i++)
    gaps.results[i] = given_type(self, &term->result_types->arguments.items[i]);
  loaded_op_fill_types(&gaps);
  bool is_open = !wanted.count && defined->results.count == 1 && !gaps.results[0];
  for (size_t i = 0; i < defined->results.count; i++)
    gaps.results[i] = gaps.results[i] ? gaps.results[i] : type_unknown(builder->context);
  Op *op = build_op(builder, info,
                    (OpParts){operands,
                              wanted.count ? wanted : (Types){gaps.results, defined->results.count},
                              .attrs = gaps.attrs});
  if (is_open)
    settle_type(self, op);
  return op_results(&self->scratch, op);
}

static Values build_term(Match *self, const Term *term, Types wanted) {
  if (term->kind == TERM_LEAF)
    return term->name ? look_up(self, term->name).values : NO_VALUES;
  Values values = term->op ? build_new_op(self, term, wanted) : build_run(self, term);
  // `Op:$name__1` both names the op and stands for one of its results.
  Str base = term->name ? str_slice(str_from(term->name), 0, str_find(str_from(term->name), "__"))
                        : (Str){0};
  if (!base.length)
    return values;
  bind_name(self, (Binding){arena_string(&self->scratch, base), .values = values});
  return look_up(self, term->name).values;
}

static size_t count_values(const Match *self, const Term *term) {
  if (term->op)
    return term->name && strstr(term->name, "__") ? 1 : term->op->info.results.count;
  size_t count = 0;
  if (term->kind == TERM_LEAF && term->name) // one that is not bound yet names an op to come
    count = find_binding(self, str_from(term->name)) ? look_up(self, term->name).values.count : 1;
  VEC_EACH (inner, &term->arguments)
    count += count_values(self, inner);
  return count;
}

// The last values that the results give replace the op's, and ops that give those take their types.
static bool replace(Match *self, const DeclaredRule *rule, Op *op) {
  size_t left = 0;
  VEC_EACH (term, &rule->results)
    left += count_values(self, term);
  if (left < op->result_count)
    return false;
  Types types = values_types(&self->scratch, op_results(&self->scratch, op));
  Values all = NO_VALUES;
  VEC_EACH (term, &rule->results) {
    size_t count = count_values(self, term);
    bool replaces = term->op && count == term->op->info.results.count && left <= types.count &&
                    !term->result_types;
    all = values_join(
        &self->scratch, all,
        build_term(self, term,
                   replaces ? (Types){types.items + types.count - left, count} : (Types){0}));
    left -= MIN(count, left);
  }
  if (all.count < op->result_count)
    return false;
  Values replacements = {all.items + all.count - op->result_count, op->result_count};
  VEC_EACH (value, &replacements)
    if ((*value)->op == op)
      return false;
  rewrite_replace(self->builder, op, replacements);
  return true;
}

bool declared_rule_apply(Builder *builder, Op *op) {
  const DeclaredRule *rule = builder->rule->data;
  Match self = {.builder = builder};
  bool applies = match_op(&self, &rule->source, op);
  for (size_t i = 0; applies && i < rule->guards.count; i++) {
    Verdict verdict = judge(&self, &rule->guards.items[i]);
    applies = verdict == VERDICT_YES;
    if (!applies)
      rewrite_refuse(builder, op, "%s does not apply: its constraint '%s' %s", builder->rule->name,
                     rule->guards.items[i].summary,
                     verdict == VERDICT_NO ? "does not hold" : "needs C++ here");
  }
  applies = applies && replace(&self, rule, op);
  arena_free(&self.scratch);
  return applies;
}
