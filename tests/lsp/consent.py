"""Pass views of another compiler's tool, and the user's consent to starting it."""

import pathlib
import tempfile
import unittest

from lsp_client import Buffer, Client

QUESTION = "window/showMessageRequest"
TEXT = """// RUN: my-opt %s --split-input-file --cse --convert-math-to-libm | FileCheck %s
// RUN: my-opt %s; true
// RUN: my-opt %s --load-pass-plugin=mine.so
func.func private @first()
// -----
func.func @second(%x: f32) -> f32 {
  %y = math.tanh %x : f32
  return %y : f32
}
"""


class Tools(unittest.TestCase):
    def start(self, **options):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        root = pathlib.Path(folder.name).resolve()
        self.tool, self.mark = root / "build/bin/my-opt", root / "started"
        self.tool.parent.mkdir(parents=True)
        self.tool.write_text(f'#!/bin/sh\ntouch {self.mark}\nexec mlir-opt "$@"\n')
        self.tool.chmod(0o755)
        self.client = Client().initialize(initializationOptions=options)
        self.addCleanup(self.client.close)
        self.client.left_to_the_test.add(QUESTION)
        self.buffer = Buffer(self.client, TEXT, "mlir", (root / "a.mlir").as_uri())

    def answer(self, choice, **params):
        """Asks for the stages, and gives that answer to the question. Returns both."""
        request = self.client.start("toy/passes", self.buffer.params(**params))
        question = self.client.take(lambda message: message.get("method") == QUESTION)
        self.buffer.ask("hover", 0)
        self.was_started = self.mark.exists()
        self.client.respond(question, result=choice and {"title": choice})
        return question["params"]["message"], self.client.reply(request)

    def refusal(self, **params):
        return self.client.refusal("toy/passes", self.buffer.params(**params))["message"]

    def test_a_usable_line_has_a_lens_and_that_starts_nothing(self):
        self.start()
        lenses = [(lens["range"]["start"]["line"], lens["command"]["arguments"][1])
                  for lens in self.buffer.ask("codeLens")
                  if lens["command"]["command"] == "toy.showPipeline"]
        self.assertEqual(lenses, [(0, "--run-line=1"), (2, "--run-line=3")])
        self.assertIn("';'", self.refusal(runLine=2))
        self.assertFalse(self.mark.exists())

    def test_hover_does_not_take_its_pass_for_ours(self):
        self.start()
        self.assertIsNone(self.buffer.ask("hover", TEXT.index("cse")))
        self.buffer.replace("my-opt %s --split", "toyc   %s --split")
        self.assertIsNotNone(self.buffer.ask("hover", TEXT.index("cse")))

    def test_the_tool_starts_once_it_is_allowed(self):
        self.start()
        question, reply = self.answer("Allow", runLine=1, part=2)
        self.assertIn(str(self.tool), question)
        self.assertFalse(self.was_started)
        self.assertEqual([stage["name"] for stage in reply["result"]["stages"]],
                         ["input", "cse", "convert-math-to-libm"])
        self.buffer.replace("math.tanh", "math.erf")
        stage = self.buffer.ask("toy/stage", pipeline="--run-line=1 --part=2", index=2)
        (call,) = (origin for origin in stage["origins"]
                   if "call @erff" in stage["text"].splitlines()[origin["line"]])
        self.assertEqual(self.buffer.at(call["range"]), "%y = math.erf %x : f32")
        self.assertIn("mine.so", self.answer(None, runLine=3)[0])

    def test_a_refusal_holds_while_typing(self):
        self.start()
        for choice in ("Not Now", None):
            _, reply = self.answer(choice, pipeline="--tool=my-opt --cse")
            self.assertIn("not allowed", reply["error"]["message"])
        self.buffer.replace("@first", "@other")
        self.assertIn("not allowed", self.refusal(tool="my-opt"))
        self.assertFalse(self.mark.exists())

    def test_an_installed_tool_that_the_user_names_needs_no_question(self):
        self.start()
        for pipeline in ("builtin.module(func.func(cse), sccp)", "-p 'builtin.module(cse,sccp)'"):
            stages = self.buffer.ask("toy/passes", tool="mlir-opt", pipeline=pipeline)["stages"]
            self.assertEqual([stage["name"] for stage in stages], ["input", "cse", "sccp"])
        for word in ("-o=x", "-tool=my-opt", "--"):
            self.assertIn("cannot have", self.refusal(pipeline=f"--tool=mlir-opt {word}"))

    def test_restricted_mode_starts_none(self):
        self.start(isRestricted=True)
        self.assertIn("not trusted", self.refusal(runLine=1))
        self.assertIn("not trusted", self.refusal(tool="mlir-opt"))
