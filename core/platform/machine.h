// What the machine offers. All of it is inline and needs nothing else of ours, so that the arenas
// below this layer and the run-time library in users' programs can have it too.
#pragma once

#include "platform/system.h"

#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <unistd.h>

#if TOY_LINUX_CALLS
#include <sched.h>
#include <sys/mman.h>
#endif

#if !TOY_WEB_ASSEMBLY
#include <sys/ioctl.h>
#endif

// Tells the calling thread from others.
static inline const void *machine_thread(void) {
  return &errno;
}

// Of the terminal that standard output goes to; 0 if there is none, or it does not tell.
static inline size_t machine_terminal_columns(void) {
#if !TOY_WEB_ASSEMBLY && defined(TIOCGWINSZ)
  struct winsize window = {0};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  return window.ws_col;
#else
  return 0;
#endif
}

// Those that this process may use, as far as the system tells.
static inline int64_t machine_core_count(void) {
#if TOY_LINUX_CALLS
  cpu_set_t set;
  return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
#elif defined(_SC_NPROCESSORS_ONLN)
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 0 ? count : 1;
#else
  return 1;
#endif
}

// In bytes, of the first or second level of data cache; 0 if the system does not tell.
static inline int64_t machine_cache_size(int level) {
#if TOY_LINUX_CALLS && defined(_SC_LEVEL2_CACHE_SIZE)
  long size = sysconf(level == 1 ? _SC_LEVEL1_DCACHE_SIZE : _SC_LEVEL2_CACHE_SIZE);
  return size > 0 ? size : 0;
#else
  (void)level;
  return 0;
#endif
}

// Only advice. The memory must be aligned to its size.
static inline void machine_prefer_huge_page(void *memory, size_t size) {
#if TOY_LINUX_CALLS
  madvise(memory, size, MADV_HUGEPAGE);
#else
  (void)memory;
  (void)size;
#endif
}
