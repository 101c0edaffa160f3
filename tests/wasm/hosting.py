"""What the host in editors/wasm must get right: it stands in for processes, signals and streams."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from children import is_running, wait_until
from harness import ServerTest
from lsp_client import BIN, PATIENCE_SECONDS, Buffer
from programs import ProgramTest

EXECUTE = "workspace/executeCommand"
ENDLESS = """func.func @main() {
  hello.world
  cf.br ^again
^again:
  // AGAIN
  cf.br ^again
}
"""
CHATTY = ENDLESS.replace("// AGAIN", "hello.world")
WARNING = re.compile(r"^\S+: warning: .*\n( *\d* \|.*\n)*", re.MULTILINE)  # with its excerpt


def start_toyc(*arguments, **options):
    return subprocess.Popen([BIN / "toyc", *arguments], text=True, stdout=subprocess.PIPE,
                            stderr=subprocess.PIPE, **options)


class Programs(ProgramTest, ServerTest):
    def test_one_server_runs_them_all(self):
        client = self.connect(initializationOptions={"showsRunOutput": True,
                                                     "run": {"timeoutSeconds": 300}})

        def check(path):
            run = {"command": "toy.run", "arguments": [Path(path).as_uri()]}
            result = client.request(EXECUTE, run)
            self.assertEqual(result["exitCode"], 0)
            self.assert_prints(WARNING.sub("", result["output"]))
        self.each_program(check)


class Limits(ServerTest):
    language = "mlir"

    def run_within(self, text, **limits):
        buffer = self.open(text, self.connect(initializationOptions={"run": limits}))
        return buffer.client.request(EXECUTE, buffer.command("toy.run"))

    def test_time(self):
        result = self.run_within(ENDLESS, timeoutSeconds=0.5)
        self.assertEqual(result["exitCode"], 137)
        self.assertIn("time limit of 0.5 s", result["output"])

    def test_output(self):
        self.assertRegex(self.run_within(CHATTY, maxOutputBytes=20)["output"],
                         "^Hello, World!\nHello,\ntoy-lsp: stopped")

    def test_typing_goes_on_during_a_run_which_can_be_cancelled(self):
        buffer = self.open(ENDLESS)
        id = self.client.start(EXECUTE, buffer.command("toy.run"))
        buffer.replace("cf.br ^again", "cf.br ^nowhere")
        self.assertTrue(buffer.diagnostics())
        self.client.notify("$/cancelRequest", {"id": id})
        self.assertEqual(self.client.reply(id)["error"]["code"], -32800)

    def test_the_deepest_nesting_fits_on_the_stack(self):
        client = self.connect(initializationOptions={"showsRunOutput": True})
        for language, start, opening, inside, closing, end in (
            ("toy", "def main() { print(", "transpose(", "7", ")", "); }"),
            ("mlir", "func.func @main() { %c = arith.constant true\n", "scf.if %c { ",
             "%x = arith.constant 7 : i8 vector.print %x : i8", " }", " return }"),
        ):
            buffer = Buffer(client, start + opening * 254 + inside + closing * 254 + end, language)
            self.assertEqual(buffer.diagnostics(), [])
            self.assertTrue(buffer.ask("selectionRange", positions=[
                buffer.position(buffer.text.index(inside))]))
            self.assertRegex(client.request(EXECUTE, buffer.command("toy.run"))["output"], "^7")


class InFolder(ServerTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.source = self.folder / "ä b.mlir"
        self.source.write_text(ENDLESS)


class Commands(InFolder):
    def test_input_comes_from_a_pipe_and_output_goes_to_a_file(self):
        with start_toyc("-x", "toy", "-", "-o", self.source.name, cwd=self.folder,
                        stdin=subprocess.PIPE) as toyc:
            self.assertEqual(toyc.communicate("def main() { print(1); }"), ("", ""))
        self.assertIn("toy.print", self.source.read_text())
        self.assertEqual(list(self.folder.iterdir()), [self.source])

    def test_what_needs_llvm_says_so(self):
        with start_toyc("build", self.source, "-o", self.folder / "program") as toyc:
            self.assertIn("the native toyc has", toyc.communicate()[1])
        self.assertEqual(toyc.returncode, 2)

    def test_a_reader_that_has_had_enough_ends_it_quietly(self):
        self.source.write_text(CHATTY)
        with start_toyc("run", self.source) as toyc:
            self.addCleanup(toyc.kill)
            self.assertEqual(toyc.stdout.readline(), "Hello, World!\n")
            toyc.stdout.close()
            self.assertEqual((toyc.wait(PATIENCE_SECONDS), toyc.stderr.read()), (141, ""))

    def test_an_endless_run_shows_its_output_and_ends_on_a_signal(self):
        with start_toyc("run", self.source) as toyc:
            self.addCleanup(toyc.kill)
            self.assertEqual(toyc.stdout.readline(), "Hello, World!\n")
            toyc.send_signal(signal.SIGINT)
            self.assertEqual(toyc.wait(PATIENCE_SECONDS), -signal.SIGINT)


class Tools(InFolder):
    def hanging_tool(self):
        self.report = self.folder / "pid"
        self.report.write_text("")
        tool = self.folder / "slow-opt"
        tool.write_text(f"#!{sys.executable}\nimport os, time\n"
                        f"print(os.getpid(), file=open({str(self.report)!r}, 'w'), flush=True)\n"
                        "time.sleep(600)\n")
        tool.chmod(0o755)
        return str(tool)

    def assert_tool_ends_after(self, action):
        wait_until(lambda: self.report.read_text().endswith("\n"))
        action()
        wait_until(lambda: not is_running(int(self.report.read_text())))

    def test_a_tool_ends_with_its_request_and_with_the_server(self):
        temporary = self.folder / "temporary"
        temporary.mkdir()
        client = self.spawn(env={**os.environ, "TMPDIR": str(temporary)}).initialize()
        buffer = Buffer(client, ENDLESS, "mlir", self.source.as_uri())
        client.request(EXECUTE, buffer.command("toy.showStage"))
        self.assertTrue(list(temporary.iterdir()))
        for end in (lambda: client.notify("$/cancelRequest", {"id": client.last_id}),
                    client.process.terminate):
            client.start("toy/passes", buffer.params(tool=self.hanging_tool(), pipeline="cse"))
            self.assert_tool_ends_after(end)
        client.wait()
        self.assertEqual(list(temporary.iterdir()), [])

    def test_a_tool_ends_with_toyc(self):
        with start_toyc("--explore", self.source, f"--tool={self.hanging_tool()}", "--cse") as toyc:
            self.assert_tool_ends_after(toyc.terminate)

    def test_llvm_is_found_where_debian_keeps_it_off_the_path(self):
        (self.folder / "node").symlink_to(shutil.which("node"))
        self.source.write_text("// RUN: mlir-opt %s | FileCheck %s\n// CHECK: @f\n"
                               "func.func private @f()\n")
        with start_toyc("test", self.source, env={"PATH": str(self.folder)}) as toyc:
            self.assertEqual((toyc.communicate()[1], toyc.returncode), ("", 0))
