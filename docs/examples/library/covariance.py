"""Calls a Toy function on NumPy arrays: `make run-python`."""

import ctypes

import numpy as np

# Arguments and the result are row-major doubles; ndpointer refuses any other array.
library = ctypes.CDLL("./libmodel.so")
library.toy_covariance.restype = ctypes.c_int
library.toy_covariance.argtypes = [
    np.ctypeslib.ndpointer(np.float64, shape=(100, 8), flags="C_CONTIGUOUS"),
    np.ctypeslib.ndpointer(np.float64, shape=(8, 8), flags=("C_CONTIGUOUS", "WRITEABLE")),
]


def covariance(samples: np.ndarray) -> np.ndarray:
    result = np.empty((8, 8))
    if library.toy_covariance(samples, result) != 0:
        raise MemoryError("toy_covariance")
    return result


data = np.random.default_rng(1).normal(size=(100, 8))
np.testing.assert_allclose(covariance(data), np.cov(data, rowvar=False), atol=1e-12)
print("Toy and NumPy agree")
