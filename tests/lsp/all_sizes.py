"""Named dimensions, and the shapes that a function's body demands."""

from harness import ServerTest
from lsp_client import Buffer

RELU = "def relu(a) { return maximum(a, 0); }\n"


class Named(ServerTest):
    def test_hints_have_the_names_with_or_without_a_caller(self):
        for caller in "", "def main() { print(f([[1]], [[2]])); }":
            self.open(f"{RELU}def f(x<n, k>, w<k, m>) {{\n"
                      f"  var h = relu(matmul(x, w));\n  return sum(h, 0);\n}}\n{caller}")
            self.assertEqual(self.diagnostics, [])
            self.assertIn("def f(x<n, k>, w<k, m>)‹-> <1, m>› {\n  var h‹<n, m>› =",
                          self.with_hints())

    def test_hover(self):
        self.assertIn("h: <k, n>",
                      self.hover("def f(x<n, k>) { var h = transpose(x); return |h; }"))
        self.assertIn("def f(x<n, 2>)", self.hover("def |f(x<n, 2>) { return x; }"))

    def test_a_mismatch_says_where_each_size_came_from(self):
        self.open("def f(«x<n, k>») { return matmul(x, «[[1], [2]]»); }")
        [error] = self.diagnostics
        notes = [(each["location"]["range"], each["message"])
                 for each in error["relatedInformation"]]
        self.assertEqual(notes, [(self.marked[0], "the size k comes from axis 1 of this"),
                                 (self.marked[1], "the size 2 comes from axis 0 of this")])

    def test_callers_follow_an_edit_of_the_names_or_of_a_callee(self):
        text = ("def g(a) { return a; }\ndef f(x<n, m>, y<n, m>) { return g(x) + y; }\n"
                "def main() { print(f([[1, 2]], [[3, 4]])); }\n")
        buffer, found = self.open(text), self.diagnostics
        for old, new in [("y<n, m>", "y<m, n>"), ("return a", "return transpose(a)"),
                         ("y<m, n>", "y<n, m>"), ("transpose(a)", "a")]:
            buffer.replace(old, new)
            before, found = found, buffer.diagnostics()
            fresh = Buffer(self.client, buffer.text).diagnostics()
            self.assertNotEqual(found, before)
            self.assertEqual(*([(each["range"], each["message"]) for each in side]
                               for side in (found, fresh)))

    def test_a_long_function_keeps_its_names_through_edits(self):
        lines = "".join(f"  var _v{i} = x * {i};\n" for i in range(400))
        buffer = self.open(f"def f(x<rows, columns>) {{\n{lines}  return x;\n}}\n")
        for old, new in [("x * 7;", "x + 7;"), ("x * 9;", "x + 9;"), ("x * 8;", "transpose(x);")]:
            buffer.replace(old, new)
            self.assertEqual(buffer.diagnostics(), [])
        self.assertIn("_v8‹<columns, rows>›", self.with_hints())


class Plain(ServerTest):
    def test_hover_shows_what_the_body_demands_and_gives(self):
        for body, demands in [
            ("matmul(x, w)", "(x<n, k>, w<k, m>) -> <n, m>"),
            ("matmul(transpose(relu(x)), w)", "(x<n, k>, w<n, m>) -> <k, m>"),
            ("matmul(x, x) + w", "(x<n, n>, w) -> <n, n>"),
            ("matmul(x + w, [[1], [2]])", "(x, w) -> <n, 1>"),
            ("sum(x * w)", "(x, w) -> <>"),
        ]:
            self.assertIn(f"# {demands}\n", self.hover(f"{RELU}def |f(x, w) {{ return {body}; }}"))

    def test_an_action_writes_that_down(self):
        body = "{ return matmul(x, w) + b; }"
        self.assertEqual(self.fixes(f"def |f(x, w, b) {body}"), {
            "Write the shapes down: (x<n, k>, w<k, m>, b) -> <n, m>":
                f"def f(x<n, k>, w<k, m>, b) {body}"})

    def test_a_function_that_no_call_could_satisfy(self):
        self.open("def f(x) { return matmul([[1, 2, 3]], x) + «matmul([[1, 2]], x)»; }")
        [warning] = self.diagnostics
        self.assertEqual((warning["severity"], warning["code"], warning["range"]),
                         (2, "impossible-shapes", self.marked[0]))
        self.assertIn("2 and 3, differ", warning["message"])

    def test_no_warning_where_a_scalar_or_a_size_of_one_would_do(self):
        for body in ["(x + [1, 2]) * sum(x + [1, 2, 3])",
                     "sum(matmul(x, [[1]]) + [[1], [2]]) + sum([[1, 2], [3, 4]] + broadcast(x))",
                     "sum(broadcast(matmul([[1]], x)) + [[1, 2]]) * (broadcast(x) + [[1, 2, 3]])"]:
            self.open(f"def f(x) {{ return {body}; }}")
            self.assertEqual(self.diagnostics, [], body)

    def test_unequal_shapes_are_offered_a_broadcast(self):
        self.assertEqual(self.fixes("def main() { print(|[[1, 2], [3, 4]] + [5, 6]); }"), {
            "Broadcast the second operand, '[5, 6]'":
                "def main() { print([[1, 2], [3, 4]] + broadcast([5, 6])); }"})

    def test_the_numbers_of_a_short_repeat(self):
        self.open("def f(s, t) { return s * t; }\ndef main() { print(repeat(3, f, 1, 2));"
                  " print(repeat(1e9, f, 1, 1)); print(5); }")
        self.assertIn("2));‹= 8› print(repeat(1e9, f, 1, 1)); print(5);‹= 5›", self.with_hints())
