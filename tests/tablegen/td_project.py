"""A project in a folder of its own, and the TableGen that the suite's cases share."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest

from lsp_client import PATIENCE_SECONDS, ROOT

EXAMPLES = ROOT / "docs/examples/dialect"
LIGHT = (EXAMPLES / "light.td").read_text()
PAINT = (EXAMPLES / "paint.mlir").read_text()
# Nothing is wrong with it, unless light.td is loaded.
MISSPELT = PAINT.replace("light.mix", "light.mixx", 1)
NEAR_NAME = "unknown operation 'light.mixx'; did you mean 'light.mix'?"

TOY = 'include "toy/Toy.td"\n'
BASE = 'include "mlir/IR/OpBase.td"\ninclude "mlir/IR/PatternBase.td"\n'


def toy_op(name, traits="Pure", arguments="F64Tensor:$x"):
    """One line, which defines `toy.twice` as `TwiceOp`."""
    return (f'def {name.title()}Op : Toy_Op<"{name}", [{traits}]> {{ let summary = "Of {name}"; '
            f'let arguments = (ins {arguments}); let results = (outs F64Tensor:$y); }}\n')


TWICE = TOY + toy_op("twice", "Pure, SameOperandsAndResultType") + (
    "def ExpandTwice : Pat<(TwiceOp $x), (Toy_AddOp $x, $x)>;\n")

HOMEWORK = TWICE + toy_op("gram") + toy_op("half", "Pure, SameOperandsAndResultShape") + toy_op(
    "mean", "", "F64Tensor:$a, F64Tensor:$b") + toy_op("sum", "Pure", "Variadic<F64Tensor>:$xs") + (
    """
def ExpandGram : Pat<(GramOp $m), (Toy_MatmulOp $m, (Toy_TransposeOp $m))>;
def ExpandHalf : Pat<(HalfOp $x), (Toy_MulOp $x, (Toy_ConstantOp Toy_Scalar<"0.5">))>;
def ExpandMean : Pat<(MeanOp $a, $b), (HalfOp (Toy_AddOp $a, $b))>;
def SumOfThree : Pat<(SumOp (variadic $a, $b, $c)), (Toy_AddOp $a, (Toy_AddOp $b, $c))>;
def TimesOne : Pat<(Toy_MulOp (either $x, (Toy_ConstantOp Toy_Splat<"1.0">))),
                   (replaceWithValue $x)>;
""")

TINY_HOMEWORK = """include "tiny/Tiny.td"
def SquareOp : Tiny_Op<"square", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyRankedTensor:$x);
  let results = (outs AnyRankedTensor:$y);
  let assemblyFormat = "$x attr-dict `:` type($x)";
}
def ExpandSquare : Pat<(SquareOp $x), (Tiny_MulOp $x, $x)>;
def PlusZero : Pat<(Tiny_AddOp $x, (Tiny_ConstantOp Tiny_Splat<"0.0">)), (replaceWithValue $x)>;
"""


def dialect(name, *ops):
    """Its ops have no operands and no results, and are written as their bare names."""
    return BASE + f'def D_{name} : Dialect {{ let name = "{name}"; }}\n' + "".join(
        bare_op(name, op) for op in ops)


def bare_op(name, op):
    return f'def {name}_{op} : Op<D_{name}, "{op}"> {{ let assemblyFormat = "attr-dict"; }}\n'


def printing(expression):
    return f"def main() {{\n  print({expression});\n}}\n"


def numbers(output):
    return [[float(word) for word in line.split()] for line in output.splitlines()]


class InProject(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.outside = pathlib.Path(folder.name).resolve()
        self.root = self.outside / "my project"
        self.root.mkdir()
        self.environment = dict(os.environ)

    def write(self, name, text):
        """Whole or not at all, since a server may be looking."""
        path, draft = self.root / name, self.outside / "draft"
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(text if isinstance(text, bytes) else text.encode())
        return draft.replace(path)

    def wrap_tblgen(self, commands=""):
        """llvm-tblgen is now counted, and runs after these commands of a shell."""
        path = self.outside / "tblgen"
        path.write_text(f'#!/bin/sh\necho >>"$0.runs"\n{commands}\nexec llvm-tblgen "$@"\n')
        path.chmod(0o755)
        self.environment["TOY_TBLGEN"] = str(path)

    def tblgen_runs(self):
        path = self.outside / "tblgen.runs"
        return len(path.read_text()) if path.exists() else 0

    def attempt(self, *arguments):
        return subprocess.run(["toyc", *arguments], cwd=self.root, env=self.environment, text=True,
                              capture_output=True, timeout=PATIENCE_SECONDS)

    def toyc(self, *arguments):
        """The output of a run that has nothing to complain of."""
        result = self.attempt(*arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def refusal(self, *arguments):
        result = self.attempt(*arguments)
        self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
        return result.stderr

    def check(self, text, *flags, name="a.mlir"):
        """The messages about this text."""
        result = self.attempt("check", self.write(name, text), "--format=json", *flags)
        self.assertEqual(result.stderr, "")
        return [each["message"] for each in json.loads(result.stdout)]
