// The value of an expression, and C++'s own operators. Truth has three values.
#include "tablegen/cxx/node.h"

#include <math.h>

enum { MOST_ARGUMENTS = 4 };

Verdict cxx_verdict(CxxValue value) {
  if (value.kind == CXX_UNKNOWN)
    return VERDICT_UNKNOWN;
  return value.kind == CXX_NULL || (value.kind == CXX_INTEGER && !value.integer) ? VERDICT_NO
                                                                                 : VERDICT_YES;
}

CxxValue cxx_list(Arena *arena, size_t count, CxxValue **items) {
  *items = ARENA_ARRAY(arena, CxxValue, count);
  return (CxxValue){CXX_LIST, .list = {*items, count}};
}

static CxxValue cxx_apply(const CxxScope *scope, const CxxNode *lambda, CxxValue argument) {
  CxxScope inner = *scope;
  inner.locals = &(CxxLocal){scope->locals, lambda->text, argument};
  return cxx_evaluate(lambda->children.items[0], &inner);
}

static CxxValue find_name(const CxxScope *scope, const char *name) {
  if (strcmp(name, "$_self") == 0)
    return scope->self;
  // A lambda that is handed to itself would never end.
  for (const CxxLocal *local = scope->locals; local; local = local->outer)
    if (strcmp(local->name, name) == 0)
      return local->value.kind == CXX_LAMBDA ? UNKNOWN : local->value;
  return scope->find ? scope->find(scope, str_from(name)) : UNKNOWN;
}

static CxxValue evaluate_chain(const CxxNode *self, const CxxScope *scope) {
  Verdict decisive = self->kind == CXX_NODE_ANY ? VERDICT_YES : VERDICT_NO;
  bool is_open = false;
  VEC_EACH (child, &self->children) {
    Verdict verdict = cxx_verdict(cxx_evaluate(*child, scope));
    if (verdict == decisive)
      return cxx_from_verdict(decisive);
    is_open |= verdict == VERDICT_UNKNOWN;
  }
  return is_open ? UNKNOWN : cxx_integer(decisive == VERDICT_NO);
}

static CxxValue evaluate_call(const CxxNode *self, const CxxScope *scope) {
  if (!self->function || self->children.count > MOST_ARGUMENTS)
    return UNKNOWN;
  CxxValue arguments[MOST_ARGUMENTS];
  CxxCall call = {scope, self, .arguments = arguments};
  VEC_EACH (child, &self->children) {
    arguments[call.count] = cxx_evaluate(*child, scope);
    if (arguments[call.count].kind == CXX_UNKNOWN)
      return UNKNOWN;
    call.count += arguments[call.count].kind != CXX_CONTEXT;
  }
  // A dialect's type may have a parameter such as `elementType` or `rank`.
  CxxValue parameter = cxx_get_parameter(&call);
  return parameter.kind != CXX_UNKNOWN || call.count < self->function->least_arguments
             ? parameter
             : self->function->call(&call);
}

CxxValue cxx_evaluate(const CxxNode *self, const CxxScope *scope) {
  const CxxNode *const *children = self->children.items;
  switch (self->kind) {
  case CXX_NODE_CONSTANT:
    return self->constant;
  case CXX_NODE_NAME:
    return find_name(scope, self->text);
  case CXX_NODE_ALL:
  case CXX_NODE_ANY:
    return evaluate_chain(self, scope);
  case CXX_NODE_CHOICE: {
    Verdict verdict = cxx_verdict(cxx_evaluate(children[0], scope));
    return verdict == VERDICT_UNKNOWN
               ? UNKNOWN
               : cxx_evaluate(children[verdict == VERDICT_YES ? 1 : 2], scope);
  }
  case CXX_NODE_LIST: {
    CxxValue *items, list = cxx_list(scope->arena, self->children.count, &items);
    for (size_t i = 0; i < self->children.count; i++)
      items[i] = cxx_evaluate(children[i], scope);
    return list;
  }
  case CXX_NODE_LAMBDA:
    return (CxxValue){CXX_LAMBDA, .lambda = self};
  case CXX_NODE_APPLY:
    return self->children.count == 2 && children[0]->kind == CXX_NODE_LAMBDA
               ? cxx_apply(scope, children[0], cxx_evaluate(children[1], scope))
               : UNKNOWN;
  case CXX_NODE_CALL:
    return evaluate_call(self, scope);
  }
  return UNKNOWN;
}

Verdict cxx_holds(const CxxNode *predicate, CxxValue self) {
  Arena scratch = {0};
  Verdict verdict =
      cxx_verdict(cxx_evaluate(predicate, &(CxxScope){.arena = &scratch, .self = self}));
  arena_free(&scratch);
  return verdict;
}

static bool is_number(CxxValue value) {
  return value.kind == CXX_INTEGER || value.kind == CXX_REAL;
}

static double real_of(CxxValue value) {
  return value.kind == CXX_REAL ? value.real : (double)value.integer;
}

static Verdict are_equal(CxxValue a, CxxValue b) {
  if (is_number(a) && is_number(b) && a.kind != b.kind)
    return real_of(a) == real_of(b);
  if (a.kind != b.kind || a.kind == CXX_UNKNOWN)
    return VERDICT_UNKNOWN;
  switch (a.kind) {
  case CXX_INTEGER:
    return a.integer == b.integer;
  case CXX_REAL:
    return a.real == b.real;
  case CXX_STRING:
    return str_equal(a.string, b.string);
  case CXX_TYPE:
    return a.type == b.type;
  case CXX_VALUE:
    return a.value == b.value;
  case CXX_ATTR: // text that we only carry along may spell one attribute in two ways
    return attr_equal(a.attr, b.attr)                                   ? VERDICT_YES
           : a.attr->kind == ATTR_OPAQUE || b.attr->kind == ATTR_OPAQUE ? VERDICT_UNKNOWN
                                                                        : VERDICT_NO;
  case CXX_LIST: {
    Verdict verdict = a.list.count == b.list.count;
    for (size_t i = 0; verdict == VERDICT_YES && i < a.list.count; i++)
      verdict = are_equal(a.list.items[i], b.list.items[i]);
    return verdict;
  }
  default:
    return VERDICT_UNKNOWN;
  }
}

static CxxValue negation(Verdict verdict) {
  return verdict == VERDICT_UNKNOWN ? UNKNOWN : cxx_integer(verdict == VERDICT_NO);
}

static CxxValue truth(const CxxCall *call) {
  Verdict verdict = cxx_verdict(call->arguments[0]);
  return call->node->text[0] == '!' ? negation(verdict) : cxx_from_verdict(verdict);
}

static CxxValue equality(const CxxCall *call) {
  Verdict verdict = are_equal(call->arguments[0], call->arguments[1]);
  return call->node->text[0] == '!' ? negation(verdict) : cxx_from_verdict(verdict);
}

static CxxValue order(const CxxCall *call) {
  CxxValue a = call->arguments[0], b = call->arguments[1];
  if (!is_number(a) || !is_number(b))
    return UNKNOWN;
  int sign = a.kind == CXX_INTEGER && b.kind == CXX_INTEGER ? COMPARE(a.integer, b.integer)
                                                            : COMPARE(real_of(a), real_of(b));
  return cxx_integer(cxx_call_is(call, sign < 0   ? "< <= slt sle"
                                       : sign > 0 ? "> >= sgt sge"
                                                  : "<= >= sle sge"));
}

static CxxValue negate(const CxxCall *call) {
  CxxValue a = call->arguments[0];
  if (a.kind == CXX_REAL)
    return (CxxValue){CXX_REAL, .real = -a.real};
  return a.kind == CXX_INTEGER ? cxx_integer((int64_t)-(uint64_t)a.integer) : UNKNOWN;
}

static CxxValue arithmetic(const CxxCall *call) {
  if (call->arguments[0].kind != CXX_INTEGER || call->arguments[1].kind != CXX_INTEGER)
    return UNKNOWN;
  int64_t a = call->arguments[0].integer, b = call->arguments[1].integer;
  char sign = call->node->text[0];
  if (sign == '/' || sign == '%')
    return b > 0 ? cxx_integer(sign == '/' ? a / b : a % b) : UNKNOWN;
  int64_t result;
  bool overflows = sign == '+'   ? __builtin_add_overflow(a, b, &result)
                   : sign == '-' ? __builtin_sub_overflow(a, b, &result)
                                 : __builtin_mul_overflow(a, b, &result);
  return overflows ? UNKNOWN : cxx_integer(result);
}

static CxxValue same(const CxxCall *call) {
  return call->arguments[0];
}

uint64_t cxx_unsigned(CxxValue integer) {
  uint64_t bits = (uint64_t)integer.integer;
  return integer.width && integer.width < 64 ? bits & ((UINT64_C(1) << integer.width) - 1) : bits;
}

static CxxValue zero_extended(const CxxCall *call) {
  CxxValue number = call->arguments[0];
  return number.kind == CXX_INTEGER && cxx_unsigned(number) <= INT64_MAX
             ? cxx_integer((int64_t)cxx_unsigned(number))
             : UNKNOWN;
}

// APFloat rounds the argument to its own type, and tells the two zeros apart.
static CxxValue is_exactly(const CxxCall *call) {
  CxxValue own = call->arguments[0];
  if (own.kind != CXX_REAL || !is_number(call->arguments[1]))
    return UNKNOWN;
  double wanted = real_of(call->arguments[1]);
  wanted = own.width == 32 ? (float)wanted : wanted;
  if (own.width < 32 && own.real != wanted && fabs(own.real - wanted) <= fabs(wanted) / 128)
    return UNKNOWN;
  return cxx_integer(own.real == wanted && !signbit(own.real) == !signbit(wanted));
}

static CxxValue is_a(const CxxCall *call) {
  Verdict verdict = VERDICT_NO;
  VEC_EACH (class, &call->node->classes) {
    Verdict one = cxx_is_a(call->arguments[0], class);
    verdict = verdict == VERDICT_YES || one == VERDICT_NO ? verdict : one;
  }
  if (!cxx_call_is(call, "dyn_cast") || verdict == VERDICT_UNKNOWN)
    return cxx_from_verdict(verdict);
  return verdict == VERDICT_YES ? call->arguments[0] : (CxxValue){.kind = CXX_NULL};
}

static CxxValue of_list(const CxxCall *call) {
  CxxValue list = cxx_as_list(call->scope->arena, call->arguments[0]);
  if (list.kind == CXX_STRING && cxx_call_is(call, "size empty"))
    list = (CxxValue){CXX_LIST, .list.count = list.string.length};
  if (list.kind != CXX_LIST || (call->count > 1 && call->arguments[1].kind != CXX_INTEGER))
    return UNKNOWN;
  int64_t count = (int64_t)list.list.count,
          given = call->count > 1 ? call->arguments[1].integer : 0;
  if (cxx_call_is(call, "size empty hasSingleElement"))
    return cxx_integer(cxx_call_is(call, "size") ? count : count == !cxx_call_is(call, "empty"));
  if (cxx_call_is(call, "hasNItems hasNItemsOrMore hasNItemsOrLess"))
    return cxx_integer(count == given ||
                       cxx_call_is(call, count > given ? "hasNItemsOrMore" : "hasNItemsOrLess"));
  int64_t index = cxx_call_is(call, "back") ? count - 1 : given;
  return index >= 0 && index < count ? list.list.items[index] : UNKNOWN;
}

static CxxValue search(const CxxCall *call) {
  CxxValue list = cxx_as_list(call->scope->arena, call->arguments[0]);
  bool takes_lambda = cxx_call_is(call, "all_of any_of none_of");
  if (list.kind != CXX_LIST || call->count != (cxx_call_is(call, "all_equal") ? 1 : 2) ||
      (takes_lambda && call->arguments[1].kind != CXX_LAMBDA))
    return UNKNOWN;
  Verdict decisive = cxx_call_is(call, "all_of all_equal") ? VERDICT_NO : VERDICT_YES;
  bool is_open = false;
  VEC_EACH (item, &list.list) {
    Verdict verdict =
        takes_lambda ? cxx_verdict(cxx_apply(call->scope, call->arguments[1].lambda, *item))
                     : are_equal(*item, call->count > 1 ? call->arguments[1] : list.list.items[0]);
    if (verdict == decisive)
      return cxx_integer(cxx_call_is(call, "any_of is_contained"));
    is_open |= verdict == VERDICT_UNKNOWN;
  }
  return is_open ? UNKNOWN : cxx_integer(!cxx_call_is(call, "any_of is_contained"));
}

const CxxFunction CXX_OPERATORS[] = {
    {"! bool", 1, truth},
    {"== != equal_to", 2, equality},
    {"isExactlyValue", 2, is_exactly},
    {"getZExtValue", 1, zero_extended},
    {"< <= > >= slt sle sgt sge", 2, order},
    {"negate", 1, negate},
    {"+ - * / %", 2, arithmetic},
    {"cast static_cast ArrayRef asArrayRef getSExtValue convertToDouble", 1, same},
    {"isa isa_and_nonnull isa_and_present dyn_cast hasTrait", 1, is_a},
    {"size empty hasSingleElement hasNItems hasNItemsOrMore hasNItemsOrLess [] front back", 1,
     of_list},
    {"all_of any_of none_of all_equal is_contained", 1, search},
    {0},
};
