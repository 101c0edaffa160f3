// An error that a function has whatever its arguments are is reported by its base instance, with no
// chain of calls. Any other is reported once, from the outermost call that leads to it.
#include "analysis/shape_report.h"

// Of a longer chain of calls, the two ends are shown.
enum { MOST_NOTES = 64 };

typedef struct {
  Instance *instance;
  size_t next_call; // the one before it is being followed
} Step;

typedef struct {
  Diagnostics *diagnostics;
  Vec(Step) path;
  Map reported; // by place and message
} Report;

static Range call_range(const Step *step) {
  return absolute_range(step->instance->function,
                        step->instance->calls.items[step->next_call - 1].op);
}

static void add_chain(Report *self, Diagnostic *error) {
  size_t calls = self->path.count - 1;
  for (size_t shown = 0; error && shown < calls; shown++) {
    const Step *caller = &self->path.items[calls - 1 - shown];
    if (calls > MOST_NOTES && shown == MOST_NOTES / 2) {
      diagnostics_note(self->diagnostics, error, call_range(caller), "through %zu more calls",
                       calls - MOST_NOTES);
      shown += calls - MOST_NOTES - 1;
      continue;
    }
    Text callee = {0};
    instance_describe(&callee, caller[1].instance);
    diagnostics_note(self->diagnostics, error, call_range(caller), "in the call to %s",
                     text_string(&callee));
    text_free(&callee);
  }
}

static void report_own_errors(Report *self, Instance *instance) {
  const Function *function = instance->function;
  VEC_EACH (each, &instance->diagnostics.list) {
    const Diagnostic *found = *each;
    if (diagnostics_have_one_at(&function->base->diagnostics, found->range) ||
        (function->named_shapes && diagnostics_have_one_at(&function->for_all_sizes, found->range)))
      continue;
    // One mistake in a function that is called with several shapes is still one error.
    Range range = range_shift(found->range, function->source.offset);
    uint64_t key = hash_combine(range.start, (uint64_t)range.end << 32);
    Diagnostic *error = map_get_id(&self->reported, key);
    if (!error) {
      error = diagnostics_add(self->diagnostics, found->code, range, "%s", found->message);
      add_chain(self, error);
      map_put_id(&self->reported, key, error);
    }
    if (!instance->first_report && error) {
      instance->first_report = found;
      instance->first_report_range = range;
    }
  }
}

static void add_echo(Report *self, const Step *caller, const Instance *callee) {
  Diagnostic *echo = diagnostics_add(
      self->diagnostics, callee->first_report->code, call_range(caller), "in this call to '%s': %s",
      symbol_name(callee->function->source.op).data, callee->first_report->message);
  diagnostics_note(self->diagnostics, echo, callee->first_report_range, "the operation that fails");
  if (echo)
    echo->is_echo = true;
}

// Whether the errors under this call are someone else's to report: the callee's or the caller's
// base.
static bool belongs_to_base(const Instance *caller, const Call *call) {
  const Instance *base = caller->function->base;
  return call->callee == call->callee->function->base ||
         (caller != base && instance_callee(base, call->op) == call->callee);
}

static void follow_calls(Report *self, Instance *base) {
  vec_push(&self->path, (Step){base, 0});
  while (self->path.count) {
    Step *step = vec_last(&self->path);
    Instance *instance = step->instance;
    if (step->next_call == instance->calls.count) {
      if (--self->path.count)
        vec_last(&self->path)->next_call--; // that call is looked at again, now that it is reported
      continue;
    }
    const Call *call = &instance->calls.items[step->next_call++];
    Instance *callee = call->callee;
    if (!callee || !callee->has_errors || belongs_to_base(instance, call))
      continue;
    if (!callee->is_reported) {
      callee->is_reported = true;
      vec_push(&self->path, (Step){callee, 0});
      report_own_errors(self, callee);
    } else if (callee->first_report && instance == base) {
      add_echo(self, step, callee);
    } else if (!instance->first_report) {
      instance->first_report = callee->first_report;
      instance->first_report_range = callee->first_report_range;
    }
  }
}

void shapes_report(Shapes *shapes, Diagnostics *diagnostics) {
  Report self = {.diagnostics = diagnostics};
  VEC_EACH (each, &shapes->functions) {
    const Function *function = *each;
    Instance *base = function->base;
    if (base && base->has_errors) {
      diagnostics_append(diagnostics, &base->diagnostics, function->source.offset);
      follow_calls(&self, base);
    }
    if (function->is_checked)
      diagnostics_append(diagnostics, &function->for_all_sizes, function->source.offset);
    if (base && base->inlined_repeats == LIMIT_REPEAT_NESTING + 1)
      diagnostics_add(diagnostics, CODE_TOO_LARGE, absolute_range(function, function->source.op),
                      "repeats nest deeper in '%s' than the limit of %d levels",
                      symbol_name(function->source.op).data, LIMIT_REPEAT_NESTING);
    if (base && base->inlined_size > LIMIT_OPERATIONS && !symbol_is_private(function->source.op) &&
        !diagnostics_error_count(diagnostics))
      diagnostics_add(diagnostics, CODE_TOO_LARGE, absolute_range(function, function->source.op),
                      "'%s' is past the limit of 1,000,000 operations after inlining",
                      symbol_name(function->source.op).data);
  }
  if (shapes->entry && shapes->entry != shapes->entry->function->base) {
    vec_push(&self.path, (Step){shapes->entry, 0});
    report_own_errors(&self, shapes->entry);
    self.path.count = 0;
    follow_calls(&self, shapes->entry);
  }
  vec_free(&self.path);
  map_free(&self.reported);
}
