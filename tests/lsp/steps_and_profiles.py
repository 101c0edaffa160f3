"""Steps, remarks, graphs and profiles, with the real toyc."""

from harness import ServerTest

EXECUTE = "workspace/executeCommand"
PROGRAM = """\
def main() { # 🙂
  var a<30, 30> = [2];
  var ab = matmul(a, a);
  var v<30, 1> = [1];
  print(«mat|mul(ab, v)»);
  print(«transpose(transpose(ab))»);
}
"""


class Explaining(ServerTest):
    def setUp(self):
        super().setUp()
        self.open(PROGRAM)

    def view(self, method, **params):
        pipeline = "toy-shape-inference,canonicalize"
        return self.client.request(f"toy/{method}", self.buffer.params(pipeline=pipeline, **params))

    def hovered(self):
        return self.buffer.ask("hover", self.cursor)["contents"]["value"]

    def test_steps_and_refusals_lead_to_the_source(self):
        stage, found = self.view("passes")["stages"][2], self.view("steps", index=2)
        self.assertEqual((stage["steps"], stage["refusals"]), (found["total"], 1))
        (step,) = [each for each in found["steps"] if each["rule"] == "cancel-transposes"]
        (refusal,) = found["refusals"]
        self.assertEqual([refusal["range"], step["range"]], self.marked)
        before, after = (self.view("stage", index=2, step=number, alignedWithStep=step["step"])
                         for number in (step["step"] - 1, step["step"]))
        self.assertEqual([each["text"].count("toy.transpose") for each in (before, after)], [2, 1])

    def test_hover_has_the_remarks_until_an_edit(self):
        remark = "not reassociated: A B has another use, on line 6"
        self.assertNotIn(remark, self.hovered())
        self.view("passes")
        self.assertIn(remark, self.hovered())
        end = len(self.buffer.text)
        self.client.write(self.buffer.change_message(self.buffer.change(end, end, "\n")))
        self.assertNotIn(remark, self.hovered())

    def test_a_remark_on_a_function_is_not_on_its_body(self):
        self.open("def f(x) {\n  return |x;\n}\ndef main() { print(f(1)); }\n")
        self.client.request("toy/passes", self.buffer.params())
        self.assertNotIn("inline", self.hovered())
        self.assertNotIn("convert-to-llvm", self.hovered())
        self.assertIn("f is private", self.buffer.ask("hover", 4)["contents"]["value"])

    def test_a_node_leads_to_its_line_and_its_source(self):
        graph, lines = self.view("graph", index=1), self.view("stage", index=1)["text"].splitlines()
        (node,) = [each for each in graph["nodes"] if each.get("range") == self.marked[0]]
        self.assertIn("toy.matmul", lines[node["line"]])
        self.assertIn(f'id="{node["id"]}", label="toy.matmul", class="op changed"', graph["dot"])

    def test_a_profile_leaves_hints_at_the_ends_of_lines(self):
        result = self.client.request(EXECUTE, self.buffer.command("toy.run", {"profile": True}))
        self.assertEqual(result["exitCode"], 0)
        whole = self.buffer.range(0, len(self.buffer.text))
        hints = self.buffer.ask("inlayHint", None, range=whole)
        (hint,) = [each for each in hints if each["position"] == {"line": 2, "character": 24}]
        self.assertRegex(hint["label"], r"^[\d.]+ ms, \d+%, [\d.]+ GFLOP/s$")

    def test_a_run_takes_a_pipeline(self):
        command = self.buffer.command("toy.run", {"pipeline": "convert-to-llvm"})
        self.assertIn("convert-to-llvm failed",
                      self.client.request(EXECUTE, command)["output"])
