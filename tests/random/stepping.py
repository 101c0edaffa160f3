"""Steps of passes, and loops in another order, compute what the program did before."""

import itertools
import json
import random

from compilers import CompilerTest, attempt, output_of, seeds, toyc
from mlir_generator import LoopProgram, TensorProgram
from toy_generator import Generator


class Steps(CompilerTest):
    def check(self, seed, source, flags):
        choose, expected = random.Random(seed), toyc("run", source)

        def stage(index, *more):
            return json.loads(toyc(source, *flags, f"--explore={index}", *more))["text"]

        def run(text):
            return toyc("run", "-x", "mlir", text=text)

        for each in json.loads(toyc(source, *flags, "--explore"))["stages"][1:-2]:
            index, count = each["index"], each["steps"]
            self.assertTrue(count or not each["changed"], each["name"])
            if not count:
                continue
            step = choose.randint(1, count)
            with self.subTest(seed=seed, stage=each["name"], step=step):
                self.assertEqual(stage(index, f"--step={count}"), stage(index))
                self.assertEqual(run(stage(index, f"--step={step}")), expected)

    def test_toy(self):
        for seed in seeds(1):
            program = Generator(seed).program
            self.check(seed, self.save(str(program), ".toy"), ["-opt"] * (not program.may_round))

    def test_mlir(self):
        for seed, kind in itertools.product(seeds(1), (LoopProgram, TensorProgram)):
            self.check(seed, self.save(str(kind(seed)), ".mlir"), ["-opt", "--threads=2"])


def nest_program(choose):
    """A nest that updates a buffer from its own elements, so that their order shows."""
    names = ["%i", "%j", "%k"][:choose.randint(2, 3)]

    def index():
        terms = choose.sample(names, choose.choice([1, 1, 1, 1, 2, 0]))
        return " + ".join([*terms, str(choose.randint(0, 2))])

    def element():
        return f"%a[{index()}, {index()}] : memref<24x24xi64>"

    def head(depth):
        lower = choose.choice(["0", "0", "1", "%one", "12"][:4 + (choose.random() < 0.1)])
        upper = choose.choice(["4", "7", "8", "%nine"])
        if depth and choose.random() < 0.15:
            upper = f"affine_map<(d0) -> (d0)>({names[depth - 1]})"
        return f"affine.for {names[depth]} = {lower} to {upper} step {choose.choice([1, 1, 2])} {{"

    stored = element()
    return f"""
      func.func private @nest(%a: memref<24x24xi64>, %one: index, %nine: index) {{
        %factor = arith.constant 31 : i64
        {" ".join(map(head, range(len(names))))}
          %x = affine.load {stored if choose.random() < 0.6 else element()}
          %y = affine.load {stored if choose.random() < 0.5 else element()}
          %place = arith.index_cast {choose.choice(names)} : index to i64
          %p = arith.muli %x, %factor : i64
          %q = arith.addi %p, %y : i64
          %r = arith.addi %q, %place : i64
          affine.store %r, {stored}
        {"}" * len(names)}
        return
      }}
      func.func @main() {{
        %a = memref.alloca() : memref<24x24xi64>
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c9 = arith.constant 9 : index
        %c24 = arith.constant 24 : index
        scf.for %i = %c0 to %c24 step %c1 {{
          scf.for %j = %c0 to %c24 step %c1 {{
            %n = affine.apply affine_map<()[s0] -> (s0 * 5)>()[%c9]
            %m = arith.muli %i, %n : index
            %o = arith.addi %m, %j : index
            %v = arith.index_cast %o : index to i64
            memref.store %v, %a[%i, %j] : memref<24x24xi64>
          }}
        }}
        func.call @nest(%a, %c1, %c9) : (memref<24x24xi64>, index, index) -> ()
        scf.for %i = %c0 to %c24 step %c1 {{
          %row = vector.load %a[%i, %c0] : memref<24x24xi64>, vector<24xi64>
          vector.print %row : vector<24xi64>
        }}
        return
      }}""", len(names)


class Reordering(CompilerTest):
    def test_what_is_not_refused_gives_the_same_numbers(self):
        changed = refused = 0
        for seed in seeds(24):
            choose = random.Random(seed)
            text, depth = nest_program(choose)
            source, order = self.save(text, ".mlir"), choose.sample(range(depth), depth)
            sizes = ",".join(str(choose.randint(1, 5)) for _ in range(depth))
            requests = [f"--affine-loop-tile=tile-sizes={sizes}",
                        f"--affine-loop-interchange=permutation-map={','.join(map(str, order))}",
                        f"--affine-loop-unroll=unroll-factor={choose.choice([2, 3, 4, -1])}"]
            flags = choose.sample(requests, choose.randint(1, 3))
            with self.subTest(seed=seed, flags=flags):
                result = attempt("toyc", source, *flags)
                self.assertEqual(result.returncode, 0, result.stderr)
                output_of("mlir-opt", text=result.stdout)
                self.assertEqual(toyc("run", "-x", "mlir", text=result.stdout), toyc("run", source))
                refused += "[refused-request]" in result.stderr
                changed += result.stdout != toyc(source)
        self.assertTrue(changed and refused, "the seeds try too little")

    def test_products_in_blocks_of_any_size(self):
        for seed in seeds(4):
            choose = random.Random(seed)
            m, k, n = (choose.randint(1, 70) for _ in range(3))
            a, b = ([choose.randint(-9, 9) for _ in range(k * size)] for size in (m, n))
            source = self.save(f"def main() {{ var a<{m}, {k}> = {a}; var b<{k}, {n}> = {b};"
                               "print(matmul(a, b)); }", ".toy")
            sizes = ",".join(str(choose.randint(1, 40)) for _ in range(choose.randint(1, 3)))
            flags = ["--toy-shape-inference", "--toy-matmul-to-linalg", "--toy-to-affine",
                     f"--matmul-tile=tile-sizes={sizes}", "-opt"]
            with self.subTest(seed=seed, sizes=sizes):
                self.assertEqual(toyc("run", source, *flags).replace("-0.0", "0.0"),
                                 toyc("run", source).replace("-0.0", "0.0"))
