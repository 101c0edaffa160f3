#include "passes/explainer.h"

#include "dialects/builtin.h"

#include "passes/rule_notes.h"
#include "passes/seams.h"

#include <ctype.h>

// An op can be tried many times, and may be rewritten after all, so its refusal waits for the end.
typedef struct Refusal {
  const Op *op;
  const char *rule, *text;
} Refusal;

Module *explainer_copy_module(const Explainer *self) {
  Module *copy = module_new(self->module->context);
  Builder builder = builder_new(copy);
  Map mapping = {0};
  copy->root = build_clone(&builder, self->root, &mapping);
  map_free(&mapping);
  module_close_seams(copy);
  return copy;
}

static void keep_copies(Explainer *self) {
  if (self->keeps_copies && self->steps + 1 == self->copied_step)
    self->before = explainer_copy_module(self);
  if (self->keeps_copies && self->steps == self->copied_step)
    self->after = explainer_copy_module(self);
}

static void describe_additions(Text *out, const Attempt *self) {
  size_t kinds = 0;
  for (; kinds < NAMED_ADDITIONS && self->additions[kinds]; kinds++) {
    text_add_comma(out, kinds);
    text_add(out, self->additions[kinds]->name);
  }
  if (self->additions[NAMED_ADDITIONS])
    text_add(out, " and others");
  if (self->added > kinds)
    text_printf(out, " (%zu ops)", self->added);
}

static void describe_changes(Text *out, const Attempt *self) {
  text_add(out, self->record->name);
  const char *summary =
      self->added || self->op->info != self->record ? NULL : rule_summary(self->rule);
  if (summary) {
    text_printf(out, ": %c%.*s", tolower(summary[0]), (int)strlen(summary) - 2, summary + 1);
  } else if (self->has_erased_op && self->added) {
    text_add(out, " becomes ");
  } else if (self->has_erased_op) {
    text_add(out, " gives way to what is already there");
  } else if (self->op->info != self->record) {
    text_printf(out, " becomes %s%s", self->op->info->name, self->added ? ", with " : "");
  } else {
    text_add(out, self->added ? " stays, and gets " : " is changed in place");
  }
  describe_additions(out, self);
}

static Home home_of_rule(const Explainer *self) {
  const RuleList *rules = map_get(&self->module->context->registry->patterns_by_op,
                                  str_from(self->attempt.record->name));
  for (size_t i = 0; rules && i < rules->count; i++)
    if (rules->items[i]->name == self->attempt.rule)
      return rules->items[i]->home;
  return (Home){0};
}

static void finish_attempt(Explainer *self) {
  if (self->attempt.has_changed) {
    bool is_stock = !self->said.count;
    if (is_stock)
      describe_changes(&self->said, &self->attempt);
    self->tell(self, &(Remark){++self->steps, self->attempt.rule, text_string(&self->said),
                               self->attempt.range, home_of_rule(self), is_stock});
    keep_copies(self);
  }
  text_truncate(&self->said, 0);
}

static void start_attempt(Explainer *self, const char *rule, const Op *op) {
  self->attempt = (Attempt){rule, op, op->info, .range = op == self->root ? (Range){0} : op->range};
}

static void note_addition(Attempt *self, const Op *op) {
  self->added++;
  size_t i = 0;
  while (i < NAMED_ADDITIONS && self->additions[i] && self->additions[i] != op->info)
    i++;
  self->additions[i] = op->info;
}

static void note_refusal(Explainer *self, Event event) {
  Refusal *refusal = map_get_pointer(&self->refusal_of_op, event.op);
  const char *earlier = refusal && refusal->rule != self->attempt.rule ? refusal->text : "";
  if (!refusal) {
    refusal = ARENA_NEW(&self->arena, Refusal);
    map_put_pointer(&self->refusal_of_op, event.op, refusal);
    vec_push(&self->all_refusals, refusal);
  }
  if (!strstr(earlier, event.text))
    *refusal =
        (Refusal){event.op, self->attempt.rule,
                  arena_printf(&self->arena, "%s%s%s", earlier, *earlier ? "; " : "", event.text)};
}

static void hear(Listener *listener, Event event) {
  Explainer *self = (Explainer *)listener;
  Attempt *attempt = &self->attempt;
  switch (event.kind) {
  case EVENT_RULE:
    finish_attempt(self);
    start_attempt(self, event.text, event.op);
    return;
  case EVENT_REMARK:
    text_printf(&self->said, "%s%s", self->said.count ? "; " : "", event.text);
    return;
  case EVENT_REFUSAL:
    note_refusal(self, event);
    return;
  case EVENT_ADDED:
    note_addition(attempt, event.op);
    break;
  case EVENT_CHANGING:

    break;
  case EVENT_ERASING:
    attempt->has_erased_op |= event.op == attempt->op;
    break;
  }
  attempt->has_changed = true;
}

static void drop_copies(Explainer *self) {
  module_delete(self->before);
  module_delete(self->after);
  self->before = self->after = NULL;
}

void explainer_begin(Explainer *self, Module *module, const Source *source, const char *pass) {
  drop_copies(self);
  self->listener = (Listener){hear, module->listener, source};
  self->steps = self->refusals = 0;
  self->module = module;
  self->root = module->root;
  module->listener = &self->listener;
  start_attempt(self, pass, module->root);
  keep_copies(self);
}

static bool is_still_there(const Op *op, const Op *root) {
  while (op != root && op->block)
    op = op_parent(op);
  return op == root;
}

void explainer_end(Explainer *self) {
  finish_attempt(self);
  self->module->listener = self->listener.next;
  VEC_EACH (each, &self->all_refusals) {
    const Refusal *refusal = *each;
    if (!is_still_there(refusal->op, self->root))
      continue;
    self->refusals++;
    self->tell(
        self, &(Remark){.rule = refusal->rule, .text = refusal->text, .range = refusal->op->range});
  }
  vec_free(&self->all_refusals);
  map_free(&self->refusal_of_op);
  arena_free(&self->arena);
}

void explainer_free(Explainer *self) {
  drop_copies(self);
  text_free(&self->said);
}
