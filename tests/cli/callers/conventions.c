// The other side of conventions.mlir.
#include "require.h"

#include <pthread.h>
#include <stdint.h>

typedef struct {
  int64_t a, b, c;
} Triple;

typedef struct {
  int32_t whole;
  double part;
} Split;

typedef struct {
  double part;
  int32_t whole;
} Swapped;

Triple doubled(Triple triple);
int64_t difference(int64_t a, int64_t b);
int32_t count(void);
int32_t widened(int32_t x);
void swapped(Swapped *results, int32_t x) __asm__("_mlir_ciface_swapped");
void split(Split *results, int32_t x) __asm__("_mlir_ciface_c_split");

int64_t c_sum(Triple triple) {
  return triple.a + triple.b + triple.c;
}

__attribute__((ms_abi)) int64_t c_difference(int64_t a, int64_t b) {
  return a - b;
}

int32_t c_signed(int32_t x) {
  return x * 1000;
}

int32_t c_unsigned(int32_t x) {
  return x;
}

void split(Split *results, int32_t x) {
  *results = (Split){x / 4, x % 4 / 4.0};
}

static void *count_once(void *result) {
  *(int32_t *)result = count();
  return NULL;
}

int main(void) {
  Triple triple = doubled((Triple){1, 20, 300});
  REQUIRE(triple.a == 1 && triple.b == 20 && triple.c == 642);
  REQUIRE(difference(50, 8) == 42);
  REQUIRE(widened(0x1234FE) == -2000 + 254);

  Swapped results;
  swapped(&results, 11);
  REQUIRE(results.whole == 2 && results.part == 0.75);

  pthread_t thread;
  int32_t counted_there = 0;
  REQUIRE(count() == 1);
  REQUIRE(pthread_create(&thread, NULL, count_once, &counted_there) == 0);
  REQUIRE(pthread_join(thread, NULL) == 0 && counted_there == 1 && count() == 2);
  return 0;
}
