"""Every way to run a generated program gives the numbers of the model."""

import functools
import random
import re

import numpy as np

from compilers import (CompilerTest, attempt, mlir_runner, output_of, pass_names, processors,
                       seeds, stages, through_mlir_opt, toyc)
from lsp_client import Buffer, Client
from toy_generator import Generator, leaves

generated = functools.lru_cache(64)(Generator)


class ProgramTest(CompilerTest):
    def each_program(self, count, check):
        for seed in seeds(count):
            with self.subTest(seed=seed):
                self.generator = generated(seed)
                self.random = random.Random(seed)
                self.program = self.generator.program
                self.expected = self.program.run()
                self.source = self.save(str(self.program), ".toy")
                check()

    def assert_close(self, actual, expected, slack=0):
        np.testing.assert_allclose(actual, expected, 1e-7, 1e-11 * self.expected.peak + slack)

    def assert_prints(self, output, is_optimized, what=""):
        expected = self.expected.text
        if is_optimized and self.program.may_round:
            self.assert_close(*(np.array(each.split(), float) for each in (output, expected)), 2e-6)
            output, expected = (re.sub(r"\S+", "x", each) for each in (output, expected))
        self.assertTrue(output == expected, f"{what}\n{output[:600]}\nis not\n{expected[:600]}")


class Running(ProgramTest):
    def test_jit(self):
        def check():
            self.assert_prints(toyc("run", self.source), False)
            self.assert_prints(toyc("run", "-opt", self.source), True)
        self.each_program(16, check)

    def test_interpreter(self):
        def check():
            flags = self.random.choice([[], ["-opt"]])
            self.assert_prints(toyc("run", "--interpret", self.source, *flags), bool(flags))
        self.each_program(10, check)

    def test_executables(self):
        def check():
            flags = self.random.choice([[], ["-opt"], ["-opt", "--threads=3"]])
            self.assert_prints(self.output_without_leaks(self.source, *flags), bool(flags))
        self.each_program(6, check)

    def test_exported_functions(self):
        def check_library(*flags):
            library = self.library(self.source, *flags)
            for function, (arguments, _, result, prints) in self.expected.calls.items():
                if prints or result is None or not function.is_exported():
                    continue
                wanted = [leaf for _, leaf in leaves((), result) if not isinstance(leaf, dict)]
                results = self.call_export(library[f"toy_{function.name}"], arguments,
                                           [each.shape for each in wanted])
                for pair in zip(results, wanted):
                    is_exact = not flags or not self.program.may_round
                    (self.assert_same_bits if is_exact else self.assert_close)(*pair)

        def check():
            check_library()
            check_library("-opt", f"--cpu={self.random.choice(processors())}")
        self.each_program(4, check)

    def test_ill_shaped_mutants_are_refused(self):
        def check():
            mutant = self.generator.mutant()
            for command in (["check"], ["run"], ["run", "-opt"]) if mutant else ():
                result = attempt("toyc", *command, "-x", "toy", "-", text=mutant)
                self.assertEqual((result.returncode, result.stdout), (1, ""), mutant)
                self.assertRegex(result.stderr, r"error: .*(tensor<|element)")
        self.each_program(16, check)

    def test_passes_in_any_order(self):
        names = pass_names()

        def check():
            for _ in range(5):
                start = ["inline", "canonicalize", "toy-shape-inference", "canonicalize",
                         self.random.choice(["toy-matmul-to-linalg", "cse"]), "toy-to-affine"]
                chosen = start[:self.random.choice([0, 2, 4, 6, 6, 6])]
                chosen += self.random.choices(names, k=self.random.randint(1, 8))
                flags = [f"--{name}" for name in chosen] + ["-opt"] * self.random.randrange(2)
                result = attempt("toyc", "run", self.source, *flags)
                if result.returncode == 0:
                    self.assert_prints(result.stdout, True, flags)
                else:
                    self.assertEqual(result.returncode, 1, (flags, result.stderr))
                    error = result.stderr.partition("error: ")[2]
                    self.assertRegex(error, "^[a-z-]+ (failed to legalize|cannot handle ')", flags)
        self.each_program(8, check)


class Judged(ProgramTest):
    def test_every_stage_reads_back_and_runs(self):
        def check():
            flags = ["-opt"] * self.random.randrange(2)
            for name, text in stages(self.source, *flags):
                self.assertTrue(toyc("-x", "mlir", text=text) == text, name)
                output = toyc("run", "-x", "mlir", text=through_mlir_opt(text))
                self.assert_prints(output, bool(flags), name)
        self.each_program(3, check)

    def test_mlir_runner_and_lli(self):
        def check():
            for flags in ([], ["-opt", "--threads=1"]):
                lowered = toyc("-emit=mlir-llvm", self.source, *flags)
                self.assert_prints(mlir_runner(lowered), bool(flags))
                self.assert_prints(output_of("lli", text=toyc("-emit=llvm", self.source, *flags)),
                                   bool(flags))
        self.each_program(3, check)


class Hovering(ProgramTest):
    def test_hover_shows_the_type_and_numbers(self):
        client = Client().initialize()
        self.addCleanup(client.close)
        compared = []

        def check():
            buffer = Buffer(client, str(self.program))
            self.assertEqual([each for each in buffer.diagnostics() if each["severity"] == 1], [])
            for name, value in self.expected.calls[self.program.main][1].items():
                if isinstance(value, dict):
                    continue
                offset = re.search(rf"var {name}\b", buffer.text).end() - 1
                shown = buffer.ask("hover", offset)["contents"]["value"]
                self.assertIn(f"tensor<{''.join(f'{n}x' for n in value.shape)}f64>", shown)
                blocks = re.findall(r"```\w*\n(.*?)```", shown, re.DOTALL)
                numbers = re.findall(r"-?[\d.]+(?:e[-+]?\d+)?", blocks[1]) if blocks[1:] else []
                if value.size <= 16 and len(numbers) == value.size and "..." not in shown:
                    np.testing.assert_allclose(np.array(numbers, float), value.ravel(), 1e-5)
                    compared.append(name)
            buffer.close()
        self.each_program(16, check)
        self.assertTrue(compared)
        self.assertEqual(client.finish(), 0)
