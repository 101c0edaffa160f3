"""Generated MLIR programs print what mlir-runner prints, after any passes."""

import random

from compilers import (UPSTREAM_LOWERING, CompilerTest, attempt, mlir_runner, output_of,
                       pass_names, seeds, toyc)
from mlir_generator import LoopProgram, TensorProgram

# With a copy before each write, nothing depends on mlir-opt's own analysis of what may be shared.
# MLIR 22 then reads uninitialized memory at a call with tensors, so calls are inlined first.
CAUTIOUS_LOWERING = [
    "--inline=default-pipeline=", "--convert-elementwise-to-linalg",
    "--one-shot-bufferize=bufferize-function-boundaries copy-before-write "
    "allow-return-allocs-from-loops", *UPSTREAM_LOWERING[2:]]


class Generated(CompilerTest):
    def each_program(self, kind, count):
        names = pass_names()
        for seed in seeds(count):
            with self.subTest(seed=seed):
                choose, source = random.Random(seed), self.save(str(kind(seed)), ".mlir")
                expected = mlir_runner(output_of("mlir-opt", source, *CAUTIOUS_LOWERING))
                self.assertEqual(toyc("run", source), expected)
                self.assertEqual(toyc("run", "--interpret", source), expected)
                self.assertEqual(self.output_without_leaks(source, "-opt", "--threads=2"), expected)
                for _ in range(3):
                    chosen = ["one-shot-bufferize", "convert-linalg-to-affine-loops", "inline",
                              "affine-loop-fusion", "affine-scalrep", "outline-loops", "cse"]
                    chosen = choose.sample(chosen, 5) + choose.choices(names, k=4)
                    flags = [f"--{name}" for name in chosen] + ["-opt"] * choose.randrange(2)
                    result = attempt("toyc", "run", source, *flags)
                    if result.returncode:
                        self.assertRegex(result.stderr, "failed to legalize|cannot handle '", flags)
                    else:
                        self.assertEqual(result.stdout, expected, flags)

    def test_loops_over_buffers_that_may_alias(self):
        self.each_program(LoopProgram, 4)

    def test_tensors_in_control_flow(self):
        self.each_program(TensorProgram, 4)
