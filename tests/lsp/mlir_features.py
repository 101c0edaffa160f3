"""Each editor feature, on MLIR."""

from harness import ServerTest

GENERIC = """\
toy.func @flip(%a: tensor<*xf64>) -> tensor<*xf64> {
  %0 = toy.transpose(%a : tensor<*xf64>) to tensor<*xf64>
  toy.return %0 : tensor<*xf64>
}
toy.func @main() {
  %0 = toy.constant dense<[[1.0, 2.0]]> : tensor<1x2xf64>
  %1 = toy.generic_call @flip(%0) : (tensor<1x2xf64>) -> tensor<*xf64>
  toy.print %1 : tensor<*xf64>
  toy.return
}
"""

CALLEE = "// Does nothing.\nfunc.func @g(%x: f32, %n: i32) {\n  return\n}\n"


def function(body):
    return f"func.func @f(%a: f32) {{\n  {body}\n  return\n}}\n"


class MlirTest(ServerTest):
    language = "mlir"


class Annotations(MlirTest):
    def test_an_undefined_value_is_an_error_and_an_unknown_op_is_not(self):
        self.open(function('"other.op"(%a) : (f32) -> ()\n  %b = arith.negf «%z» : f32'))
        self.assert_marked([d for d in self.diagnostics if d["severity"] == 1])

    def test_hover_on_a_value_gives_its_inferred_type_and_numbers(self):
        found = self.hover(GENERIC.replace("print %1", "print |%1"))
        self.assertIn("%1: tensor<2x1xf64>", found)
        self.assertIn("```text\n1\n2\n```", found)

    def test_hover_on_an_op_describes_it_with_an_example(self):
        self.assertRegex(self.hover(function("%b = arith.|addf %a, %a : f32")),
                         r"(?s)result: f32.*Adds floats.*```mlir\n%c = arith.addf")

    def test_hover_on_symbols_aliases_and_groups(self):
        self.assertRegex(self.hover(CALLEE + function("call |@g() : () -> ()")),
                         r"(?s)@g\(%x: f32, %n: i32\).*Does nothing")
        self.assertIn("!t = f32", self.hover("!t = f32\nfunc.func private @f(|!t)"))
        self.assertIn("%r#0: i1\n%r#1: f32",
                      self.hover(function('|%r:2 = "other.op"() : () -> (i1, f32)')))

    def test_hover_on_a_pass_that_a_comment_names(self):
        for comment in ("toyc --|cse", "--pass-pipeline=inline,cs|e"):
            self.assertRegex(self.hover(f"// {comment}\n"), r"--cse\n```\n\n\w")
        self.assertIsNone(self.hover("// We |inline it.\n"))

    def test_hints_say_only_what_the_text_does_not(self):
        self.open(GENERIC)
        self.assertEqual(
            self.with_hints(),
            GENERIC.replace("@flip(%a", "@flip(%a‹<1, 2>›").replace("%1 =", "%1‹<2, 1>› =")
            .replace("%0 = toy.t", "%0‹<2, 1>› = toy.t")
            .replace("print %1 : tensor<*xf64>", "print %1 : tensor<*xf64>‹= [[1], [2]]›"))

    def test_lenses(self):
        for text, titles in ((GENERIC, ["Run", "Show passes"]), (CALLEE, ["Show passes"])):
            self.assertEqual([x["command"]["title"] for x in self.ask("codeLens", text)], titles)


class Navigation(MlirTest):
    def test_a_value(self):
        self.assert_name(function("«%b» = arith.negf %a : f32\n  %c = arith.addf «|%b», «%b» : f32")
                         + "func.func @g(%b: f32) { return }", "%negated")

    def test_a_value_of_an_unknown_op(self):
        self.assert_name(function("«%b» = other.make %a : f32\n  other.use «|%b»"), "%7")

    def test_a_group_of_results_keeps_its_numbers(self):
        self.assert_name(function('«|%r»:2 = "other.op"() : () -> (f32, f32)\n'
                                  "  %s = arith.addf «%r»#0, «%r»#1 : f32"), "%pair")

    def test_a_block(self):
        self.assert_name(function("cf.br «|^next»\n«^next»:"), "^exit", 1)

    def test_a_symbol_and_not_its_namesake_after_a_split(self):
        self.assert_name("func.func private «@g»()\n" + function("call «|@g»() : () -> ()")
                         + "// -----\nfunc.func private @g()\n", "@h")

    def test_a_symbol_and_not_its_namesake_in_another_module(self):
        inner = "module {\nfunc.func private @g()\n" + function("call @g() : () -> ()") + "}\n"
        self.assert_name("module {\n" + inner + inner.replace("@g", "«@g»").replace("l «", "l «|")
                         + "func.func private @g()\n}\n", "@h")

    def test_a_symbol_reached_through_its_module(self):
        inner = "module @m {\nfunc.func private «@k»()\n}\n"
        users = "func.func private @k()\n" + function(
            '"my.launch"() {kernel = @m::«|@k», other = @k} : () -> ()\nmy.launch @m::«@k»')
        self.assert_name(inner + users, "@h")
        self.assert_name("module {\n" + inner + users + "}\n", "@h")

    def test_rename_changes_every_use_or_none(self):
        hidden = "func.func private |@g()\n" + function('"my.op"() {a = #my.ref<@g>} : () -> ()')
        self.assertIn("line 3", self.rename_refusal(hidden, "@h"))
        cut_short = function("|%b = arith.negf %a : f32\n}\n%c = arith.negf %b : f32")
        self.assertIn("mend the error", self.rename_refusal(cut_short, "%d"))

    def test_an_alias(self):
        self.assert_name("«!t» = f32\nfunc.func private @f(«|!t») -> «!t»\n", "!real")

    def test_rename_refuses_clashes_and_invalid_names(self):
        fixture = function("|%b = arith.negf %a : f32")
        self.assertIn("already in use", self.rename_refusal(fixture, "%a"))
        self.assertIn("not a valid name", self.rename_refusal(fixture, "%1x"))

    def test_the_outline_nests_a_named_module(self):
        text = "#m = affine_map<(i) -> (i)>\nmodule @outer {\n" + CALLEE + function("") + "}\n"
        self.assertEqual(self.outline(text), {"#m": {}, "outer": {"g": {}, "f": {}}})

    def test_callers_and_callees(self):
        marked = GENERIC.replace("call @flip", "call «@flip»")
        self.assertEqual(self.calls(marked.replace("func @flip", "func |@flip"), "incoming"),
                         ["main"])
        self.assertEqual(self.calls(marked.replace("@main", "|@main"), "outgoing"), ["flip"])


class Completion(MlirTest):
    def test_op_names(self):
        self.assertIn("arith.addf", self.completions(function("%b = arith.ad|")))
        self.assertIn("scf.for", self.completions(function("scf.|")))

    def test_values_that_are_defined_by_then(self):
        for typed in ("", "%"):
            body = f"%b = arith.negf %a : f32\n  %c = arith.addf {typed}|"
            self.assertEqual(self.completions(function(body)), ["%b", "%a"])

    def test_types_symbols_and_blocks(self):
        self.assertEqual(self.completions(function("%b = arith.negf %a : |"))[0], "f32")
        self.assertIn("@g", self.completions(CALLEE + function("call @|")))
        self.assertEqual(self.completions(function("cf.br ^|\n^exit:")), ["^exit"])

    def test_signature_help(self):
        found = self.ask("signatureHelp", CALLEE + function("call @g(%a, |"))
        self.assertEqual((found["signatures"][0]["label"], found["activeParameter"]),
                         ("@g(%x: f32, %n: i32)", 1))


class Structure(MlirTest):
    def test_semantic_tokens(self):
        self.assertEqual(
            self.tokens(function('%b = arith.negf %a {s = "🙂"} : f32 cf.br ^b\n^b:')),
            ["func.func keyword", "@f function declaration", "%a parameter declaration",
             "%b variable declaration", "arith.negf keyword", "%a parameter", "cf.br keyword",
             "^b label", "^b label declaration", "return keyword"])

    def test_folds_ignore_brackets_in_strings(self):
        self.assertEqual(self.folds(function('other.op "}"\n  other.op')), [(0, 3)])

    def test_selections_grow_outward(self):
        self.assertEqual(self.selections(function("%b = arith.negf |%a : f32"))[:2],
                         ["%a", "%b = arith.negf %a : f32"])

    def test_formatting_leaves_mlir_alone(self):
        self.assertIsNone(self.ask("formatting", "func.func   private @f()"))


class Fixes(MlirTest):
    def assert_fix(self, fixture, old, new):
        self.assertEqual(list(self.fixes(fixture).values()), [self.buffer.text.replace(old, new)])

    def test_an_old_spelling(self):
        self.assert_fix(function("%b = |addf %a, %a : f32"), "addf", "arith.addf")
        self.assertEqual(self.diagnostics[0]["tags"], [2])

    def test_a_near_name(self):
        self.assert_fix(function("%value = arith.negf %a : f32\n  %c = arith.negf |%valeu : f32"),
                        "valeu", "value")

    def test_a_wrong_result_type_changes_wherever_it_is_repeated(self):
        for op, real in (("tiny.matmul %a, %a : T x T -> R", "f32"),
                         ("toy.matmul %a, %a : (T, T) -> R", "f64")):
            text = f"func.func @f(%a: T) -> R {{\n  |%r = {op}\n  return %r : R\n}}\n"
            text = text.replace("T", f"tensor<2x2x{real}>").replace("R", f"tensor<9x9x{real}>")
            self.assert_fix(text, "9x9", "2x2")

    def test_a_wrong_result_type_of_a_function(self):
        self.assert_fix("func.func @f(%a: f32) -> i32 {\n  |return %a : f32\n}\n", "i32", "f32")
