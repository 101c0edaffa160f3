// From a `Pattern` of TableGen to a rule. What we cannot apply becomes its obstacle.
#include "support/path.h"
#include "tablegen/rules.h"

typedef struct {
  Loader *loader;
  DeclaredRule *rule;
  Words bound, attrs; // names
  bool is_wrong;      // and not just beyond us
} RuleLoader;

static void obstruct(RuleLoader *self, bool is_wrong, const char *format, ...) PRINTF_LIKE(3, 4);

static void obstruct(RuleLoader *self, bool is_wrong, const char *format, ...) {
  Rule *rule = &self->rule->ranked.rule;
  if (rule->obstacle)
    return;
  va_list arguments;
  va_start(arguments, format);
  rule->obstacle = arena_vprintf(self->loader->arena, format, arguments);
  va_end(arguments);
  self->is_wrong = is_wrong;
}

static void need_code(RuleLoader *self, const Record *record) {
  bool has_name = !str_starts_with(str_from(record_name(record)), "anonymous_");
  obstruct(self, false, "it needs C++, for %s",
           has_name                              ? record_name(record)
           : record_is(record, "NativeCodeCall") ? "a NativeCodeCall"
                                                 : "a constraint");
}

static const char *name_of(RuleLoader *self, const cJSON *holder) {
  const char *name = record_text(holder, "name");
  return *name && strcmp(name, "_") != 0 ? loader_text(self->loader, holder, "name") : NULL;
}

static void bind_name(RuleLoader *self, const char *name) {
  if (name)
    arena_push(self->loader->arena, &self->bound, name);
}

// `$op__1` is the second result of `$op`.
static const char *use(RuleLoader *self, const char *name) {
  Str base = str_from(name ? name : "_");
  base.length = str_find(base, "__");
  if (words_have(self->bound, base))
    return name;
  obstruct(self, true, "'$%s' is not bound", name ? name : "_");
  return name;
}

static const Record *head_of(const RuleLoader *self, const cJSON *dag) {
  return digest_field(self->loader->digest, dag, "op");
}

static bool has_head(const RuleLoader *self, const cJSON *dag, const char *name) {
  return strcmp(record_name(head_of(self, dag)), name) == 0;
}

static const CxxNode *understood(RuleLoader *self, const Record *record, const char *code) {
  const CxxNode *node = loader_expression(self->loader, code);
  if (!cxx_is_understood(node))
    need_code(self, record);
  return node;
}

// Of a `ConstantAttr`; NULL for anything else.
static const Constant *constant_in(RuleLoader *self, const Record *record) {
  Loader *loader = self->loader;
  const Record *attr = digest_field(loader->digest, record, "attr");
  if (!record_is(record, "ConstantAttr"))
    return NULL;
  const Constant *constant = loader_constant(loader, attr, record_text(record, "value"));
  if (!constant)
    need_code(self, record);
  return constant;
}

static const Constant *case_in(RuleLoader *self, const Record *record, const Form *form) {
  if (!form || !form->enumeration || !record_is(record, "EnumCase EnumAttrCaseInfo"))
    return constant_in(self, record);
  return ARENA_COPY(self->loader->arena,
                    (&(Constant){form, .value = record_integer(record, "value")}), 1);
}

static const Form *form_of_argument(const LoadedOp *op, size_t position) {
  return op && position < op->arguments.count && op->arguments.items[position].is_attr
             ? (const Form *)op->info.attrs.items[op->arguments.items[position].field].info
             : NULL;
}

static Term load_source(RuleLoader *self, const cJSON *dag);

static Term load_source_argument(RuleLoader *self, const cJSON *argument, const Form *form) {
  const cJSON *value = record_get(argument, "value");
  if (cJSON_IsObject(value)) {
    Term term = load_source(self, value);
    term.name = term.name ? term.name : name_of(self, argument);
    bind_name(self, term.name);
    if (form)
      obstruct(self, true, "an op stands where an attribute belongs");
    return term;
  }
  Term leaf = {TERM_LEAF, .name = name_of(self, argument)};
  bind_name(self, leaf.name);
  if (form && leaf.name)
    arena_push(self->loader->arena, &self->attrs, leaf.name);
  const Record *record = digest_record(self->loader->digest, value);
  leaf.constant = form ? case_in(self, record, form) : NULL;
  if (value && !record)
    obstruct(self, true, "a literal matches only inside a ConstantAttr");
  if (!record || leaf.constant)
    return leaf;
  if (!record_is(record, form ? "AttrConstraint PropConstraint" : "TypeConstraint"))
    obstruct(self, true, "'%s' is no constraint on %s", record_name(record),
             form ? "an attribute" : "a type");
  else if (form && record_is(record, "EnumAttrInfo"))
    leaf.form = loader_form(self->loader, record);
  else
    leaf.code = understood(self, record, record_text(record, "predicate"));
  return leaf;
}

static void check_count(RuleLoader *self, const LoadedOp *op, size_t count) {
  if (count != op->arguments.count)
    obstruct(self, true, "'%s' has %zu argument%s, but the pattern gives it %zu", op->info.name,
             op->arguments.count, plural(op->arguments.count), count);
}

static Term load_source(RuleLoader *self, const cJSON *dag) {
  const Record *head = head_of(self, dag);
  Term term = {has_head(self, dag, "either")     ? TERM_EITHER
               : has_head(self, dag, "variadic") ? TERM_VARIADIC
                                                 : TERM_OP,
               .name = name_of(self, dag)};
  bind_name(self, term.name);
  if (term.kind == TERM_OP && !record_is(head, "Op")) {
    need_code(self, head);
    return term;
  }
  term.op = term.kind == TERM_OP ? load_op(self->loader, head) : NULL;
  self->rule->ranked.benefit += term.kind == TERM_OP;
  size_t position = 0;
  EACH_ARGUMENT(argument, dag) {
    Term inner = load_source_argument(self, argument, form_of_argument(term.op, position));
    position += inner.kind == TERM_EITHER ? 2 : 1;
    if (!term.op && inner.kind != TERM_OP && inner.kind != TERM_LEAF)
      obstruct(self, true, "'either' and 'variadic' hold only operands");
    if (inner.kind == TERM_EITHER && form_of_argument(term.op, position - 1))
      obstruct(self, true, "'either' takes two operands");
    arena_push(self->loader->arena, &term.arguments, inner);
  }
  if (term.op)
    check_count(self, term.op, position);
  else if (term.kind == TERM_EITHER && position != 2)
    obstruct(self, true, "'either' takes two operands");
  return term;
}

static const Term *load_result_types(RuleLoader *self, const cJSON *dag) {
  Loader *loader = self->loader;
  Term *types = ARENA_COPY(loader->arena, (&(Term){.kind = TERM_TYPES}), 1);
  EACH_ARGUMENT(argument, dag) {
    const cJSON *value = record_get(argument, "value");
    const Record *record = digest_record(loader->digest, value);
    Term leaf = {.kind = TERM_LEAF};
    if (cJSON_IsString(value))
      leaf.code = understood(self, NULL, value->valuestring);
    else if (record_has(record, "builderCall"))
      leaf.code = understood(self, record, record_text(record, "builderCall"));
    else if (value)
      need_code(self, record ? record : head_of(self, value));
    else
      leaf.name = use(self, name_of(self, argument));
    arena_push(loader->arena, &types->arguments, leaf);
  }
  return types;
}

static Term load_result(RuleLoader *self, const cJSON *dag);

static Term load_result_argument(RuleLoader *self, const cJSON *argument, const Form *form) {
  const cJSON *value = record_get(argument, "value");
  if (cJSON_IsObject(value)) {
    Term term = load_result(self, value);
    if (form)
      obstruct(self, true, "an op stands where an attribute belongs");
    return term;
  }
  const Record *record = digest_record(self->loader->digest, value);
  Term leaf = {TERM_LEAF, .constant = form ? case_in(self, record, form) : NULL};
  if (!leaf.constant && record_is(record, "NativeCodeCall"))
    need_code(self, record);
  else if (!leaf.constant)
    leaf.name = use(self, name_of(self, argument));
  if (leaf.name && words_have(self->attrs, str_from(leaf.name)) != (form != NULL))
    obstruct(
        self, true, "'$%s' is %s", leaf.name,
        form ? "a value, but an attribute belongs there"
             : "an attribute, but a value belongs there; `(Op:$name ...)` names an op's result");
  return leaf;
}

static Term load_result(RuleLoader *self, const cJSON *dag) {
  const Record *head = head_of(self, dag);
  Term term = {has_head(self, dag, "variadic") || has_head(self, dag, "replaceWithValue")
                   ? TERM_VARIADIC
                   : TERM_OP,
               .name = name_of(self, dag)};
  if (term.kind == TERM_OP && !record_is(head, "Op")) {
    need_code(self, head);
    return term;
  }
  term.op = term.kind == TERM_OP ? load_op(self->loader, head) : NULL;
  EACH_ARGUMENT(argument, dag) {
    const cJSON *value = record_get(argument, "value");
    if (has_head(self, value, "returnType")) {
      term.result_types = load_result_types(self, value);
    } else if (!has_head(self, value, "location")) {
      Term inner =
          load_result_argument(self, argument, form_of_argument(term.op, term.arguments.count));
      arena_push(self->loader->arena, &term.arguments, inner);
    }
  }
  if (term.op)
    check_count(self, term.op, term.arguments.count);
  if (term.op && (term.op->info.regions.count || term.op->info.successors.count))
    obstruct(self, false, "it needs C++, for the regions or successors of '%s'",
             term.op->info.name);
  bind_name(self, term.name);
  return term;
}

static void load_guard(RuleLoader *self, const cJSON *dag) {
  Loader *loader = self->loader;
  const Record *head = head_of(self, dag);
  Guard guard = {understood(self, head, record_text(head, "predicate")),
                 record_is(head, "TypeConstraint"),
                 .summary = loader_condition(loader, head).summary};
  if (name_of(self, dag))
    arena_push(loader->arena, &guard.names, use(self, name_of(self, dag)));
  EACH_ARGUMENT(argument, dag)
  arena_push(loader->arena, &guard.names, use(self, name_of(self, argument)));
  arena_push(loader->arena, &self->rule->guards, guard);
}

// Only where the rule makes nothing but ops, so that the numbers are known.
static void check_result_count(RuleLoader *self) {
  size_t given = 0, needed = 0;
  VEC_EACH (term, &self->rule->results) {
    if (!term->op)
      return;
    VEC_EACH (field, &term->op->info.results)
      given += field->arity == ARITY_VARIADIC ? INT32_MAX : 1;
  }
  VEC_EACH (field, &self->rule->source.op->info.results)
    needed += field->arity == ARITY_ONE;
  if (given < needed)
    obstruct(self, true, "it gives %zu value%s for the %zu result%s of '%s'", given, plural(given),
             needed, plural(needed), self->rule->source.op->info.name);
}

RankedRule *load_rule(Loader *loader, const Record *record) {
  DeclaredRule *rule = ARENA_NEW(loader->arena, DeclaredRule);
  Home home = loader_home(loader, record);
  bool has_name = !str_starts_with(str_from(record_name(record)), "anonymous_");
  rule->ranked.rule = (Rule){
      has_name ? loader_text(loader, record, "!name")
               : arena_printf(loader->arena, "%s:%zu", path_base_name(home.path), home.line + 1),
      .rewrite = declared_rule_apply, .data = rule, .home = home};
  RuleLoader self = {loader, .rule = rule};
  rule->source = load_source(&self, record_get(record, "sourcePattern"));
  if (!rule->source.op)
    obstruct(&self, true, "its source pattern is no op");
  rule->ranked.rule.op_name = rule->source.op ? rule->source.op->info.name : "";
  EACH_ENTRY(dag, record_get(record, "constraints"))
  load_guard(&self, dag);
  EACH_ENTRY(dag, record_get(record, "resultPatterns")) {
    Term result = load_result(&self, dag);
    arena_push(loader->arena, &rule->results, result);
  }
  if (!rule->ranked.rule.obstacle)
    check_result_count(&self);
  if (record_has(record, "supplementalPatterns"))
    obstruct(&self, false, "it needs C++, for its supplemental patterns");
  EACH_ARGUMENT(delta, record_get(record, "benefitDelta"))
  rule->ranked.benefit += record_integer(delta, "value");
  if (rule->ranked.rule.obstacle)
    loader_report(loader, self.is_wrong ? CODE_TABLEGEN : CODE_SKIPPED_RULE, home,
                  "the rule '%s' is %s: %s", rule->ranked.rule.name,
                  self.is_wrong ? "wrong" : "skipped", rule->ranked.rule.obstacle);
  return &rule->ranked;
}
