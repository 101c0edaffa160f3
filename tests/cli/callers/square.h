// Checks the function that write_square makes: 2 (a + 1) a^T, on whole numbers so that it is exact.
#pragma once

#include "require.h"

enum { SIZE = 320 };

typedef int Square(const double *a, double *result);

typedef struct {
  double a[SIZE][SIZE], result[SIZE][SIZE];
} Operands;

// Returns the function's status, having checked its result if that is 0.
static inline int call_square(Square *function, Operands *self, int seed) {
  for (int i = 0; i < SIZE; i++)
    for (int j = 0; j < SIZE; j++)
      self->a[i][j] = (i * 7 + j * 3 + seed) % 11;
  int status = function(&self->a[0][0], &self->result[0][0]);
  for (int i = 0; status == 0 && i < SIZE; i++) {
    for (int j = i % 13; j < SIZE; j += 13) {
      double sum = 0;
      for (int k = 0; k < SIZE; k++)
        sum += (self->a[i][k] + 1) * self->a[j][k];
      REQUIRE(self->result[i][j] == 2 * sum);
    }
  }
  return status;
}
