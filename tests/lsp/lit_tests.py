"""A lit test in the editor: its verdicts, announced errors, CHECK lines and the tool's passes."""

import os
import pathlib
import tempfile
import urllib.parse

from harness import ServerTest
from lsp_client import Buffer

QUESTION = "window/showMessageRequest"
ERROR, WARNING, INFORMATION = 1, 2, 3
TEST = """// RUN: my-opt %s --cse | FileCheck %s
// CHECK: [[C:%.*]] = arith.constant
// CHECK-NEXT: arith.addi [[C]], [[C]]
func.func @f() -> i32 {
  %a = arith.constant 1 : i32
  %b = arith.constant 1 : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}
"""
UNCHECKED = "  %n = shape.rank %a : i32 -> index\n  return"  # only the tool knows this to be wrong


class ProjectTest(ServerTest):
    language = "mlir"

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = pathlib.Path(folder.name).resolve()
        self.tool, self.runs = self.root / "bin/my-opt", self.root / "runs"
        self.tool.parent.mkdir()
        (self.root / "toy.json").write_text('{"tools": ["bin"], "upstream": false}')
        self.build_tool()
        self.client = self.connect()
        self.client.answers[QUESTION] = {"title": "Allow"}

    def build_tool(self, flags=""):
        self.tool.write_text(f'#!/bin/sh\necho >>{self.runs}\nexec mlir-opt {flags} "$@"\n')
        self.tool.chmod(0o755)

    def run_count(self):
        return len(self.runs.read_text()) if self.runs.exists() else 0

    def load(self, text):
        self.buffer = Buffer(self.client, text, "mlir", (self.root / "a.mlir").as_uri())
        return self.shown()

    def shown(self):
        return [(found["range"]["start"]["line"], found["severity"], found["message"])
                for found in self.buffer.diagnostics()]

    def execute(self, name, *arguments):
        return self.client.request("workspace/executeCommand",
                                   self.buffer.command(name, *arguments))

    def save(self):
        self.client.notify("textDocument/didSave", self.buffer.params())

    def edit(self, old, new):
        self.buffer.replace(old, new)
        return self.shown()

    def announce(self, text):
        start = self.buffer.text.index(text)
        actions = self.buffer.ask("codeAction", range=self.buffer.range(start, start + len(text)),
                                  context={"diagnostics": [], "only": ["quickfix"]})
        (action,) = (each for each in actions if "expected-error" in each["title"])
        edited = self.buffer.edited(action["edit"]["changes"][self.buffer.uri])
        return self.edit(self.buffer.text, edited)


class Verdicts(ProjectTest):
    def test_a_failure_stands_on_its_check_line_until_that_is_edited(self):
        self.load(TEST)
        self.assertTrue(self.execute("toy.runTest", "1")["passed"])
        (question,) = self.client.sent_so_far(QUESTION)
        self.assertRegex(question["message"], f"{self.tool} and /.*/FileCheck")
        self.assertEqual(self.shown(), [])
        self.edit("--cse", "")
        self.assertFalse(self.execute("toy.runTest")["passed"])
        failure = (ERROR, "CHECK-NEXT: is not on the line after the previous match")
        self.assertEqual(self.shown(), [(2, *failure)])
        self.assertEqual(self.edit("// CHECK:", "\n// CHECK:"), [(3, *failure)])
        self.assertEqual(self.edit("addi [[C]]", "addi {{.*}}"), [])

    def test_a_test_that_is_not_allowed_starts_nothing(self):
        self.load(TEST)
        self.client.answers[QUESTION] = None
        self.assertIn("not allowed", self.client.refusal(
            "workspace/executeCommand", self.buffer.command("toy.runTest"))["message"])
        self.save()
        self.assertIsNone(self.buffer.ask("hover", TEST.index("cse")))
        self.assertEqual(self.run_count(), 0)

    def test_an_allowed_tool_speaks_after_a_save_and_repeats_nothing(self):
        self.load(TEST)
        self.buffer.ask("toy/passes", runLine=1)
        self.assertEqual(self.edit("  return", UNCHECKED), [])
        self.save()
        ((line, severity, message),) = self.shown()
        self.assertEqual((line, severity), (7, ERROR))
        self.assertIn("'shape.rank' op operand #0", message)
        ours = self.edit(UNCHECKED + " %c : i32", "  return")
        self.assertEqual(len(ours), 1)
        self.save()
        self.assertEqual(self.shown(), ours)

    def test_an_announced_error_is_not_red_and_the_tool_judges_its_wording(self):
        text = TEST.replace("--cse | FileCheck %s", "--verify-diagnostics")
        self.load(text.replace("return %c : i32", "return"))
        self.assertEqual([found[:2] for found in self.announce("return")], [(8, INFORMATION)])
        self.assertTrue(self.execute("toy.runTest")["passed"])
        self.shown()
        self.edit("{{}}", "{{other words}}")
        self.save()
        self.assertIn((8, ERROR), [found[:2] for found in self.shown()])

        self.edit(self.buffer.text, text.replace("  return", UNCHECKED))
        self.save()
        self.shown()
        self.announce("shape.rank")
        self.assertIn("expected-error @+1 {{'shape.rank' op operand #0", self.buffer.text)
        self.assertTrue(self.execute("toy.runTest")["passed"])

    def test_our_wording_counts_where_toyc_is_the_tool(self):
        self.load("// RUN: toyc %s --verify-diagnostics\nfunc.func @f() -> i1 {\n  return\n}\n")
        self.assertEqual(self.announce("return")[0][1], INFORMATION)
        self.assertTrue(self.execute("toy.runTest")["passed"])
        self.shown()
        self.assertEqual(self.edit("{{", "{{not ")[0][1], ERROR)


class Views(ProjectTest):
    def test_stepping_starts_no_process_until_the_tool_is_rebuilt(self):
        self.load(TEST)
        self.buffer.ask("toy/passes", runLine=1)
        runs = self.run_count()
        for params in ({"index": 0}, {"index": 1}, {"index": 0, "alignedWith": 1}):
            self.assertIn("arith.addi %", self.buffer.ask("toy/stage", runLine=1, **params)["text"])
        self.assertEqual(self.run_count(), runs)
        self.build_tool("--mlir-print-op-generic")
        self.assertEqual(self.client.expect("toy/stagesChanged"), {"uri": self.buffer.uri})
        self.assertIn('"arith.addi"', self.buffer.ask("toy/stage", runLine=1, index=1)["text"])

    def test_the_tools_passes_and_options_have_hover_and_completion(self):
        self.load(TEST.replace("--cse", "--sccp --canonicalize='top-down=0 max-it'"))
        self.assertIn({"name": "my-opt", "path": str(self.tool)}, self.buffer.ask("toy/tools"))
        passes = self.buffer.ask("toy/passCatalog", runLine=1)["passes"]
        self.assertGreater(len(passes), 200)
        text = self.buffer.text
        for word, about in (("sccp", "Sparse Conditional"), ("top-down", "worklist")):
            self.assertIn(about, self.buffer.ask("hover", text.index(word))["contents"]["value"])
        self.build_tool("--verify-each")  # its help is asked for again, while the request waits
        for word, label in (("sccp", "sroa"), ("max-it", "max-iterations")):
            items = self.buffer.ask("completion", text.index(word) + 1)["items"]
            self.assertIn(label, [item["label"] for item in items])

    def test_an_editor_with_no_explorer_gets_the_stages_of_a_part_as_a_log(self):
        self.load(TEST + "// -----\nfunc.func private @other()\n")
        end = len(self.buffer.text) - 2
        self.assertEqual(self.buffer.ask("toy/part", end), {"part": 2, "count": 2})
        logs = {}
        for offset in (0, end):
            for action in self.buffer.ask("codeAction", range=self.buffer.range(offset, offset),
                                          context={"diagnostics": []}):
                if action["command"]["command"] == "toy.showPipeline":
                    uri = self.client.request("workspace/executeCommand", action["command"])["uri"]
                    logs[action["command"]["arguments"][1]] = pathlib.Path(
                        urllib.parse.unquote(uri.removeprefix("file://"))).read_text()
        self.assertRegex(logs["--run-line=1 --part=1"], r"(?s)After input.*@f.*After cse.*@f")
        self.assertNotIn("@f", logs["--run-line=1 --part=2"])
        self.assertIn("@other", logs["--run-line=1"])

    def test_bisect_names_the_stage(self):
        self.tool.write_text('#!/bin/sh\ncase "$*" in *cse*) sed s/t.7/t\\ 8/;; *) cat;; esac |'
                             ' mlir-opt "$@"\n')
        self.load("func.func @main() {\n  %x = arith.constant 7 : i32\n"
                  "  vector.print %x : i32\n  return\n}\n")
        found = self.buffer.ask("toy/bisect", tool="my-opt", pipeline="--sccp --cse")
        self.assertEqual(found["index"], 2)
        self.assertIn("differs after cse", found["report"])
        self.assertNotIn("index", self.buffer.ask("toy/bisect"))

    def test_stand_ins_and_ignored_options_are_warnings_of_their_stages(self):
        self.load(TEST)
        stages = self.buffer.ask("toy/passes", pipeline="cse{a=1},convert-vector-to-scf")["stages"]
        self.assertNotIn("warnings", stages[0])
        self.assertIn("'a=1' is ignored", stages[1]["warnings"][0])
        self.assertRegex(stages[2]["warnings"][0], "changes nothing.*--tool")

    def test_logs_have_an_outline_and_open_at_any_size(self):
        dump = "// -----// IR Dump After Name ({0}) //----- //\nfunc.func private @{0}()\n\n".format
        self.assertEqual(self.outline(dump("a") + dump("b")), {"a": {"a": {}}, "b": {"b": {}}})
        log = self.root / "large.log"
        log.write_text(dump("first") + "a message\n" * (2 << 20) + dump("last"))
        os.mkdir(self.root / "tree")
        (self.root / "tree/0_first.mlir").write_text(dump("first"))
        (self.root / "tree/1_last.mlir").write_text(dump("last"))
        for path in (log, self.root / "tree"):
            params = {"textDocument": {"uri": path.as_uri()}}
            stages = self.client.request("toy/passes", params)["stages"]
            self.assertEqual([stage["name"] for stage in stages], ["first", "last"])
            self.assertEqual(self.client.request("toy/stage", {**params, "index": 1})["text"],
                             "func.func private @last()\n")


class CheckLines(ServerTest):
    language = "mlir"

    def warnings(self, text):
        self.open(text)
        return [(self.buffer.at(found["range"]), found["severity"]) for found in self.diagnostics]

    def test_a_variable_reaches_to_its_next_definition(self):
        self.assert_name("// CHECK: %[[X:.*]]\n// CHECK: [[X]]\n"
                         "// CHECK: %[[«X»:[a-z]+]] = [[[«X»]]]\n"
                         "// CHECK-SAME: [[#«X|»+1]] {{[[X]]}}\n"
                         "// CHECK: [[X:.*]]\n", "SUM")

    def test_a_shared_line_joins_the_definitions_of_several_prefixes(self):
        self.assert_marked(self.ask(
            "documentHighlight", "// RUN: FileCheck --check-prefixes=A,B,ALL\n"
            "// A: [[«X|»:a]]\n// B: [[«X»:b]]\n// ALL: [[«X»]]\n"))

    def test_rename_refuses_a_name_that_is_in_use(self):
        text = "// CHECK: [[Y:a]] [[X|:b]]\n// CHECK: [[X]] [[Y]]\n"
        self.assertIn("already in use", self.rename_refusal(text, "Y"))
        self.assertIn("not a valid name", self.rename_refusal(text, "a b"))

    def test_directives_and_variables_are_highlighted(self):
        self.assertEqual(self.tokens("// CHECK-DAG: [[X:.*]] and [[X]]\n// A CHECK is a word\n"),
                         ["CHECK-DAG keyword", "X variable declaration", "X variable"])

    def test_undefined_variables_and_misspelt_directives_are_warnings(self):
        self.assertEqual(self.warnings(
            "// RUN: FileCheck --check-prefix IR -DGIVEN=1\n"
            "// CHECK: [[SUM:.*]] [[SUN]] [[GIVEN]]\n"
            "// CHECK-NXT: a\n// IR_SAME: b\n// CHECK-NEXT c\n// CHECK : d\n"
            "// CHECK{LITERAL}: [[a]]\n// Check: prose\n// TODO: more\n// IR-COUNT-2: [[@LINE]]\n"
            "// CHECK: dense<[[1, 2]]>\n// COM: CHECK: [[NONE]]\n"),
            [(word, WARNING) for word in ("CHECK-NXT", "IR_SAME", "CHECK-NEXT", "CHECK", "SUN")])
        self.assertEqual(self.fixes("// CHECK-NX|T: a\n"),
                         {"Change to 'CHECK-NEXT'": "// CHECK-NEXT: a\n"})
