"""The programs beside this file print what they say.

Each ends with a comment `Output:` and then its lines. MLIR's own tools can run those in standard/.
"""

import os
import pathlib
import re

from compilers import CompilerTest, toyc


def without_addresses(output):
    return re.sub(r"base@ = (0x[0-9a-f]+|\(nil\)|0)", "base@ = ADDRESS", output)


class ProgramTest(CompilerTest):
    def each_program(self, pattern, check):
        paths = sorted(pathlib.Path(__file__).parent.glob(os.environ.get("TOY_PROGRAMS", pattern)))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                lines = re.split(r"(?://|#) Output:\n", path.read_text())[1].splitlines()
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
        self.each_program("s*/*", check)


class Freeing(ProgramTest):
    def test_executables_free_their_buffers(self):
        def check(path):
            for flags in ([], ["-opt", "--threads=2"]):
                self.assert_prints(self.output_without_leaks(path, *flags), flags)
        self.each_program("s*/*", check)
