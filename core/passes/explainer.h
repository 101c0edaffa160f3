// Listens to a pass, and tells what it did as steps, and what it left as refusals.
//
// A step is all that one rule changed at one op. Nothing is kept of a step once it has been told:
// whoever wants the IR after one runs the pass again and asks for a copy.
#pragma once

#include "ir/rewriter.h"

typedef struct {
  size_t step; // from 1; 0 for a refusal
  const char *rule, *text;
  Range range;
  Home home;     // of a user's rule
  bool is_stock; // the rule said nothing, so the text only names the ops that came and went
} Remark;

enum { NAMED_ADDITIONS = 3 };

// What has been heard since the latest rule was named.
typedef struct {
  const char *rule;
  const Op *op;
  const OpInfo *record; // that the op had then
  Range range;
  const OpInfo *additions[NAMED_ADDITIONS + 1]; // the first different ones
  size_t added;
  bool has_changed, has_erased_op;
} Attempt;

// Make it the first member of a struct that holds what `tell` needs.
typedef struct Explainer {
  Listener listener;
  void (*tell)(struct Explainer *self, const Remark *remark); // which is only lent
  bool keeps_copies; // of the IR before and after `copied_step`
  size_t copied_step;

  // Of the latest pass.
  size_t steps, refusals;
  Module *before, *after; // they borrow from the module, and are NULL if there was no such step

  Module *module;
  const Op *root;
  Attempt attempt;
  Text said;
  Arena arena;
  Map refusal_of_op;
  Vec(struct Refusal *) all_refusals;
} Explainer;

// Around one run of a pass, whose name stands for the rule of a change that has none.
void explainer_begin(Explainer *self, Module *module, const Source *source, const char *pass);
void explainer_end(Explainer *self);
// For `tell`: the IR after the step that it is told of. It borrows from the module.
Module *explainer_copy_module(const Explainer *self);
void explainer_free(Explainer *self);
