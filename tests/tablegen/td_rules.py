"""Homework: ops and rules on top of Toy.td and Tiny.td, from the file to the program's output."""

import json
import pathlib
import random
import re
import shutil

import numpy as np
from compilers import output_of, seeds
from lsp_client import ROOT
from td_project import (HOMEWORK, LIGHT, PAINT, TINY_HOMEWORK, TOY, TWICE, InProject, numbers,
                        printing, toy_op)

A = np.array([[1, 2, 3], [4, 5, 6]])
SUM = printing("[1, 2] + [3, 5]")


class RuleTest(InProject):
    def given(self, td, program, suffix=".toy"):
        """The arguments for toyc."""
        self.write("rules.td", td)
        return self.write(f"a{suffix}", program).name, "--td=rules.td"


class Homework(RuleTest):
    def assert_prints(self, expression, expected):
        program = "def helper(x) {\n  return gram(twice(x));\n}\n" + printing(
            re.sub(r"\bA\b", str(A.tolist()), expression))
        for flags in ([], ["-opt"]):
            with self.subTest(expression, flags=flags):
                self.assertEqual(numbers(self.toyc("run", *self.given(HOMEWORK, program), *flags)),
                                 expected.tolist())

    def test_ops_are_called_from_toy(self):
        self.assert_prints("twice(A)", 2 * A)
        self.assert_prints("half(A)", A / 2)
        self.assert_prints("mean(A, A * A)", (A + A * A) / 2)

    def test_an_op_with_no_trait_about_shapes_gets_its_shape_from_its_rule(self):
        self.assert_prints("gram(A)", A @ A.T)
        self.assert_prints("twice(gram(transpose(A))) + 1", 2 * A.T @ A + 1)
        self.assert_prints("helper(A) - gram(A)", 3 * A @ A.T)

    def test_a_variadic_op_is_a_function_too(self):
        self.assert_prints("sum(A, A, A * A)", 2 * A + A * A)

    def test_a_constant_matches_by_its_value_and_on_either_side(self):
        for expression, is_left in [("[2, 3] * [1, 1]", False), ("[1, 1] * [2, 3]", False),
                                    ("[2, 3] * [1, 2]", True), ("[2, 3] * [4, 4]", True)]:
            text = self.toyc(*self.given(HOMEWORK, printing(expression)), "--apply-rules")
            self.assertEqual("toy.mul" in text, is_left, expression)

    def test_a_float_matches_as_its_own_type_holds_it(self):
        for wanted, given, matches in [("0.1", "0.1", True), ("-0.0", "0.0", False),
                                       ("-0.0", "-0.0", True)]:
            self.write("rule.td", 'include "tiny/Tiny.td"\ndef Drop : Pat<(Tiny_AddOp $x, '
                       f'(Tiny_ConstantOp Tiny_Splat<"{wanted}">)), (replaceWithValue $x)>;\n')
            self.write("sum.mlir", "func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {\n"
                       f"  %c = tiny.constant dense<{given}> : tensor<2xf32>\n"
                       "  %y = tiny.add %x, %c : tensor<2xf32>\n  return %y : tensor<2xf32>\n}\n")
            text = self.toyc("sum.mlir", "--td=rule.td", "--apply-rules")
            self.assertEqual("tiny.add" not in text, matches, (wanted, given))

    def test_the_pass_is_in_the_pipeline_only_with_rules(self):
        def stages(td, program):
            return [stage["name"] for stage in
                    json.loads(self.toyc(*self.given(td, program), "--explore"))["stages"]]

        self.assertNotIn("apply-rules", stages(TOY + toy_op("twice"), SUM))
        self.assertIn("apply-rules", stages(TWICE, SUM))

    def test_what_a_rule_makes_leads_back_to_the_call(self):
        program = printing("twice([1, 2])")
        stage = json.loads(self.toyc(*self.given(TWICE, program), "--explore=apply-rules"))
        lines = stage["text"].splitlines()
        self.assertEqual([program[start:end] for line, start, end in stage["origins"]
                          if "toy.add" in lines[line]], ["twice([1, 2])"])

    def test_an_executable_is_built(self):
        self.toyc("build", *self.given(TWICE, printing("twice([1, 2])")), "-o", "program")
        self.assertEqual(numbers(output_of(str(self.root / "program"))), [[2, 4]])

    def test_a_function_of_the_program_hides_the_op(self):
        program = "def twice(x) {\n  return x * x;\n}\n" + printing("twice([3])")
        self.assertEqual(numbers(self.toyc("run", *self.given(TWICE, program))), [[9]])

    def test_mistakes_in_a_call(self):
        for expression, message in [
                ("twice([1], [2])", "'twice' takes 1 argument, but is given 2"),
                ("twise([1])", "unknown function 'twise'; did you mean 'twice'?"),
                ("twice([1, 2]) + [1, 2, 3]", "cannot add tensor<2xf64> and tensor<3xf64>")]:
            self.assertIn(message,
                          self.refusal("check", *self.given(HOMEWORK, printing(expression))))
        self.assertRegex(self.refusal("run", *self.given(HOMEWORK, printing("gram([1, 2])"))),
                         r"^a.toy:2:9: error: matmul needs two matrices")

    def test_an_op_with_no_rule_is_checked_but_cannot_run(self):
        arguments = self.given(TOY + toy_op("odd"), printing("odd([1])"))
        self.toyc("check", *arguments)
        self.assertRegex(self.refusal("run", *arguments), r"^a.toy:2:9: .*'toy.odd': no rule has")

    def test_tiny(self):
        arguments = self.given(TINY_HOMEWORK, """func.func @main() -> tensor<2xf32> {
          %x = tiny.constant dense<[3.0, 4.0]> : tensor<2xf32>
          %zero = tiny.constant dense<0.0> : tensor<2xf32>
          %y = tiny.square %x : tensor<2xf32>
          %z = tiny.add %y, %zero : tensor<2xf32>
          return %z : tensor<2xf32>
        }""", ".mlir")
        self.assertEqual(re.findall(r"tiny\.\w+", self.toyc(*arguments, "--apply-rules")),
                         ["tiny.constant", "tiny.mul"])
        for flags in ([], ["-opt"]):
            self.assertRegex(self.toyc("run", *arguments, *flags), r"\b9\b.*\b16\b")


class Trouble(RuleTest):
    def said_beside_the_sum(self, rules):
        """The first line of each message."""
        result = self.attempt("run", *self.given(TOY + rules, SUM))
        self.assertEqual((result.returncode, numbers(result.stdout)), (0, [[4, 7]]), result.stderr)
        return re.findall(r"(?m)^\S.*", result.stderr)

    def test_rules_that_do_not_end_are_stopped_and_named_once(self):
        (warning,) = self.said_beside_the_sum(
            "def Swap : Pat<(Toy_AddOp $a, $b), (Toy_AddOp $b, $a)>;")
        self.assertRegex(warning, r"warning: .* the last was 'Swap' \[endless-rules\]")

    def test_two_rules_that_undo_each_other_are_both_named(self):
        arguments = self.given(TOY + """
            def There : Pat<(Toy_AddOp $a, $b), (Toy_SubOp $a, (Toy_NegOp $b))>;
            def Back : Pat<(Toy_SubOp $a, $b), (Toy_AddOp $a, (Toy_NegOp $b))>;""", SUM)
        errors = self.attempt(*arguments, "--apply-rules").stderr
        self.assertEqual(sorted(re.findall(r"'(\w+)'", errors)), ["Back", "There"])

    def test_a_rule_that_needs_cpp_is_skipped_with_one_remark(self):
        for definition, rest in [
                ('def Mine : NativeCodeCall<"mine($0)">;', "(Mine $a)"),
                ('def Mine : Constraint<CPred<"mine($0)">>;', "(Toy_MulOp $a, $b), [(Mine $a)]")]:
            (remark,) = self.said_beside_the_sum(
                f"{definition}\ndef Clever : Pat<(Toy_AddOp $a, $b), {rest}>;")
            self.assertEqual(remark, "a.toy:2:9: remark: the rule 'Clever' is skipped: it needs "
                                     "C++, for Mine [skipped-rule]")

    def test_a_skipped_rule_that_has_no_op_to_change_is_not_mentioned(self):
        self.assertEqual(self.said_beside_the_sum(
            'def : Pat<(Toy_DivOp $a, $b), (NativeCodeCall<"mine($0)"> $a)>;'), [])

    def test_a_wrong_rule_is_an_error_on_its_line(self):
        for rule in ["(Toy_AddOp $a, $b), (Toy_MulOp $a, $c)",
                     "(Toy_AddOp $a), (Toy_MulOp $a, $a)",
                     "(Toy_AddOp $a, $b), (Toy_NegOp $a, $b)",
                     "(Toy_AddOp $a, $b), (Toy_MulOp $a, (Toy_ConstantOp $b))",
                     "(Toy_AddOp $a, (Toy_ConstantOp $b)), (Toy_SubOp $a, $b)",
                     "(Toy_AddOp $a, $b), (Toy_PrintOp $a)"]:
            with self.subTest(rule):
                errors = self.refusal("run", *self.given(f"{TOY}def Slip : Pat<{rule}>;", SUM))
                self.assertIn("rules.td:2:1: error: the rule 'Slip' is wrong: ", errors)

    def test_a_wrong_format_is_an_error_on_the_line_of_its_op(self):
        line = LIGHT[:LIGHT.index("def MixOp")].count("\n") + 1
        errors = self.refusal("check", *self.given(LIGHT.replace("`of` $b", "$c"), PAINT, ".mlir"))
        self.assertIn(f"rules.td:{line}:1: error: the format of 'light.mix' is wrong: ", errors)

    def test_no_mutant_of_a_file_crashes_toyc(self):
        program = printing("mean(gram([[1, 2]]), twice(half([[3]]))) * [[1]]")
        for seed in seeds(24):
            chance = random.Random(seed)
            td, source, suffix, mode = [(HOMEWORK, program, ".toy", "run"),
                                        (LIGHT, PAINT, ".mlir", "--apply-rules")][seed % 2]
            # One name for another of its kind mostly gets past llvm-tblgen, and so reaches us.
            names = list(re.finditer(chance.choice([r"\$\w+", r"(?<=\()\w+Op\b"]), td))
            old, new = chance.choice(names), chance.choice(names)
            mutant = td[:old.start()] + new[0] + td[old.end():]
            result = self.attempt(mode, *self.given(mutant, source, suffix))
            self.assertEqual(result.returncode, int("error: " in result.stderr),
                             f"seed {seed}\n{mutant}\n{result.stderr}")


class BuiltInFiles(RuleTest):
    """Homework that is written here can move to a real build of MLIR."""

    FOLDER = ROOT / "core/tablegen/include"

    def generate(self, what, path):
        installed = pathlib.Path(shutil.which("mlir-tblgen")).resolve().parents[1] / "include"
        return output_of("mlir-tblgen", what, f"-I{self.FOLDER}", f"-I{installed}", str(path))

    def test_each_op_is_valid_for_mlir_tblgen_and_is_one_of_ours(self):
        ours = self.toyc("--list-ops").split()
        for name, file in [("toy", "toy/Toy.td"), ("toy", "toy/Models.td"),
                           ("tiny", "tiny/Tiny.td")]:
            declared = re.findall(r'StringLiteral\("([\w.]+)"\)',
                                  self.generate("-gen-op-decls", self.FOLDER / file))
            self.assertIn(f"{name}.mul", declared)
            self.assertEqual([op for op in declared if op not in ours], [])
            self.assertIn("MulOp::verifyInvariants",
                          self.generate("-gen-op-defs", self.FOLDER / file))

    def test_mlir_tblgen_makes_rewriters_of_homework(self):
        for td in (HOMEWORK, TINY_HOMEWORK):
            code = self.generate("-gen-rewriters", self.write("homework.td", td))
            self.assertCountEqual(re.findall(r"patterns\.add<(\w+)>", code),
                                  re.findall(r"def (\w+) : Pat<", td))
