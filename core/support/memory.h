// The one allocator. It ends the process when memory runs out, so callers never check.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))

// Zeroed. Release with free().
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_copy_string(const char *string) __attribute__((returns_nonnull));
// Like memcpy, but an empty range may be NULL.
void memory_copy(void *to, const void *from, size_t size);

#define NEW(T) ((T *)memory_new(1, sizeof(T)))
#define NEW_ARRAY(T, count) ((T *)memory_new(count, sizeof(T)))
