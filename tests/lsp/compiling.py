"""Runs and pass views, with the real toyc."""

import os
import re
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import unquote

from harness import ServerTest
from lsp_client import BIN, IS_NATIVE, Buffer

EXECUTE = "workspace/executeCommand"
PROGRAM = """\
def flip(x) { return transpose(x); } # 🙂
def main() {
  var a = [[1, 2], [3, 4]];
  print(«matmul(flip(a), a)»);
}
"""


def toyc(text, *arguments):
    return subprocess.run([BIN / "toyc", *arguments, "-"], input=text, text=True, check=True,
                          stdout=subprocess.PIPE).stdout


def read(uri):
    return Path(unquote(uri.removeprefix("file://"))).read_text()


class Runs(ServerTest):
    def run_text(self, text, client=None):
        buffer = self.open(text, client)
        return buffer.client.request(EXECUTE, buffer.command("toy.run"))

    def test_an_unsaved_text_runs(self):
        self.assertEqual(self.run_text(PROGRAM),
                         {"exitCode": 0, "output": "10.000000 14.000000 \n14.000000 20.000000 \n"})

    def test_mlir_runs(self):
        self.language = "mlir"
        result = self.run_text("func.func @main() {\n  hello.world\n  return\n}\n")
        self.assertEqual(result["output"], "Hello, World!\n")

    def test_an_error_names_the_file(self):
        result = self.run_text("def main() { print(oops); }")
        self.assertEqual(result["exitCode"], 1)
        self.assertRegex(result["output"], "^a.toy:1:20: error: ")

    def test_hover_gives_the_numbers_of_a_run_to_the_last_bit(self):
        start = ("def main() { var a = [[0.1, 1e9, -0.7], [3.3, 1e-9, 1.1]];\n"
                 "var |b = matmul(a / 3, transpose(a * a - 0.3)) + 0.2;\n")
        rows = self.hover(start + "}").split("```text\n")[1].splitlines()[:2]
        shown = [[float(number) for number in row.split()] for row in rows]
        client = self.connect(initializationOptions={"optimize": False})
        result = self.run_text(start + f"print((b - {shown}) * 1e100); }}", client)
        self.assertEqual(result["output"].split(), ["0.000000"] * 4)

    def test_a_text_with_no_name(self):
        buffer = Buffer(self.connect(), "oops", uri="file://")
        result = buffer.client.request(EXECUTE, buffer.command("toy.run"))
        self.assertRegex(result["output"], "^untitled:1:")

    def test_a_run_sees_the_text_at_its_request(self):
        buffer = self.open("def main() { print(1); }")
        id = self.client.start(EXECUTE, buffer.command("toy.run"))
        buffer.replace("1", "2")
        self.assertEqual(self.client.reply(id)["result"]["output"].strip(), "1.000000")

    def test_an_editor_with_no_plugin_is_shown_the_output(self):
        self.run_text("def main() { print([1, 2]); }")
        self.assertEqual(self.client.expect("window/showMessage")["message"], "1.000000 2.000000")
        output = self.run_text(PROGRAM)["output"]
        self.assertEqual(read(self.client.expect("window/showDocument")["uri"]), output)

    def test_an_editor_that_opens_files_without_saying_so(self):
        client = self.connect({}, initializationOptions={"showsDocuments": True})
        self.run_text(PROGRAM, client)
        self.assertEqual(len(client.sent_so_far("window/showDocument")), 1)

    def test_a_plugin_shows_it_by_itself(self):
        client = self.connect(initializationOptions={"showsRunOutput": True})
        self.run_text(PROGRAM, client)
        self.assertEqual(client.sent_so_far("window/showDocument"), [])
        self.assertEqual(client.sent_so_far("window/showMessage"), [])


class PassViews(ServerTest):
    def names(self, **params):
        return [stage["name"] for stage in self.buffer.ask("toy/passes", **params)["stages"]]

    def test_the_standard_pipeline(self):
        buffer = self.open(PROGRAM)
        buffer.splice(0, 0, "\n")
        result = buffer.ask("toy/passes")
        self.assertEqual(result["version"], 2)
        for index, stage in enumerate(result["stages"]):
            self.assertEqual(set(stage) - {"spelling", "steps", "refusals"},
                             {"index", "name", "changed", "operations", "microseconds"})
            self.assertEqual(stage.get("spelling", stage["name"]).split("{")[0], stage["name"])
            self.assertEqual(stage["index"], index)
        names = self.names()
        self.assertEqual(names[:2], ["input", "inline"])
        self.assertEqual(names[-2:] == ["llvm-ir", "assembly"], IS_NATIVE)
        self.assertEqual([buffer.ask("toy/stage", index=index)["language"]
                          for index in range(len(names) - 3, len(names))],
                         ["mlir", "llvm", "asm"] if IS_NATIVE else ["mlir"] * 3)

    def test_the_catalogue_is_toycs_and_describes_every_stage(self):
        self.open(PROGRAM)
        catalog = self.client.request("toy/passCatalog")
        listed = subprocess.check_output([BIN / "toyc", "--list-passes"], text=True)
        self.assertEqual(
            [[p["name"], p["summary"] + (f" Also: {' '.join(p['aliases'])}." * bool(p["aliases"]))]
             for p in catalog["passes"]],
            [re.sub(" Option .*?(?= Also: |$)", "", line).split(None, 1)
             for line in listed.splitlines()])
        self.assertEqual([option["name"] for p in catalog["passes"] for option in p["options"]],
                         [rest.split(":")[0] for rest in listed.split(" Option ")[1:]])
        self.assertEqual({stage["name"] for stage in catalog["stages"] if stage["summary"]},
                         set(self.names()) - {p["name"] for p in catalog["passes"]})

    def test_optimize_follows_the_setting_unless_it_is_given(self):
        self.open(PROGRAM)
        optimized, plain = self.names(), self.names(optimize=False)
        self.assertLess(len(plain), len(optimized))
        self.client.notify("workspace/didChangeConfiguration", {"settings": {"optimize": False}})
        self.assertEqual((self.names(), self.names(optimize=True)), (plain, optimized))

    def test_a_stage_is_what_toyc_prints_and_leads_back_to_the_source(self):
        buffer = self.open(PROGRAM)
        self.assertEqual(self.names(pipeline="inline,cse"), ["input", "inline", "cse"])
        stage = buffer.ask("toy/stage", pipeline="inline,cse", index=1)
        self.assertEqual((stage["name"], stage["version"]), ("inline", 1))
        self.assertEqual(stage["text"], toyc(buffer.text, "--inline"))
        lines = stage["text"].splitlines()
        self.assert_marked([o for o in stage["origins"] if "toy.matmul" in lines[o["line"]]])

    def test_origins_belong_to_the_version_that_was_asked_about(self):
        buffer = self.open(PROGRAM)
        id = self.client.start("toy/stage", buffer.params(index=0))
        buffer.splice(0, len(buffer.text), "")
        stage = self.client.reply(id)["result"]
        self.assertEqual(stage["version"], 1)
        self.assertIn(self.marked[0], [origin["range"] for origin in stage["origins"]])

    def test_stages_before_a_failure_can_be_shown(self):
        buffer = self.open("def main() { print([1, 2] + [1, 2, 3]); }")
        failed = buffer.ask("toy/passes")["stages"][-1]
        self.assertIn("tensor<3xf64>", failed["error"])
        self.assertIn("toy.add", buffer.ask("toy/stage", index=0)["text"])
        error = self.client.refusal("toy/stage", buffer.params(index=failed["index"]))
        self.assertIn("tensor<3xf64>", error["message"])

    def test_all_passes_end_with_the_error_of_the_one_that_fails(self):
        self.language = "mlir"
        buffer = self.open("func.func @main() {\n  affine.for %i = 0 to 9 {\n"
                           "    other.op\n  }\n  return\n}\n")
        uri = self.client.request(EXECUTE, buffer.command("toy.showStage"))["uri"]
        self.assertRegex(read(uri), r"(?s)IR Dump After.*error: .*other.op")

    def test_an_unknown_pass_or_stage_is_named(self):
        buffer = self.open(PROGRAM)
        for method, params, word in (("toy/passes", buffer.params(pipeline="cse,nope"), "nope"),
                                     ("toy/stage", buffer.params(index=999), "999"),
                                     (EXECUTE, buffer.command("toy.showStage", "nope"), "nope")):
            self.assertIn(word, self.client.refusal(method, params)["message"])

    def test_a_stage_opens_as_a_file_that_goes_at_shutdown(self):
        client = self.spawn().initialize()
        buffer = Buffer(client, "def main() { print(1); }", uri="untitled:..%2F..%2Fa b")
        stage, suffix, word = ("llvm-ir", "ll", "define") if IS_NATIVE else ("input", "mlir", "toy")
        client.request(EXECUTE, buffer.command("toy.showStage", stage))
        uri = client.expect("window/showDocument")["uri"]
        self.assertRegex(uri, rf"/toy-lsp-\w+/a_b.{stage}.{suffix}$")
        self.assertIn(word, read(uri))
        client.request("shutdown")
        self.assertRaises(FileNotFoundError, read, uri)

    def test_a_relative_temporary_folder_still_gives_a_whole_uri(self):
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        (Path(home.name) / "-here").mkdir()
        server = self.spawn(cwd=home.name, env={**os.environ, "TMPDIR": "-here"})
        client = self.ending_in_order(server.initialize())
        uri = client.request(EXECUTE, self.open(PROGRAM, client).command("toy.showStage"))["uri"]
        self.assertIn("/-here/toy-lsp-", uri)
        self.assertIn("IR Dump", read(uri))

    def test_with_no_name_all_passes_open_as_one_file(self):
        client = self.connect({})
        uri = client.request(EXECUTE, self.open(PROGRAM, client).command("toy.showStage"))["uri"]
        self.assertRegex(read(uri), r"(?s)inline.*toy.matmul.*linalg.matmul.*llvm.func")
        self.assertIn("a.toy.passes.mlir", client.expect("window/showMessage")["message"])
        self.assertEqual(client.sent_so_far("window/showDocument"), [])
