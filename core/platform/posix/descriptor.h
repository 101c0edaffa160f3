// For the files of this folder: pipes, and the closing of descriptors.
#pragma once

#include <stdbool.h>

enum { READING_END, WRITING_END };

// No program that we start inherits its ends. On failure, the cause is in errno.
bool descriptor_open_pipe(int ends[2]);
// For a file with no name, which is gone when it is closed; -1 on failure.
int descriptor_open_nameless(void);
void descriptor_stop_blocking(int descriptor);
// Sets it to -1, which it may be already. Leaves errno as it is.
void descriptor_close(int *descriptor);
