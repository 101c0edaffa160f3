// Puts what toyc says of steps, refusals and graphs into the protocol's terms.
#pragma once

#include "ir/text/printer.h"
#include "jobs/job.h"

// Gives an object a `range` for its `source`, and a location for its `home`.
void translate_remark(Job *job, Json *remark);
// Parts the `remarks` of a stage into `steps` and `refusals`.
void translate_steps(Job *job, Json *answer);
void translate_nodes(Job *job, Json *answer, Origins nodes);
// Moves the `remarks` of each stage to the job's file, for hover.
void take_remarks(Job *job, Json *stages);
