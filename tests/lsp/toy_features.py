"""Each editor feature, on Toy."""

import json
import tempfile
from pathlib import Path

from harness import ServerTest
from lsp_client import IS_NATIVE

FLIP = "def flip(x) { return transpose(x); }\n"
POINT = "struct P { var x; var y; }\n"


def main(body):
    return f"def main() {{\n  {body}\n}}\n"


class Diagnostics(ServerTest):
    def test_a_shape_error_stands_at_the_operation_and_at_the_call(self):
        self.open("def f(a, b) { return «a + b»; }\n" + main("print(«f([1, 2], [1, 2, 3])»);"))
        self.assert_marked(self.diagnostics)
        inner, outer = self.diagnostics
        self.assertEqual((inner["severity"], inner["code"]), (1, "shape-mismatch"))
        self.assertRegex(inner["message"], "tensor<2xf64> and tensor<3xf64>")
        self.assertEqual(inner["relatedInformation"][0]["location"]["range"], outer["range"])

    def test_an_unused_variable_is_a_faded_warning(self):
        self.open(main("var «idle» = 1;"))
        self.assert_marked(self.diagnostics)
        self.assertEqual([(d["severity"], d["tags"]) for d in self.diagnostics], [(2, [1])])

    def test_an_edit_in_a_callee_reaches_its_callers(self):
        buffer = self.open(FLIP + main("var a<2, 3> = 1; print(matmul(flip(a), a));"))
        self.assertEqual(self.diagnostics, [])
        buffer.replace("transpose(x)", "x")
        self.assertEqual([buffer.at(d["range"]) for d in buffer.diagnostics()],
                         ["matmul(flip(a), a)"])


class Hover(ServerTest):
    def test_a_value_has_its_type_size_and_aligned_numbers(self):
        self.assertEqual(
            self.hover(main("var a = [[1.5, -20], [10, 0.25]]; print(«|a»);")),
            "```toy\na: tensor<2x2xf64>\n```\n\n4 elements, 32 bytes\n\n"
            "```text\n 1.5  -20\n10      0.25\n```",
        )
        self.assert_marked([self.buffer.ask("hover", self.cursor)])

    def test_a_product_counts_its_multiplications(self):
        found = self.hover(main("var a<2, 3> = 1; var b<3, 4> = 2; print(|matmul(a, b));"))
        self.assertIn("tensor<2x4xf64>", found)
        self.assertIn("24 multiplications", found)
        self.assertIn("6  6  6  6\n6  6  6  6", found)

    def test_any_expression(self):
        self.assertIn("3  5", self.hover(main("print([1, 2] * 2 |+ 1);")))

    def test_a_generic_function_shows_each_instance(self):
        found = self.hover(FLIP.replace("(x) {", "(|x) {") + main("flip([[1, 2]]); flip([1]);"))
        self.assertRegex(found, r"(?s)tensor<1x2xf64>.*flip\(<1, 2>\).*tensor<1xf64>")

    def test_a_huge_value_has_a_type_but_no_numbers(self):
        found = self.hover(main("var a<20000, 20000> = 1; print(|matmul(a, a));"))
        self.assertIn("tensor<20000x20000xf64>", found)
        self.assertNotIn("```text", found)

    def test_comments_document_functions_structs_and_fields(self):
        self.assertIn("Turns it.", self.hover("# Turns it.\n" + FLIP + main("|flip(1);")))
        point = "# A point.\nstruct P { var x;\n  # Upward.\n  var y; }\n"
        self.assertIn("A point.", self.hover(point + "def f(|P p) {}"))
        self.assertIn("Upward.", self.hover(point + "def f(P p) { return p.|y; }"))
        self.assertNotIn("A point.", self.hover(point + "def f(P p) { return p.|x; }"))

    def test_a_comment_stays_text(self):
        comment = "# ![a](b) <img> *c* `d_*` e_f a * b\n# # [[g], h](i)\n# ```\n"
        self.assertEqual(
            self.hover(comment + "def |f() {}").split("\n\n")[1],
            "![a\\](b) \\<img> \\*c\\* `d_*` e_f a * b  \n\\# `[[g], h]`(i)  \n"
            "\\`\\`\\`",
        )

    def test_a_built_in_is_described(self):
        self.assertIn("Reverses all dimensions", self.hover(main("|transpose(1);")))

    def test_shapes_survive_a_half_typed_statement(self):
        self.assertIn("tensor<2xf64>", self.hover(main("var a = [1, 2];\nvar b = ;\nprint(|a);")))

    def test_nothing_in_white_space_comments_and_empty_files(self):
        for fixture in (main("| 1;"), main("# |main"), "|"):
            self.assertIsNone(self.hover(fixture))


class HintsAndLenses(ServerTest):
    def test_variables_parameters_results_and_prints(self):
        self.open(FLIP + main("var a<1, 2> = [1, 2]; var b = flip(a); print(b);"))
        self.assertEqual(
            self.with_hints(),
            "def flip(x‹<1, 2>›)‹-> <2, 1>› { return transpose(x); }\n"
            + main("var a<1, 2> = [1, 2]; var b‹<2, 1>› = flip(a); print(b);‹= [[1], [2]]›"),
        )

    def test_only_the_range_that_is_asked_for(self):
        buffer = self.open(main("var a = [1];\n«var b = [1, 2];»\nprint(a + 1);"))
        (hint,) = buffer.ask("inlayHint", range=self.marked[0])
        self.assertIn("var b<2> = ", buffer.edited(hint["textEdits"]))

    def test_a_print_that_runs_with_several_values_has_no_hint(self):
        self.open("def f(x) { print(x); }\n" + main("f(1); f(2);"))
        self.assertNotIn("‹=", self.with_hints())

    def test_main_can_be_run_and_lowered(self):
        lenses = self.ask("codeLens", FLIP + "def «main»() {}")
        self.assertEqual([lens["range"] for lens in lenses], self.marked * 2)
        self.assertEqual([lens["command"] for lens in lenses], [
            {"title": "Run", **self.buffer.command("toy.run")},
            {"title": "Show passes", **self.buffer.command("toy.showStage")},
        ])

    def test_a_lens_picks_the_instance_that_hints_and_hover_follow(self):
        buffer = self.open(FLIP.replace("(x) {", "(|x) {") + main("flip([1]); flip([1, 2]);"))
        for shown, following in (("<1>", "<2>"), ("<2>", "<1>")):
            command = buffer.ask("codeLens")[0]["command"]
            self.assertIn(shown, command["title"])
            self.client.request("workspace/executeCommand", command)
            self.client.expect("workspace/inlayHint/refresh")
            self.client.expect("workspace/codeLens/refresh")
            self.assertIn(f"flip(x‹{following}›)", self.with_hints())
            hover = buffer.ask("hover", self.cursor)["contents"]["value"]
            self.assertIn(following, hover.splitlines()[1])


class Navigation(ServerTest):
    def test_a_variable(self):
        self.assert_name("def f(a) { return a; }\n" + main("var «a» = 1; print(«a|» + «a»);"), "b")

    def test_a_parameter(self):
        self.assert_name("def f(«|a») { return «a»; }\ndef g(a) { return a; }", "b")

    def test_a_function_that_is_used_before_it_is_defined(self):
        self.assert_name(main("var f = «|f»(); print(f);") + "def «f»() { return 1; }", "g", 1)

    def test_a_struct(self):
        self.assert_name("struct «P» { var x; }\nstruct Q { «P» p; }\ndef f(«|P» p) {}", "Point")

    def test_a_field_and_not_its_namesake(self):
        self.assert_name("struct P { var «x»; }\nstruct Q { var x; P p; }\n"
                         "def f(Q q) { return q.x + q.p.«|x»; }", "z")

    def test_a_name_in_a_half_typed_statement(self):
        self.assert_name(main("var «|a» = 1;\n  print(«a» + );"), "b")

    def test_rename_on_broken_lines_changes_every_use_or_none(self):
        for broken in ["print(a a);", "var = a + ;", "print(a;", "var b = [a, ) a;",
                       "a } print(a);", "print(a) print(a)", "var b<a> = a;", "@ a $ a"]:
            with self.subTest(broken):
                buffer = self.open(f"def main() {{\n  var |a = 1;\n  {broken}\n  print(a);\n}}\n")
                reply = self.client.reply(self.client.start(
                    "textDocument/rename", buffer.params(self.cursor, newName="z")))
                if "error" in reply:
                    self.assertIn("mend the error", reply["error"]["message"])
                else:
                    text = buffer.edited(reply["result"]["changes"][buffer.uri])
                    self.assertNotRegex(text, r"\ba\b")

    def test_rename_refuses_clashes_and_invalid_names(self):
        fixture = "def f(b) { var |a = 1; return a + b; }"
        self.assertIn("already in use", self.rename_refusal(fixture, "b"))
        for name in ("", "1a", "a b", "var", "é"):
            self.assertIn("not a valid name", self.rename_refusal(fixture, name))
        self.assertIn("already in use", self.rename_refusal("def |f() {}\ndef g() {}", "g"))
        self.assertIn("built-in", self.rename_refusal("def |f() {}", "print"))
        self.assertIn("no name here", self.rename_refusal(main("|print(1);"), "show"))

    def test_the_outline(self):
        self.assertEqual(self.outline(POINT + main("var a = 1;")),
                         {"P": {"x": {}, "y": {}}, "main": {"a": {}}})

    def test_callers_and_callees(self):
        self.assertEqual(
            self.calls("def |f() {}\ndef g() { «f»(); «f»(); }\n" + main("«f»();"), "incoming"),
            ["g", "main"])
        self.assertEqual(
            self.calls("def f() {}\ndef |g() { «f»(); print(1); «f»(); }", "outgoing"), ["f"])

    def test_workspace_symbols_cover_open_texts_and_files_on_disk(self):
        def find(query):
            return {(symbol["name"], symbol["location"]["uri"])
                    for symbol in client.request("workspace/symbol", {"query": query})}

        with tempfile.TemporaryDirectory(suffix=" é") as folder:
            root = Path(folder)
            (root / "deep").mkdir()
            (root / "loop").symlink_to(root)
            toy, mlir = root / "b.toy", root / "deep/c.mlir"
            toy.write_text("def flatten() {}\ndef other() {}")
            mlir.write_text("func.func private @flop()")
            client = self.connect(rootUri=root.as_uri())
            opened = ("flip", self.open(FLIP, client).uri)
            self.assertEqual(find("FL"),
                             {opened, ("flatten", toy.as_uri()), ("flop", mlir.as_uri())})
            toy.write_text("def flap() {}")
            mlir.unlink()
            self.assertEqual(find("fp"), {opened, ("flap", toy.as_uri())})
            event = {"added": [], "removed": [{"uri": root.as_uri(), "name": ""}]}
            client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
            self.assertEqual(find("fp"), {opened})


class Completion(ServerTest):
    def test_names_in_scope_come_first_with_their_shapes(self):
        fixture = FLIP + main("var a = [1, 2];\n  var b = |\n  var later = 1;")
        names = self.completions(fixture)
        self.assertEqual([*names[:5], *names[-2:]],
                         ["a", "transpose", "matmul", "print", "abs", "grad", "flip"])
        self.assertEqual(self.buffer.ask("completion", self.cursor)["items"][0]["detail"], "<2>")

    def test_an_entry_replaces_the_typed_word(self):
        (item,) = self.ask("completion", main("print(«matm|»);"))["items"]
        self.assertEqual(item["textEdit"], {"range": self.marked[0], "newText": "matmul"})

    def test_a_snippet_is_left_out_where_its_text_follows(self):
        (item,) = self.ask("completion", "stru|")["items"]
        self.assertEqual(item["insertTextFormat"], 2)
        (item,) = self.ask("completion", "stru| P { var x; }")["items"]
        self.assertEqual(item["textEdit"]["newText"], "struct")

    def test_fields_of_variables_fields_and_calls(self):
        nested = POINT + "struct Q { P p; }\ndef get(Q q) { return q.p; }\n"
        for receiver in ("q.p", "get(q)"):
            fixture = nested + f"def f(Q q) {{\n  print({receiver}.|\n}}"
            self.assertEqual(self.completions(fixture), ["x", "y"])

    def test_keywords_where_they_may_stand(self):
        self.assertEqual(self.completions("|"), ["def", "struct", "def main"])
        self.assertLessEqual({"var", "return", "P"}, set(self.completions(POINT + main("|"))))
        self.assertIn("var", self.completions(main("print(1)\n  v|")))
        self.assertNotIn("var", self.completions(main("print(|")))

    def test_nothing_where_no_known_name_fits(self):
        for body in ("var |", "var a<2, |", "print(1.|", "print([1, |", "P p = {1, |", "# |"):
            self.assertEqual(self.completions(POINT + main(body)), [], body)

    def test_a_long_list_is_cut_short_and_says_so(self):
        functions = "".join(f"def f{i}() {{}}\n" for i in range(400))
        self.assertTrue(self.ask("completion", functions + main("f|"))["isIncomplete"])
        self.assertEqual(self.completions(functions + main("f399|")), ["f399"])

    def test_signature_help_follows_the_innermost_open_call(self):
        function = "# Adds.\ndef f(a, b<2>) { return a + b; }\n"
        for body, label, active in (("f([1, 2], |", "def f(a, b<2>)", "b<2>"),
                                    ("f([1, |", "def f(a, b<2>)", "a"),
                                    ("f(matmul(1, |", "matmul(a, b)", "b")):
            found = self.ask("signatureHelp", function + main(body))
            (signature,) = found["signatures"]
            start, end = signature["parameters"][found["activeParameter"]]["label"]
            self.assertEqual((signature["label"], label[start:end]), (label, active))
        self.assertIsNone(self.ask("signatureHelp", function + main("f(1, 2)|;")))


class Structure(ServerTest):
    def test_semantic_tokens(self):
        self.assertEqual(
            self.tokens("struct P { var x; }\ndef f(P p) {\n  var v = p.x; print(v);\n}"),
            ["P struct declaration", "x property declaration", "f function declaration",
             "P struct", "p parameter declaration", "v variable declaration", "p parameter",
             "x property", "print function defaultLibrary", "v variable"])

    def test_semantic_tokens_of_a_range(self):
        buffer = self.open("def f() {}\n«def long() {}»\ndef h() {}")
        self.assertEqual(buffer.ask("semanticTokens/range", range=self.marked[0])["data"][:4],
                         [1, 4, 4, 2])

    def test_folds_of_comments_blocks_and_matrices(self):
        self.assertEqual(self.folds("# a\n# b\ndef f() {\n  return [\n    [1],\n    [2]\n  ];\n}"),
                         [(0, 1), (2, 6), (3, 5)])

    def test_selections_grow_outward(self):
        found = self.selections(main("print(1 + 2 * |3);"))
        self.assertEqual(found[:3], ["3", "2 * 3", "1 + 2 * 3"])
        self.assertIn("print(1 + 2 * 3)", found)
        self.assertEqual(found[-1], self.buffer.text)

    def test_formatting_keeps_comments_and_is_idempotent(self):
        edits = self.ask("formatting", "def main( ){ # 🙂 kept\r\nprint( 1+2 ) ;}")
        formatted = self.buffer.edited(edits)
        self.assertRegex(formatted, r"^def main\(\) \{ +# 🙂 kept\r\n  print\(1 \+ 2\);\r\n\}\r\n$")
        self.assertEqual(self.ask("formatting", formatted), [])

    def formatted(self, text, **options):
        edits = self.ask("formatting", text, options=options)
        result = self.buffer.edited(edits)
        self.assertEqual(self.ask("formatting", result, options=options), [])
        return result

    def test_formatting_indents_as_the_editor_does_and_aligns_with_spaces(self):
        lines = ["def main() {", ">var a = [[1],", ">         [2]];", ">print(", ">>a);",
                 ">print(a)", ">>>+ 1;", "}", ""]
        text = "\n".join(line.lstrip("> ") for line in lines)
        for size, spaces, level in ((4, True, "    "), (8, False, "\t"), (2, True, "  "),
                                    (0, True, "  "), (2**31, True, "  ")):
            self.assertEqual(self.formatted(text, tabSize=size, insertSpaces=spaces),
                             "\n".join(lines).replace(">", level))

    def test_formatting_trims_and_ends_lines_unless_it_is_told_not_to(self):
        for option, text, kept, tidied in (
            ("trimTrailingWhitespace", "def f() { \n1; # a\t\n} \n",
             "def f() { \n  1;  # a\t\n} \n", "def f() {\n  1;  # a\n}\n"),
            ("insertFinalNewline", "def f( ) {} ", "def f() {}", "def f() {}\n"),
            ("trimFinalNewlines", "def f( ) {} \r\n\r\n", "def f() {}\r\n\r\n", "def f() {}\r\n"),
        ):
            self.assertEqual(self.formatted(text, **{option: False}), kept)
            self.assertEqual(self.formatted(text, **{option: True}), tidied)

    def test_thousands_of_changes_are_one_edit_unless_that_would_lose_a_byte(self):
        for comment, is_joined in (("é", True), ("\0", False)):
            text = main(f"print(1);\n  # {comment}\n  " * 2 + "print(1);\n  " * 600 + "print(2);")
            edits = self.ask("formatting", text.replace("(1)", "( 1 )"))
            self.assertEqual((self.buffer.edited(edits), len(edits) == 1), (text, is_joined))

    def test_formatting_a_range_leaves_the_rest(self):
        buffer = self.open("def main() {\nprint( 1 );\n«print( 2 );»\nprint( 3 );\n}\n")
        self.assertEqual(buffer.edited(buffer.ask("rangeFormatting", range=self.marked[0])),
                         "def main() {\nprint( 1 );\n  print(2);\nprint( 3 );\n}\n")

    def test_formatting_leaves_broken_code_alone(self):
        self.assertIsNone(self.ask("formatting", "def main( ){ print( 1 + ; }"))


class Actions(ServerTest):
    def assert_fixes(self, body, expected):
        self.assertEqual(self.fixes(main(body)),
                         {title: main(fixed) for title, fixed in expected.items()})

    def test_each_transpose_that_makes_shapes_agree(self):
        start = "var a<2, 3> = 1; var b<4, 3> = 1; "
        self.assert_fixes(start + "print(|matmul(a, b));", {
            "Transpose the second operand, 'b'": start + "print(matmul(a, transpose(b)));"})
        self.assert_fixes(start + "print(b); print(|a + transpose(a));", {
            "Do not transpose the second operand, 'a'": start + "print(b); print(a + a);",
            "Transpose the first operand, 'a'":
                start + "print(b); print(transpose(a) + transpose(a));"})

    def test_no_fix_that_would_not_work(self):
        self.assert_fixes("print(|[1, 2] + [1, 2, 3]);", {})

    def test_a_declared_shape(self):
        self.assert_fixes("|var a<4> = [1, 2]; print(a);",
                          {"Change the shape to <2>": "var a<2> = [1, 2]; print(a);"})

    def test_a_near_name(self):
        self.assert_fixes("var count = 1; print(|cuont);",
                          {"Change to 'count'": "var count = 1; print(count);"})

    def test_a_missing_semicolon(self):
        self.assert_fixes("print(1)|\n  print(2);", {"Insert ';'": "print(1);\n  print(2);"})

    def test_look_alikes_go_together_but_not_in_comments(self):
        self.assert_fixes("print([1|，2]);", {"Change to ','": "print([1,2]);"})
        self.assert_fixes("print([1|，2，  # a，b\n  −3])；", {
            "Change 4 look-alikes to ASCII": "print([1,2,  # a，b\n  -3]);"})

    def test_habits_from_other_languages(self):
        self.assert_fixes("a |= 1; print(a);", {"Declare it with 'var'": "var a = 1; print(a);"})
        self.assert_fixes("var a = 1; a |= 2; print(a);", {})
        self.assert_fixes("|// one\n  print(1);", {"Change to '#'": "# one\n  print(1);"})

    def test_an_unused_variable_goes_but_its_call_stays(self):
        self.assert_fixes("var |a<1> = 1;\n  print(2);", {"Remove 'a'": "print(2);"})
        self.assertIn(FLIP + main("flip(1);"),
                      self.fixes(FLIP + main("var |a = flip(1);")).values())

    def test_an_inferred_shape_is_written_down(self):
        self.assert_fixes("var |a = [[1, 2]]; print(a);", {
            "Declare 'a' with its shape <1, 2>": "var a<1, 2> = [[1, 2]]; print(a);"})

    def test_trying_fixes_leaves_the_text_as_it_was(self):
        (fix, _) = self.actions(main("var a<2, 3> = 1; print(|matmul(a, a));"), "quickfix")
        self.assertEqual(fix["diagnostics"], self.diagnostics)
        self.buffer.splice(0, 0, "")
        self.assertEqual(self.buffer.diagnostics(), self.diagnostics)

    def test_what_lenses_do_is_offered_too(self):
        actions = self.actions("|" + FLIP + main("flip([1]); flip([1, 2]);"))
        native = ["Run with checks", "Show passes", "Show LLVM IR", "Show assembly"]
        self.assertEqual([action["title"] for action in actions], [
            "Showing flip(<1>) (1 of 2)", "Run", *(native if IS_NATIVE else ["Show passes"])])
        self.assertNotIn("toy.run", json.dumps(self.actions("|" + FLIP)))
