"""Seeded programs of functions, reductions and broadcasts, against NumPy; and their gradients,
against finite differences."""

import random
import re

import numpy as np

from compilers import (CompilerTest, mlir_runner, processors, seeds, stages, through_mlir_opt, toyc)
from lsp_client import Buffer, Client

# Each keeps its result near 1, and its function where that is defined.
UNARY = {
    "abs({})": np.abs, "-{}": np.negative, "tanh({})": np.tanh, "sin({})": np.sin,
    "cos({})": np.cos, "exp(sin({}))": lambda a: np.exp(np.sin(a)),
    "log(abs({}) + 1)": lambda a: np.log(abs(a) + 1),
    "sqrt(abs({}) + 0.5)": lambda a: np.sqrt(abs(a) + 0.5),
    "pow(tanh({}), 2)": lambda a: np.tanh(a) ** 2, "maximum({}, 0.1)": lambda a: np.maximum(a, 0.1),
    "repeat(3, halve, {})": lambda a: a / 8,
}
BINARY = {
    "{} + {}": np.add, "{} - {}": np.subtract, "{} * {}": np.multiply,
    "maximum({}, {})": np.maximum, "minimum({}, {})": np.minimum,
    "{} / {}": np.divide, "pow({}, {})": np.power, "greater({}, {})": lambda a, b: 1.0 * (a > b),
}
REDUCTIONS = {"sum": np.sum, "max": np.max, "mean": np.mean}
SMALL, LARGE = [1, 2, 3, 5], [1, 3, 8, 17, 40, 64, 130]


def literal(array):
    return str(np.asarray(array).tolist())


class Program:
    """`f(x, y, z)` as Toy's statements, and as steps that compute the same with NumPy."""

    def __init__(self, seed, sizes, is_smooth=False):
        self.random = random.Random(seed)
        self.is_smooth = is_smooth
        shape = [self.random.choice(sizes) for _ in range(self.random.choice([1, 2, 2, 2, 3]))]
        shape[0] *= self.random.choice([1, 1, 9]) if sizes is LARGE and len(shape) < 3 else 1
        stretched = [self.random.choice([size, 1]) for size in shape[self.random.randrange(2):]]
        numbers = np.random.default_rng(seed)
        self.inputs = [numbers.uniform(-2, 2, each) for each in (shape, shape, stretched)]
        self.names = ["x", "y", "z"]
        self.values, self.statements, self.steps = list(self.inputs), [], []
        for _ in range(self.random.randint(4, 14)):
            self.random.choice([self.unary, self.binary, self.binary, self.reduction,
                                self.other])()
        self.kept = sorted({len(self.names) - 1, self.pick(), self.pick()})

    def pick(self):
        return self.random.choice([len(self.names) - 1, self.random.randrange(len(self.names))])

    def add(self, form, step, *operands, shape=""):
        name = f"v{len(self.names)}"
        text = form.format(*(self.names[each] for each in operands))
        self.statements.append(f"  var {name}{shape} = {text};\n")
        self.names.append(name)
        self.steps.append((step, operands))
        self.values.append(np.asarray(step(*(self.values[each] for each in operands))))
        return len(self.names) - 1

    def unary(self):
        form = self.random.choice([each for each in UNARY
                                   if not (self.is_smooth and "repeat" in each)])
        self.add(form, UNARY[form], self.pick())

    def binary(self):
        form, a, b = self.random.choice(list(BINARY)), self.pick(), self.pick()
        step = BINARY[form]
        try:
            shape = np.broadcast_shapes(self.values[a].shape, self.values[b].shape)
        except ValueError:
            return
        if "pow" in form:
            a = self.add("2 + sin({})", lambda a: 2 + np.sin(a), a)
            b = self.add("cos({})", np.cos, b)
        elif "/" in form:
            b = self.add("2 + cos({})", lambda b: 2 + np.cos(b), b)
        elif "greater" in form:  # equal numbers would be told apart by how they have rounded
            b = self.add("{} + 0.0123", lambda b: b + 0.0123, b)
        marks = ["{}" if self.values[each].shape in (shape, ()) else "broadcast({})"
                 for each in (a, b)]
        self.add(form.format(*marks), step, a, b)

    def reduction(self):
        name, a = self.random.choice(list(REDUCTIONS)), self.pick()
        rank, function = self.values[a].ndim, REDUCTIONS[name]
        axis = self.random.choice([None, *range(-rank, rank)])
        if axis is None:
            self.add(f"tanh({name}({{}}) / 9)", lambda a: np.tanh(function(a) / 9), a)
        else:
            self.add(f"{name}({{}}, {axis}) / 4", lambda a: function(a, axis, keepdims=True) / 4, a)

    def other(self):
        a = self.pick()
        shape = self.values[a].shape
        if len(shape) == 2 and max(shape) < 200 and self.random.randrange(3):
            b = self.add("transpose({})", np.transpose, a)
            self.add("tanh(matmul({}, {}) / 9)", lambda a, b: np.tanh(a @ b / 9),
                     *self.random.sample([a, b], 2))
        elif shape:
            shape = self.random.choice([shape[::-1], (1, *shape), (int(np.prod(shape)),)])
            self.add("{}", lambda a: a.reshape(shape), a, shape=f"<{literal(shape)[1:-1]}>")

    def results(self, inputs):
        values = list(inputs)
        for step, operands in self.steps:
            values.append(np.asarray(step(*(values[each] for each in operands))))
        return [values[each] for each in self.kept]

    def loss(self, inputs):
        return sum(np.sin(each).sum() for each in self.results(inputs))

    def __str__(self):
        body, kept = "".join(self.statements), [self.names[each] for each in self.kept]
        return (f"def halve(a) {{ return a / 2; }}\n"
                f"def f(x, y, z) {{\n{body}  return {{{', '.join(kept)}}};\n}}\n"
                f"struct All {{ var x; var y; var z; }}\n"
                f"def loss(All all) {{\n  var x = all.x; var y = all.y; var z = all.z;\n{body}"
                f"  return {' + '.join(f'sum(sin({each}))' for each in kept)};\n}}\n"
                + "def slopes(x, y, z) { return grad(loss, {x, y, z}); }\n" * self.is_smooth)


class ModelTest(CompilerTest):
    def run_entry(self, text, entry, inputs, count, *flags):
        files = [self.save("", ".npy") for _ in range(len(inputs) + count)]
        for file, array in zip(files, inputs):
            np.save(file, array)
        toyc("run", self.save(text, ".toy"), "-e", entry, *flags,
             *(f"--input={each}" for each in files[:len(inputs)]),
             *(f"--save={each}" for each in files[len(inputs):]))
        return [np.load(each) for each in files[len(inputs):]]

    def each_program(self, count, *kind):
        for seed in seeds(count):
            with self.subTest(seed=seed):
                self.check(Program(seed, *kind))

    def assert_close(self, actual, expected, tolerance=1e-9):
        self.assertEqual([each.shape for each in actual], [each.shape for each in expected])
        for pair in zip(actual, expected):
            np.testing.assert_allclose(*pair, tolerance, tolerance)


class Running(ModelTest):
    def check(self, program):
        def run(*flags):
            return self.run_entry(str(program), "f", program.inputs, len(program.kept), *flags)
        expected = program.results(program.inputs)
        self.assert_close(run(), expected)
        cpu = f"--cpu={program.random.choice(processors())}"
        alone = run("-opt", cpu, "--threads=1")
        self.assert_close(alone, expected)
        for pair in zip(run("-opt", cpu, "--threads=3"), alone):
            self.assert_same_bits(*pair)
        if program.inputs[0].size < 5000:
            self.assert_close(run("--interpret", *["-opt"] * program.random.randrange(2)), expected)

    def test_every_way_gives_numpys_numbers(self):
        self.each_program(10, LARGE)


class Epilogues(ModelTest):
    """What follows a product is computed in its last store, on its tiles or on its blocks."""
    FORMS = {
        "maximum({} + broadcast(row), 0)": lambda p, row, column, whole: np.maximum(p + row, 0),
        "broadcast(column) * {} - whole": lambda p, row, column, whole: column * p - whole,
        "greater(whole, {}) / 8": lambda p, row, column, whole: (whole > p) / 8,
        "tanh({} + broadcast(row))": lambda p, row, column, whole: np.tanh(p + row),
    }

    def test_on_products_of_random_shapes(self):
        for seed in seeds(16):
            with self.subTest(seed=seed):
                choose = random.Random(seed).choice
                m, n = choose([1, 2, 10, 37, 200]), choose([1, 3, 24, 25, 67, 301])
                k, (form, compute) = choose([1, 5, 64, 99, 700]), choose(list(self.FORMS.items()))
                turns = choose([False, True])
                a, b, *others = (np.random.default_rng(seed).uniform(-1, 1, shape) for shape in (
                    (m, k), (n, k) if turns else (k, n), (n,), (m, 1), (m, n)))
                product = f"matmul(a, {'transpose(b)' if turns else 'b'})"
                text = f"def f(a, b, row, column, whole) {{ return {form.format(product)}; }}"
                flags = ["-opt", f"--cpu={choose(processors())}", f"--threads={choose([1, 2])}"]
                self.assert_close(self.run_entry(text, "f", [a, b, *others], 1, *flags),
                                  [compute(a @ (b.T if turns else b), *others)])


class Gradients(ModelTest):
    def check(self, program):
        flags = program.random.choice([[], ["-opt"], ["--interpret"]])
        slopes = self.run_entry(str(program), "slopes", program.inputs, 3, *flags)
        for which, slope in enumerate(slopes):
            self.assertEqual(slope.shape, program.inputs[which].shape)
            for _ in range(4):
                place = tuple(map(program.random.randrange, slope.shape))

                def loss_at(shift):
                    inputs = [each.copy() for each in program.inputs]
                    inputs[which][place] += shift
                    return program.loss(inputs)
                difference = (loss_at(1e-6) - loss_at(-1e-6)) / 2e-6
                np.testing.assert_allclose(slope[place], difference, 1e-4, 1e-4)

    def test_against_finite_differences(self):
        self.each_program(20, SMALL, True)
        self.each_program(4, LARGE, True)


def with_main(program, is_filled=False):
    """Large inputs are made of small ones, which keeps the text of each stage short."""
    lines = "".join(f"  var {name}<{literal(each.shape)[1:-1]}> = 0.3;\n" if is_filled and each.ndim
                    else f"  var {name} = {literal(each)};\n"
                    for name, each in zip("xyz", program.inputs))
    return (f"{program}def main() {{\n{lines}  All g = slopes(x, y, z);\n"
            "  print(sum(g.x) + sum(g.y) + sum(g.z) + loss({x, y, z}));\n}\n")


class Judged(ModelTest):
    def check(self, program):
        source = self.save(with_main(program, True), ".toy")
        flags = ["-opt", "--threads=1"] if program.random.randrange(4) else []
        expected = float(toyc("run", source))
        for name, text in stages(source, *flags):
            self.assertTrue(toyc("-x", "mlir", text=text) == text, name)
            output = toyc("run", "-x", "mlir", text=through_mlir_opt(text))
            np.testing.assert_allclose(float(output), expected, 1e-8, 2e-6, err_msg=name)
        output = mlir_runner(toyc("-emit=mlir-llvm", source, *flags))
        np.testing.assert_allclose(float(output), expected, 1e-8, 2e-6)

    def test_mlir_takes_every_stage(self):
        self.each_program(1, LARGE, True)


class Hovering(ModelTest):
    def check(self, program):
        text = with_main(program)
        buffer = Buffer(self.client, text)
        self.assertEqual([each for each in buffer.diagnostics() if each["severity"] == 1], [])
        shown = buffer.ask("hover", text.rindex(" + ") + 1)["contents"]["value"]
        number = re.findall(r"```\w*\n(.*?)```", shown, re.DOTALL)[-1]
        np.testing.assert_allclose(float(number), float(toyc("run", "-x", "toy", text=text)),
                                   1e-4, 1e-5)

    def test_hover_has_the_numbers_of_a_run(self):
        self.client = Client().initialize()
        self.addCleanup(self.client.close)
        self.each_program(12, SMALL[:3], True)


class Functions(ModelTest):
    def test_each_is_within_two_ulp(self):
        numbers = np.random.default_rng(0)
        special = [0, -0.0, 1, -1, np.inf, -np.inf, np.nan, 5e-324, 2e-308, 1.7e308, 709.78, 709.79,
                   -745.1, -745.2, 0.625, 19.1, 2.0 ** 20, 1e22]
        wide = np.exp(numbers.uniform(-740, 709, 20000)) * numbers.choice([-1, 1], 20000)
        x = np.concatenate([special, wide, numbers.uniform(-2, 2, 40000),
                            numbers.uniform(-750, 750, 20000), numbers.uniform(-2e6, 2e6, 20000),
                            np.arange(1, 660000, 33) * (np.pi / 2)])
        names = ["exp", "log", "tanh", "sin", "cos"]
        text = f"def f(x) {{ return {{{', '.join(f'{each}(x)' for each in names)}}}; }}"
        for cpu in processors():
            results = self.run_entry(text, "f", [x], 5, "-opt", f"--cpu={cpu}")
            for name, result in zip(names, results):
                with self.subTest(name=name, cpu=cpu), np.errstate(all="ignore"):
                    exact = getattr(np, name)(x.astype(np.longdouble))
                    rounded = exact.astype(float)
                    is_plain = np.isfinite(rounded) & (rounded != 0)
                    np.testing.assert_array_equal(result[~is_plain], rounded[~is_plain])
                    np.testing.assert_array_equal(*(np.signbit(each[rounded == 0])
                                                    for each in (result, rounded)))
                    error = abs(result - exact)[is_plain] / np.spacing(abs(rounded[is_plain]))
                    self.assertLess(error.max(), 2, x[is_plain][error.argmax()])
