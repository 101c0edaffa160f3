// For the files of this folder: whether to use the calls that only Linux has. Each has a fallback
// in plain POSIX, which TOY_PLAIN_POSIX chooses on Linux too, so that it can be tested.
#pragma once

#if defined(__linux__) && !defined(TOY_PLAIN_POSIX)
#define TOY_LINUX_CALLS 1
#else
#define TOY_LINUX_CALLS 0
#endif
