"""What -opt makes of products and large loops, on data that is given at run time."""

import ctypes
import os
import random

import numpy as np

from compilers import CompilerTest, descriptor, guarded, processors, seeds, toyc
from toy_model import product_in_order

ELEMENTS = {"f32": np.float32, "f64": np.float64}


def random_sizes(choose):
    """M, N and K: around the register tiles, thin, or past a cache block in one direction."""
    def small():
        return choose.choice([1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, choose.randint(1, 70)])

    def large():
        return choose.choice([64, 128, 257, 385, 769, choose.randint(70, 1100)])

    kinds = choose.choice(["sss", "ssl", "sls", "lss", "sll", "lsl", "lls", "mmm", "mml"])
    return [{"s": small(), "m": choose.randint(60, 220), "l": large()}[kind] for kind in kinds]


def shaped(kind, shape, element, layout=""):
    return f"{kind}<{''.join(f'{n}x' for n in shape)}{element}{layout}>"


class Case:
    """A product of random sizes. Its numbers are small integers, so each order of sums is exact."""

    def __init__(self, seed):
        self.random, self.numbers = random.Random(seed), np.random.default_rng(seed)
        self.m, self.n, self.k = random_sizes(self.random)
        self.element = self.random.choice([*ELEMENTS])
        self.transposes = [self.random.random() < 0.4 for _ in range(2)]
        self.flags = ["-opt", f"--cpu={processors()[seed % len(processors())]}",
                      f"--threads={self.random.choice([1, 2, 3])}"]

    def matrix(self, shape):
        return self.numbers.integers(-8, 9, shape).astype(ELEMENTS[self.element])

    def stored_shapes(self):
        shapes = [(self.m, self.k), (self.k, self.n)]
        return [shape[::-1] if turned else shape for shape, turned in zip(shapes, self.transposes)]

    def product(self, *stored):
        a, b = (each.T if turned else each for each, turned in zip(stored, self.transposes))
        return a @ b

    def toy(self):
        (p, q), (r, s) = self.stored_shapes()
        a, b = (f"transpose({name})" if turned else name
                for name, turned in zip("ab", self.transposes))
        return f"def f(a<{p}, {q}>, b<{r}, {s}>) {{ return matmul({a}, {b}); }}\n"

    def tiny(self):
        self.transposes = [False, False]
        a, b, c = (shaped("tensor", shape, self.element)
                   for shape in (*self.stored_shapes(), (self.m, self.n)))
        return f"""
            func.func @f(%a: {a}, %b: {b}) -> {c} attributes {{llvm.emit_c_interface}} {{
              %c = tiny.matmul %a, %b : {a} x {b} -> {c}
              return %c : {c}
            }}"""

    def linalg(self, margins, clears):
        """On parts of larger buffers: a margin is the rows and columns on each side."""
        parameters, body, views = [], [], []
        for name, shape, margin in zip("abc", (*self.stored_shapes(), (self.m, self.n)), margins):
            rows, columns = (size + 2 * edge for size, edge in zip(shape, margin))
            whole = shaped("memref", (rows, columns), self.element)
            layout = f", strided<[{columns}, 1], offset: {margin[0] * columns + margin[1]}>"
            views.append(shaped("memref", shape, self.element, layout if any(margin) else ""))
            parameters.append(f"%whole_{name}: {whole}" if any(margin) else f"%{name}: {whole}")
            if any(margin):
                body.append(f"%{name} = memref.subview %whole_{name}{list(margin)} {list(shape)} "
                            f"[1, 1] : {whole} to {views[-1]}")
        if clears:
            body += [f"%zero = arith.constant 0.0 : {self.element}",
                     f"linalg.fill ins(%zero : {self.element}) outs(%c : {views[2]})"]
        indices = [("m, k", "k, m")[self.transposes[0]], ("k, n", "n, k")[self.transposes[1]],
                   "m, n"]
        maps = ", ".join(f"affine_map<(m, n, k) -> ({each})>" for each in indices)
        return "\n".join([
            f"func.func @f({', '.join(parameters)}) attributes {{llvm.emit_c_interface}} {{", *body,
            f"linalg.matmul indexing_maps = [{maps}]",
            f"  ins(%a, %b : {views[0]}, {views[1]}) outs(%c : {views[2]})", "return", "}"])


class Products(CompilerTest):
    def each_case(self, count, check):
        for seed in seeds(count):
            case = Case(seed)
            with self.subTest(seed=seed, sizes=(case.m, case.n, case.k), flags=case.flags):
                check(case)

    def test_toy(self):
        def check(case):
            case.element = "f64"
            factors = [case.matrix(shape) for shape in case.stored_shapes()]
            function = self.library(self.save(case.toy(), ".toy"), *case.flags).toy_f
            [result] = self.call_export(function, factors, [(case.m, case.n)])
            np.testing.assert_array_equal(result, case.product(*factors))
        self.each_case(18, check)

    def test_tiny(self):
        def check(case):
            library = self.library(self.save(case.tiny(), ".mlir"), *case.flags)
            factors = [guarded(case.matrix(shape), True) for shape in case.stored_shapes()]
            expected, returned = case.product(*factors), descriptor(factors[0])
            library._mlir_ciface_f(returned, *map(descriptor, factors))
            self.assertEqual(returned[2:], [0, case.m, case.n, case.n, 1])
            self.assertEqual(ctypes.string_at(returned[1], expected.nbytes),
                             (expected + 0).tobytes())
        self.each_case(6, check)

    def test_linalg_on_parts_of_buffers(self):
        def check(case):
            margins = [case.random.choice([(0, 0), (0, 0), (1, 3), (0, 1)]) for _ in range(3)]
            clears = case.random.random() < 0.4
            library = self.library(self.save(case.linalg(margins, clears), ".mlir"), *case.flags)
            shapes = (*case.stored_shapes(), (case.m, case.n))
            for at_end in (False, True):
                expected = [case.matrix(np.add(shape, np.multiply(margin, 2)))
                            for shape, margin in zip(shapes, margins)]
                buffers = [guarded(each, at_end) for each in expected]
                a, b, c = (whole[top:top + rows, left:left + columns] for
                           whole, (top, left), (rows, columns) in zip(expected, margins, shapes))
                c[...] = case.product(a, b) + (0 if clears else c)
                library._mlir_ciface_f(*map(descriptor, buffers))
                for pair in zip(buffers, expected):
                    np.testing.assert_array_equal(*pair)
        self.each_case(18, check)

    def test_rounding_is_in_source_order_or_else_the_same_for_any_threads(self):
        def check(case):
            case.m, case.n, case.k = case.m + 100, case.n + 100, case.k + 110
            source, shape = self.save(case.toy(), ".toy"), [(case.m, case.n)]
            factors = [case.numbers.normal(size=each) for each in case.stored_shapes()]
            a, b = (each.T if turned else each for each, turned in zip(factors, case.transposes))
            [plain] = self.call_export(self.library(source).toy_f, factors, shape)
            self.assert_same_bits(plain, product_in_order(a, b))
            [alone], *others = (
                self.call_export(self.library(source, *case.flags[:2], f"--threads={n}").toy_f,
                                 factors, shape) for n in (1, 2, 3, 7))
            np.testing.assert_allclose(alone, plain, 0, 1e-11)
            for [result] in others:
                self.assert_same_bits(result, alone)
        self.each_case(2, check)


class Loops(CompilerTest):
    def test_chains_and_transposes_need_no_temporaries(self):
        chains = {
            "a * b + a - b / 2": lambda a, b: a * b + a - b / 2,
            "transpose(a)": lambda a, b: a.T,
            "transpose(a * 3 - b) * transpose(b)": lambda a, b: (a * 3 - b).T * b.T,
            "-transpose(transpose(a) + transpose(b + 1)) / a": lambda a, b: -(a + (b + 1)) / a,
        }
        shapes = [(3, 5), (515, 300), (33, 4099), (70, 3, 650), (200003,), (2, 2, 40000),
                  (130, 129)]
        for seed in seeds(14):
            choose, numbers = random.Random(seed), np.random.default_rng(seed)
            shape, text = shapes[seed % len(shapes)], [*chains][seed % len(chains)]
            flags = ["-opt", f"--cpu={choose.choice(processors())}",
                     f"--threads={choose.choice([1, 2, 3, 7])}"]
            with self.subTest(seed=seed, shape=shape, text=text, flags=flags):
                sizes = ", ".join(map(str, shape))
                source = self.save(f"def f(a<{sizes}>, b<{sizes}>) {{ return {text}; }}", ".toy")
                self.assertNotRegex(toyc(source, "-emit=mlir-llvm", *flags), r"alloc\(|x i8 ")
                arguments = [numbers.normal(size=shape) for _ in range(2)]
                expected = chains[text](*arguments)
                [result] = self.call_export(self.library(source, *flags).toy_f, arguments,
                                            [expected.shape])
                self.assert_same_bits(result, expected)

    def threads_started(self, size, body, *flags):
        source = self.save(f"def f(a<{size}, {size}>) {{ return {body}; }}", ".toy")
        function = self.library(source, *flags).toy_f
        before = set(os.listdir("/proc/self/task"))
        self.call_export(function, [np.ones((size, size))], [(size, size)])
        return len(set(os.listdir("/proc/self/task")) - before)

    def test_only_large_work_starts_threads(self):
        for body in ("matmul(a, a)", "a * a + 1"):
            with self.subTest(body):
                self.assertEqual(self.threads_started(32, body, "-opt", "--threads=3"), 0)
                self.assertEqual(self.threads_started(600, body, "-opt", "--threads=3"), 2)
                self.assertEqual(self.threads_started(600, body, "-opt", "--threads=1"), 0)
