"""The programs in and under this folder print what they say.

Each ends with a comment `Output:` and then its lines. MLIR's own tools can run those in standard/,
and with more passes those in wider/.
"""

import os
import pathlib
import re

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
