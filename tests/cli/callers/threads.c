// Several threads call two exported functions at once, each on data of its own.
#include "square.h"

#include <pthread.h>

enum { CALLERS = 4, CALLS = 6 };

Square toy_first, toy_second;

static Operands operands[CALLERS];

static void *call_both(void *argument) {
  Operands *own = argument;
  for (int call = 0; call < CALLS; call++)
    REQUIRE(call_square(call % 2 ? toy_first : toy_second, own, (int)(own - operands) + call) == 0);
  return NULL;
}

int main(void) {
  pthread_t threads[CALLERS];
  for (int i = 0; i < CALLERS; i++)
    REQUIRE(pthread_create(&threads[i], NULL, call_both, &operands[i]) == 0);
  for (int i = 0; i < CALLERS; i++)
    pthread_join(threads[i], NULL);
  return 0;
}
