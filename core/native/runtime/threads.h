// The threads of compiled programs. This is linked into toyc, and into what toyc builds.
#pragma once

#include <stdint.h>

typedef void ToyTask(void *arguments, int64_t index, void *scratch);

// Calls `task` for each index below `count`, on `threads` threads, or one per core for 0. The
// calling thread takes part, with `scratch`; each other has as many bytes of its own. It cannot
// fail: a thread that cannot be started, or gets no memory, leaves its share to the others.
void toyrt_parallel_for(ToyTask *task, void *arguments, int64_t count, int64_t threads,
                        void *scratch, int64_t scratch_bytes);
