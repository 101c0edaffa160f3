"""toyc run --input --save."""

import io
import itertools
import os

import numpy as np

from compilers import attempt
from model_programs import ModelTest

EXAMPLES = os.path.join(os.path.dirname(__file__), "../../docs/examples/models")
SAME = "def f(a) { return a; }"


def npy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


class Files(ModelTest):
    def run_on(self, program, contents, results=1, *flags):
        inputs = [self.save("", ".npy") for _ in contents]
        for path, content in zip(inputs, contents):
            with open(path, "wb") as file:
                file.write(content)
        self.saved = [self.save("old", ".npy") for _ in range(results)]
        return attempt("toyc", "run", self.save(program, ".toy"), "-e", "f", *flags,
                       *(f"--input={each}" for each in inputs),
                       *(f"--save={each}" for each in self.saved))

    def assert_refused(self, message, *arguments):
        result = self.run_on(*arguments)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(message, result.stderr)
        for path in self.saved:
            with open(path) as file:
                self.assertEqual(file.read(), "old")

    def test_every_type_order_and_version(self):
        versions = itertools.cycle([(1, 0), (2, 0), (3, 0)])
        arrays = []
        for kind, end, order in itertools.product("f2 f4 f8 i1 i2 i4 i8 u1 u2 u4 u8".split(),
                                                  "<>", "CF"):
            array = np.arange(24).reshape(2, 3, 4).astype(end + kind, order)
            limits = np.finfo(kind) if kind[0] == "f" else np.iinfo(kind)
            array[0, 1, 2], array[1, 0, 3] = limits.min, limits.max
            if kind[0] == "f":
                array[1, 2] = np.inf, np.nan, -0.1, limits.smallest_subnormal
            arrays.append(array)
        arrays += [np.array(2.5), np.array([7])]
        names = ", ".join(f"a{i}" for i in range(len(arrays)))
        contents = [npy(*each) for each in zip(arrays, versions)]
        for flags in [], ["--interpret"]:
            result = self.run_on(f"def f({names}) {{ return {{{names}}}; }}", contents, len(arrays),
                                 *flags)
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertEqual(result.stderr.count("integers past 2^53"), 8)
            for path, array in zip(self.saved, arrays):
                np.testing.assert_array_equal(np.load(path), array.astype(float), strict=True)

    def test_what_is_saved_is_what_numpy_would_write(self):
        array = np.random.default_rng(0).normal(size=(3, 5))
        self.run_on(SAME, [npy(array)])
        with open(self.saved[0], "rb") as file:
            self.assertEqual(file.read(), npy(array))

    def test_without_save_results_are_printed(self):
        self.assertEqual(self.run_on(SAME, [npy(np.array([1, 2]))], 0).stdout,
                         "1.000000 2.000000 \n")

    def test_other_files(self):
        good, archive = npy(np.ones((2, 3))), io.BytesIO()
        np.savez(archive, np.ones(2))
        for content, message in [
            (b"", "it is empty"), (b"1, 2\n", "does not start as"), (archive.getvalue(), ".npz"),
            (good[:7], "ends inside its header"), (good[:40], "ends inside its header"),
            (good[:-1], "too short: its shape needs 48 bytes of elements, and it has 47"),
            (good + b"0", "too long"), (good.replace(b"Y\x01", b"Y\x04"), "version is 4.0"),
            (good.replace(b"shape", b"sizes"), "a key that"),
            (good.replace(b"(2, 3)", b"(2,-3)"), "not the dictionary"),
            (good.replace(b"(2, 3), }" + b" " * 20, b"(99999999999999999999999, 3)}"), "limit"),
            (npy(np.ones(2, bool)), "booleans"), (npy(np.ones(2, complex)), "complex numbers"),
            (npy(np.array(["a"])), "strings"), (npy(np.array([{}])), "Python objects"),
            (npy(np.ones(2, [("a", "f8")])), "records"), (npy(np.ones((0, 2))), "no elements"),
            (npy(np.ones([1] * 17)), "rank 16"),
        ]:
            with self.subTest(message):
                self.assert_refused(message, SAME, [content])

    def test_files_that_do_not_fit_the_entry(self):
        a, b = npy(np.ones((2, 3))), npy(np.ones((4, 5)))
        product = "{ return matmul(a, b); }"
        self.assert_refused("takes 2 tensors, so it needs as many --input",
                            f"def f(a, b) {product}", [a])
        self.assert_refused("gives 1 tensor, so it needs as many --save", SAME, [a], 2)
        self.assert_refused("must be tensor<3x2xf64>, but", "def f(a<3, 2>) { return a; }", [a])
        self.assert_refused("k is 4 here, and 3 in argument 1",
                            f"def f(a<n, k>, b<k, m>) {product}", [a, b])
        self.assert_refused("note: in the call to g(<2, 3>, <4, 5>)",
                            f"def g(a, b) {product} def f(a, b) {{ return g(a, b); }}", [a, b])


class Examples(ModelTest):
    def run_example(self, name, entry, inputs, expected):
        with open(f"{EXAMPLES}/{name}.toy") as file:
            text = file.read()
        for flags in [], ["-opt"]:
            self.assert_close(self.run_entry(text, entry, inputs, len(expected), *flags), expected,
                              1e-7)

    def test_attention(self):
        numbers = np.random.default_rng(0)
        q, k, v = (numbers.normal(size=each) for each in [(70, 24), (130, 24), (130, 9)])
        e = np.exp(q @ k.T / np.sqrt(24))
        self.run_example("attention", "attention", [q, k, v], [e / e.sum(1, keepdims=True) @ v])

    def test_the_classifier(self):
        numbers = np.random.default_rng(0)
        x = numbers.normal(size=(90, 2))
        y = np.eye(2)[1 * (x[:, 0] * x[:, 1] > 0)]
        net = start = [numbers.normal(size=each) for each in [(2, 8), 8, (8, 2), 2]]
        for _ in range(500):
            hidden = np.tanh(x @ net[0] + net[1])
            e = np.exp(hidden @ net[2] + net[3])
            outer = (e / e.sum(1, keepdims=True) - y) / len(x)
            inner = outer @ net[2].T * (1 - hidden ** 2)
            slopes = [x.T @ inner, inner.sum(0), hidden.T @ outer, outer.sum(0)]
            net = [each - 0.5 * slope for each, slope in zip(net, slopes)]
        self.assertGreater((e.argmax(1) == y.argmax(1)).mean(), 0.9)
        self.run_example("classifier", "train", [*start, x, y], net)
