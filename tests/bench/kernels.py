#!/usr/bin/env python3
"""Measures exported functions beside OpenBLAS and C, on random data, the two sides taking turns.

With arguments such as `512x512x512` or `f32:64x64x64:nt`, only those products (M x N x K).
"""

from __future__ import annotations

import ctypes
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, NamedTuple

from common import ROOT, TOYC, verdict

# OpenBLAS must choose its own kernel, and NumPy's copy of it, which checks results, one thread.
for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(name, None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# Its idle threads would otherwise spin on, through our turn.
os.environ["OPENBLAS_THREAD_TIMEOUT"] = "22"

import numpy  # noqa: E402

OPENBLAS = Path(os.environ.get("OPENBLAS", ROOT / ".tools/lib/libopenblas.so"))
ROUNDS = int(os.environ.get("ROUNDS", 15))
TURN_SECONDS = 0.015
LARGE = """256x256x256 512x512x512 1024x1024x1024 2048x2048x2048 257x263x269 1001x999x1003
    2048x2048x32 2048x32x2048 32x2048x2048 2048x8x2048 8x2048x2048 256x256x2048
    1024x1024x1024:tn 1024x1024x1024:nt f32:256x256x256 f32:1024x1024x1024 f32:1001x999x1003
    f32:2048x32x2048""".split()
SMALL = """4x4x4 8x8x8 13x7x9 16x16x16 32x32x32 50x50x50 64x64x64 100x100x100 128x128x128
    64x64x64:nt f32:16x16x16 f32:64x64x64 f32:128x128x128""".split()

Timer = Callable[[int], float]


class Product(NamedTuple):
    element: str
    m: int
    n: int
    k: int
    transposes: tuple[bool, bool]

    @staticmethod
    def parse(text: str) -> Product:
        parts = text.split(":")
        element = parts.pop(0) if parts[0] == "f32" else "f64"
        m, n, k = map(int, parts[0].split("x"))
        letters = parts[1] if len(parts) > 1 else "nn"
        return Product(element, m, n, k, (letters[0] == "t", letters[1] == "t"))

    def shapes(self) -> list[tuple[int, int]]:
        a = (self.k, self.m) if self.transposes[0] else (self.m, self.k)
        b = (self.n, self.k) if self.transposes[1] else (self.k, self.n)
        return [a, b, (self.m, self.n)]

    def source(self) -> str:
        """Toy has only f64, so f32 is written in linalg."""
        if self.element == "f64":
            a, b, _ = (f"<{rows}, {columns}>" for rows, columns in self.shapes())
            x, y = (f"transpose({v})" if t else v for v, t in zip("ab", self.transposes))
            return f"def f(a{a}, b{b}) {{ return matmul({x}, {y}); }}\n"
        a, b, c = (f"memref<{rows}x{columns}xf32>" for rows, columns in self.shapes())
        return f"""func.func @toy_f(%a: {a}, %b: {b}, %c: {c}) {{
            %zero = arith.constant 0.0 : f32
            linalg.fill ins(%zero : f32) outs(%c : {c})
            linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c})
            return
        }}"""


def pointer(array: Any) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def compare(ours: Timer, peer: Timer) -> tuple[float, float, float]:
    """The median seconds of a call on each side, and the median of their ratio in each round."""
    count = 1
    while peer(count) < TURN_SECONDS:
        count *= 2

    def turn(timer: Timer) -> float:
        time.sleep(0.005)  # until the other side's threads have gone to sleep
        timer((count + 6) // 8)  # wakes this side's, and fills the caches
        return timer(count) / count

    ours(1)
    rounds = [(turn(ours), turn(peer)) for _ in range(ROUNDS)]
    return (statistics.median(a for a, _ in rounds), statistics.median(b for _, b in rounds),
            statistics.median(b / a for a, b in rounds))


class Bench:
    def __init__(self, folder: Path) -> None:
        if not OPENBLAS.exists():
            sys.exit("OpenBLAS is missing: run ./dev bench, which gets it from conda-forge")
        self.folder = folder
        self.random = numpy.random.default_rng(1)
        self.blas = ctypes.CDLL(str(OPENBLAS), mode=os.RTLD_DEEPBIND)
        self.blas.openblas_get_config.restype = ctypes.c_char_p
        self.blas.openblas_get_corename.restype = ctypes.c_char_p
        subprocess.run(["cc", "-O3", "-march=native", "-shared", "-fPIC",
                        Path(__file__).with_name("timing.c"), "-o", folder / "timing.so"],
                       check=True)
        self.timing = ctypes.CDLL(str(folder / "timing.so"))
        self.timing.time_exported.restype = self.timing.time_gemm.restype = ctypes.c_double

    def build(self, source: str, threads: int) -> Any:
        library = self.folder / f"{len(list(self.folder.iterdir()))}.so"
        subprocess.run([TOYC, "build", "-opt", "--shared", f"--threads={threads}", "-o", library],
                       input=source.encode(), check=True)
        return ctypes.CDLL(str(library)).toy_f

    def product(self, text: str, threads: int, target: float) -> None:
        product = Product.parse(text)
        kind = numpy.dtype("float" + product.element[1:])
        a, b, c = (self.random.uniform(-1, 1, shape).astype(kind) for shape in product.shapes())
        expected = numpy.empty_like(c)
        function = self.build(product.source(), threads)
        gemm = self.blas.cblas_dgemm if product.element == "f64" else self.blas.cblas_sgemm
        sizes = (ctypes.c_int * 6)(*product[1:4], *product.transposes, kind.itemsize)
        self.blas.openblas_set_num_threads(threads)
        ours, peer, ratio = compare(
            lambda count: self.timing.time_exported(count, function, *map(pointer, (a, b, c, c))),
            lambda count: self.timing.time_gemm(count, gemm, *map(pointer, (a, b, expected)),
                                                sizes))
        epsilon = 2.0 ** (-52 if product.element == "f64" else -23)
        assert numpy.allclose(c, expected, rtol=0, atol=4 * epsilon * product.k), text
        work = 2e-9 * product.m * product.n * product.k
        print(f"{text:24} {threads:7} {work / ours:8.1f} {work / peer:8.1f} {ratio:7.2f} "
              f"{target:7.2f}  {verdict(ratio >= target)}", flush=True)

    def elementwise(self, threads: int) -> None:
        function = self.build("def f(a<4000, 4000>, b<4000, 4000>, c<4000, 4000>) {\n"
                              "  return a * b + c - a / 2;\n}\n", threads)
        arrays = [self.random.uniform(-1, 1, (4000, 4000)) for _ in range(4)]
        ours, peer, ratio = compare(
            lambda count: self.timing.time_exported(count, function, *map(pointer, arrays)),
            lambda count: self.timing.time_exported(count, self.timing.fused_by_hand,
                                                    *map(pointer, arrays)))
        a, b, c, result = arrays
        assert function(*map(pointer, arrays)) == 0 and (result == a * b + c - a / 2).all()
        print(f"{'a * b + c - a / 2':24} {threads:7} {ours * 1e3:8.1f} {peer * 1e3:8.1f} "
              f"{ratio:7.2f} {0.95:7.2f}  {verdict(ratio >= 0.95)}", flush=True)


def heading(title: str, peer: str) -> None:
    print(f"{title:24} {'threads':>7} {'toyc':>8} {peer:>8} {'speed':>7} {'target':>7}")


def run(chosen: list[str] | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        print(f"{bench.blas.openblas_get_config().decode()}; "
              f"its kernel: {bench.blas.openblas_get_corename().decode()}")
        heading("M x N x K (GFLOP/s)", "OpenBLAS")
        for threads in map(int, os.environ.get("THREADS", "1 2").split()):
            for text in chosen or LARGE + SMALL:
                is_small = max(Product.parse(text)[1:4]) <= 128
                bench.product(text, threads, 1 if is_small else 0.9)
        if not chosen:
            heading("16M elements (ms)", "C")
            bench.elementwise(1)
            bench.elementwise(2)


if __name__ == "__main__":
    run(sys.argv[1:])
