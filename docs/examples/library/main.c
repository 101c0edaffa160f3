// Calls a Toy function from C: `make run-c`.
#include "model.h"

#include <stdio.h>

int main(void) {
  const double x[] = {1, 2, 3, 4, 5, 6};
  const double weights[] = {1, 0, 0, 1, 1, 1};
  const double bias[] = {0.5, 0.5, -0.5, -0.5};
  double result[4];
  if (toy_dense(x, weights, bias, result) != 0) {
    (void)fputs("out of memory\n", stderr);
    return 1;
  }
  printf("%g %g\n%g %g\n", result[0], result[1], result[2], result[3]);
  return 0;
}
