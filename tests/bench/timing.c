// Calls what the benchmarks compare in a loop, free of Python's overhead. Each returns seconds.
#include <stdint.h>
#include <time.h>

enum { ROW_MAJOR = 101, AS_IT_IS = 111, TRANSPOSED = 112 };

typedef int Exported(const void *a, const void *b, void *c, void *d);
typedef void Dgemm(int, int, int, int, int, int, double, const void *, int, const void *, int,
                   double, void *, int);
typedef void Sgemm(int, int, int, int, int, int, float, const void *, int, const void *, int, float,
                   void *, int);

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// A function of fewer parameters ignores the last.
double time_exported(int count, Exported *function, void *a, void *b, void *c, void *d) {
  double start = now();
  for (int i = 0; i < count; i++)
    function(a, b, c, d);
  return now() - start;
}

// `shape` is m, n, k, whether A is transposed, whether B is, and the bytes of an element.
double time_gemm(int count, void (*gemm)(void), void *a, void *b, void *c, const int *shape) {
  int m = shape[0], n = shape[1], k = shape[2];
  int op_a = shape[3] ? TRANSPOSED : AS_IT_IS, op_b = shape[4] ? TRANSPOSED : AS_IT_IS;
  int row_a = shape[3] ? m : k, row_b = shape[4] ? k : n;
  double start = now();
  for (int i = 0; i < count; i++) {
    if (shape[5] == sizeof(double))
      ((Dgemm *)gemm)(ROW_MAJOR, op_a, op_b, m, n, k, 1, a, row_a, b, row_b, 0, c, n);
    else
      ((Sgemm *)gemm)(ROW_MAJOR, op_a, op_b, m, n, k, 1, a, row_a, b, row_b, 0, c, n);
  }
  return now() - start;
}

enum { ELEMENTS = 4000 * 4000 };

// The peer of the element-wise benchmark.
int fused_by_hand(const double *restrict a, const double *restrict b, const double *restrict c,
                  double *restrict result) {
  for (int64_t i = 0; i < ELEMENTS; i++)
    result[i] = a[i] * b[i] + c[i] - a[i] / 2;
  return 0;
}
