"""`toy/stage` with `alignedWith`."""

import difflib
import re
import subprocess

from harness import ServerTest
from lsp_client import BIN, ROOT, Buffer

VALUE = re.compile(r"%[\w$.-]+")
# cse merges the first two, and so renumbers the rest.
MERGED = """\
func.func @f(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %c = arith.muli %a, %b : i32
  %d = arith.subi %c, %x : i32
  return %d : i32
}
"""
MERGED_DIFF = ["- %old_1 = arith.addi %arg0, %arg0 : i32",
               "- %1 = arith.muli %0, %old_1 : i32",
               "+ %1 = arith.muli %0, %0 : i32"]


def canonical(text):
    """Printing numbers the values in order, which undoes any renaming that keeps them apart."""
    return subprocess.run([BIN / "toyc", "-x", "mlir", "-"], input=text, text=True, check=True,
                          stdout=subprocess.PIPE).stdout


class Aligning(ServerTest):
    language = "mlir"

    def texts(self, source, pipeline):
        """The stage before the last pass, aligned, and the one after it."""
        buffer, last = self.open(source), len(pipeline.split(","))
        before = buffer.ask("toy/stage", pipeline=pipeline, index=last - 1, alignedWith=last)
        return before["text"], buffer.ask("toy/stage", pipeline=pipeline, index=last)["text"]

    def diff(self, source, pipeline):
        before, after = (text.splitlines() for text in self.texts(source, pipeline))
        return [f"{line[0]} {line[1:].strip()}"
                for line in list(difflib.unified_diff(before, after, n=0))[2:] if line[0] != "@"]

    def test_values_that_a_pass_merges_stay_two(self):
        self.assertEqual(self.diff(MERGED, "cse"), MERGED_DIFF)

    def test_each_function_and_each_part_of_a_split_file_has_names_of_its_own(self):
        other = MERGED.replace("%b = arith.addi", "%b = arith.andi")
        for source in (other.replace("@f", '@"g (%0"') + MERGED, other + "// -----\n" + MERGED):
            self.assertEqual(self.diff(source, "cse"), MERGED_DIFF)

    def test_strings_and_result_numbers_are_left_alone(self):
        before, _ = self.texts("""func.func @f(%x: i32) {
            %dead = arith.addi %x, %x : i32
            %pair:2 = "my.pair"() {text = "\\"%1"} : () -> (i32, i32)
            "my.use"(%pair#1) : (i32) -> ()
            return
        }""", "canonicalize")
        self.assertRegex(before, r'%0:2 = "my.pair"\(\) \{text = "\\(22|")%1"\}.*\n.*\(%0#1\)')

    def test_lines_that_look_alike_are_told_apart_by_their_source(self):
        self.assertEqual(self.diff("""func.func @f() -> memref<2xf32> {
            %dead = memref.alloc() : memref<2xf32>
            %kept = memref.alloc() : memref<2xf32>
            return %kept : memref<2xf32>
        }""", "canonicalize"), ["- %old_alloc = memref.alloc() : memref<2xf32>"])

    def test_lines_of_one_source_are_told_apart_by_their_operands(self):
        self.assertEqual(self.diff("""func.func private @twice(%x: i32) -> i32 {
            %sum = arith.addi %x, %x : i32
            return %sum : i32
        }
        func.func @f(%a: i32, %b: i32) -> i32 {
            %dead = call @twice(%a) : (i32) -> i32
            %kept = call @twice(%b) : (i32) -> i32
            return %kept : i32
        }""", "inline,canonicalize"), ["- %old_0 = arith.addi %arg0, %arg0 : i32"])

    def test_a_value_whose_op_is_replaced_is_known_by_its_uses(self):
        changed = self.diff("""func.func @f() -> i32 {
            %one = arith.constant 1 : i32
            %two = arith.addi %one, %one : i32
            return %two : i32
        }""", "canonicalize")
        self.assertIn("- %c2_i32 = arith.addi %c1_i32, %c1_i32 : i32", changed)
        self.assertNotIn("return", "".join(changed))

    def test_only_names_change_and_the_meaning_stays_in_every_stage_of_a_pipeline(self):
        source = (ROOT / "docs/examples/shapes.toy").read_text()
        buffer = Buffer(self.connect(), source)
        count = len(buffer.ask("toy/passes")["stages"])
        for index in range(count):
            plain = buffer.ask("toy/stage", index=index)
            aligned = buffer.ask("toy/stage", index=index, alignedWith=(index + 1) % count)
            self.assertEqual({**aligned, "text": VALUE.sub("%", aligned["text"])},
                             {**plain, "text": VALUE.sub("%", plain["text"])})
            if index < count - 3:
                self.assertEqual(canonical(aligned["text"]), canonical(plain["text"]))
            else:  # one of the two is not MLIR
                self.assertEqual(aligned, plain)

    def test_a_stage_aligned_with_itself_is_as_it_was(self):
        buffer = self.open(MERGED)
        self.assertEqual(buffer.ask("toy/stage", index=0, alignedWith=0),
                         buffer.ask("toy/stage", index=0))

    def test_a_long_function_of_lines_that_all_look_alike(self):
        chain = "".join(f"%v{i + 1} = arith.muli %v{i}, %v{i} : i32\n" for i in range(30_000))
        before, after = self.texts(
            "func.func @f(%v0: i32) -> i32 {\n%dead = arith.muli %v0, %v0 : i32\n"
            f"{chain}return %v30000 : i32\n}}", "canonicalize")
        self.assertTrue(re.sub(".*%old_0 =.*\n", "", before) == after)

    def test_either_stage_may_be_the_one_that_does_not_exist(self):
        buffer = self.open(MERGED)
        for index, other in ((0, 99), (99, 0)):
            params = buffer.params(index=index, alignedWith=other, pipeline="cse")
            self.assertIn("'99'", self.client.refusal("toy/stage", params)["message"])
