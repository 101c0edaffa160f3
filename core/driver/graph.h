// The dataflow graph of a module, in Graphviz's language.
#pragma once

#include "ir/op.h"
#include "support/source.h"

enum { MOST_DRAWN_OPS = 150 }; // more are too small to read, and take Graphviz seconds

typedef struct {
  const Op *previous; // a module that this one is compared with, to mark what changed; or NULL
  bool may_cut;       // to the neighbourhood of `focus`
  uint32_t focus;     // an offset in the text that the ops came from
} GraphOptions;

typedef struct {
  Vec(Range) nodes; // the source of the one with the id `nI`, for each I
  bool is_cut;
} Graph;

// The caller frees the nodes.
Graph graph_print(Text *out, const Op *module, GraphOptions options);
