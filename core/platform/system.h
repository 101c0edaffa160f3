// Which side of this folder is built: `wasm/`, for a WebAssembly host, or else `posix/`.
#pragma once

#ifdef __wasm__
#define TOY_WEB_ASSEMBLY 1
#else
#define TOY_WEB_ASSEMBLY 0
#endif

// Whether to use the calls that only Linux has. Each has a fallback
// in plain POSIX, which TOY_PLAIN_POSIX chooses on Linux too, so that it can be tested.

#if defined(__linux__) && !defined(TOY_PLAIN_POSIX)
#define TOY_LINUX_CALLS 1
#else
#define TOY_LINUX_CALLS 0
#endif
