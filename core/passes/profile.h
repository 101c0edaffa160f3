// What `toyc run --profile` measures: stretches of ops that come from one place in the source.
#pragma once

#include "ir/op.h"

// The compiled program calls `site = HOOK(profile, site, runs)` on its way into a site, with 1 for
// `runs`, and on its way out with 0 and the site that the first call returned.
#define PROFILE_HOOK "toyrt_profile"

// Of the report, whose rows the language server reads.
#define PROFILE_HEADING "  line          time  share  GFLOP/s"

typedef struct {
  Range range;
  int64_t flops; // of one run; negative if that is not known

  int64_t runs, nanoseconds; // without the time in other sites that it calls
} Site;

// The program has its address, so it must stay where it is.
typedef struct Profile {
  Vec(Site) sites; // the first stands for all that is in none
  bool is_placed;  // in the IR
} Profile;
