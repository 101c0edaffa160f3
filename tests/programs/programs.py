"""The programs in and under this folder print what they say.

Each ends with a comment `Output:` and then its lines. MLIR's own tools can run those in standard/,
and with more passes those in wider/.
"""

import os
import pathlib
import re

import long_programs
from compilers import CompilerTest, toyc


def without_addresses(output):
    return re.sub(r"base@ = (0x[0-9a-f]+|\(nil\)|0)", "base@ = ADDRESS", output)


class ProgramTest(CompilerTest):
    def each_program(self, check, pattern="**/*"):
        found = pathlib.Path(__file__).parent.glob(os.environ.get("TOY_PROGRAMS", pattern))
        paths = sorted(path for path in found if path.is_file() and path.stem != "programs")
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                parts = re.split(r"(?://|#) Output:\n", path.read_text())
                self.assertEqual(len(parts), 2, f"{path.name} must end with a comment 'Output:'")
                lines = parts[1].splitlines()
                self.expected = [re.sub(r"^(//|#) ?", "", line) for line in lines]
                check(str(path))

    def assert_prints(self, output, what=None):
        self.assertEqual([line.rstrip() for line in without_addresses(output).splitlines()],
                         self.expected, what)


class Running(ProgramTest):
    def test_jit(self):
        def check(path):
            self.assert_prints(toyc("run", path))
            self.assert_prints(toyc("run", "-opt", path))
        self.each_program(check)


class Interpreting(ProgramTest):
    def test_interpreter(self):
        def check(path):
            for flags in ([], ["-opt"]):
                self.assert_prints(toyc("run", "--interpret", path, *flags), flags)
        self.each_program(check)


class Freeing(ProgramTest):
    def test_executables_free_their_buffers(self):
        def check(path):
            for flags in ([], ["-opt", "--threads=2"]):
                self.assert_prints(self.output_without_leaks(path, *flags), flags)
        self.each_program(check)


class Long(CompilerTest):
    STEPS = 400
    # Each starts from 0.5. A step adds 0.5, or in a loop does so three times.
    PRINTED = {"Loops over tensors": "600.5\n", "Choices between tensors": "200.5\n",
               "Calls": "200.5\n", "Returns": "200.5\n", "Views of views": "0.5\n",
               "Declarations for C": "",
               "Slices": f"{0.5 * 2 ** 16:g}\n"}  # 4x4 slices have the printed element

    def test_output(self):
        for name, make in long_programs.PROGRAMS.items():
            with self.subTest(name):
                path = self.save(make(self.STEPS), ".mlir")
                for flags in ([], ["-opt"], ["--interpret"]):
                    self.assertEqual(toyc("run", path, *flags), self.PRINTED[name], flags)
                self.assertEqual(self.output_without_leaks(path, "-opt"), self.PRINTED[name])

    def test_each_of_many_returns_gives_its_own_tensor(self):
        text = long_programs.returns(40)
        for exit in (0, 17, 39):
            path = self.save(
                text.replace(f"%go, ^on{exit}, ^out{exit}", f"%go, ^out{exit}, ^on{exit}"), ".mlir")
            for flags in ([], ["-opt"]):
                self.assertEqual(self.output_without_leaks(path, *flags), f"{0.5 + exit / 2:g}\n")
