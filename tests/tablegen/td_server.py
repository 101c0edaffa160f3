"""A project's dialects in the editor, with no set-up."""

import os

from harness import ServerTest
from lsp_client import EVERYTHING, Buffer
from td_project import (LIGHT, MISSPELT, NEAR_NAME, PAINT, TOY, TWICE, InProject, dialect, numbers,
                        printing, toy_op)

ERROR, WARNING = 1, 2
CHANGED = "toy/dialectsChanged"
PUBLISH = "textDocument/publishDiagnostics"
LANGUAGES = {".toy": "toy", ".mlir": "mlir", ".td": "tablegen"}
DESCRIPTION = """  let description = [{
    Both must have as many `bits`.

    ```mlir
    light.mix %a
    ```
  }];
"""


def line_of(text, part):
    return text[:text.index(part)].count("\n")


class InEditor(InProject, ServerTest):
    def start(self, has_workspace=True):
        self.client = self.ending_in_order(self.spawn(env=self.environment).initialize(
            EVERYTHING, rootUri=self.root.as_uri() if has_workspace else None))
        self.published = {}

    def show(self, name, text):
        """Opens a file, and does not wait for its dialects."""
        if not hasattr(self, "client"):
            self.start()
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        self.buffer = Buffer(self.client, text, LANGUAGES[path.suffix], path.as_uri())
        return self.buffer

    def load(self, name, text):
        self.show(name, text)
        self.status()
        return self.buffer

    def status(self, buffer=None):
        """Once no gathering is under way."""
        while (status := (buffer or self.buffer).ask("toy/dialects"))["isLoading"]:
            self.client.expect(CHANGED)
        self.client.sent_so_far(CHANGED)
        return status

    def loaded(self):
        return sorted(each["name"] for each in self.status()["dialects"])

    def shown(self, name):
        """What the editor now has for a file."""
        self.status()
        for params in self.client.sent_so_far(PUBLISH):
            self.published[params["uri"]] = params["diagnostics"]
        return [(each["range"]["start"]["line"], each["severity"], each["message"])
                for each in self.published[(self.root / name).as_uri()]]

    def messages(self, name="a.mlir"):
        return [message for _, _, message in self.shown(name)]

    def save(self, name, text):
        """As another program would, of which the editor then tells."""
        change = {"uri": self.write(name, text).as_uri(), "type": 2}
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": [change]})

    def ask_at(self, method, part, **params):
        return self.buffer.ask(method, self.buffer.text.index(part) + 1, **params)

    def typing(self, method, line):
        """The answer at the end of a new line in PAINT."""
        start = PAINT.index("  return")
        self.load("a.mlir", f"{PAINT[:start]}{line}\n{PAINT[start:]}")
        return self.buffer.ask(method, start + len(line))

    def places(self, locations):
        return sorted((each["uri"].rsplit("/", 1)[1], each["range"]["start"]["line"])
                      for each in locations)


class Features(InEditor):
    def setUp(self):
        super().setUp()
        summary = '  let summary = "Mixes two colors";\n'
        self.td = self.write("include/light.td", LIGHT.replace(summary, summary + DESCRIPTION))

    def test_errors_as_you_type(self):
        self.load("test/a.mlir", PAINT)
        self.assertEqual(self.shown("test/a.mlir"), [])
        for old, new, message in [
                ("light.mix", "light.mixx", NEAR_NAME),
                ("with", "and", "expected 'with', found 'and'"),
                ("50", "150", "attribute 'percent' failed to satisfy constraint: 32-bit signless "
                              "integer attribute whose maximum value is 100")]:
            self.buffer.splice(0, len(self.buffer.text), PAINT.replace(old, new, 1))
            ((line, severity, found),) = self.shown("test/a.mlir")
            self.assertEqual((line, severity), (line_of(PAINT, "%same"), ERROR))
            self.assertIn(message, found)

    def test_a_misspelt_name_has_a_fix(self):
        buffer = self.load("a.mlir", MISSPELT)
        at = MISSPELT.index("mixx")
        actions = buffer.ask("codeAction", range=buffer.range(at, at),
                             context={"diagnostics": [], "only": ["quickfix"]})
        self.assertIn(PAINT, [buffer.edited(each["edit"]["changes"][buffer.uri])
                              for each in actions])

    def test_hover(self):
        self.load("a.mlir", PAINT)
        for part, expected in [("%violet", "%violet: !light.color<8>"), ("light.color", "a color"),
                               ("light.mix", "light.mix %a with percent of %b"),
                               ("light.mix", "Mixes two colors")]:
            self.assertIn(expected, self.ask_at("hover", part)["contents"]["value"])

    def test_a_description_is_markdown(self):
        self.load("a.mlir", PAINT)
        self.assertRegex(self.ask_at("hover", "light.mix")["contents"]["value"],
                         r"as many `bits`\.\s+```mlir\nlight.mix %a\n```")

    def test_a_type_that_is_not_written_is_a_hint(self):
        self.write("include/light.td", LIGHT + """def RedOp : Op<Light, "red"> {
          let results = (outs I8:$red);
          let assemblyFormat = "attr-dict";
        }""")
        self.load("a.mlir", "%r = light.red\n")
        self.assertEqual(self.with_hints(), "%r‹: i8› = light.red\n")

    def test_completion_has_a_snippet_from_the_format(self):
        first = min(self.typing("completion", "%x = light.")["items"], key=lambda i: i["sortText"])
        self.assertEqual((first["label"], first["detail"], first["textEdit"]["newText"]), (
            "light.mix", "Mixes two colors",
            "light.mix %${1:a} with ${2:percent} of %${3:b} : ${4:!light.color}"))

    def test_completion_of_a_type(self):
        items = self.typing("completion", "%x = light.mix %red with 1 of %red : !light.")["items"]
        self.assertIn("!light.color<${1:bits}>", [item["textEdit"]["newText"] for item in items])

    def test_signature_help(self):
        found = self.typing("signatureHelp", "%x = light.mix %red with 1 of ")
        (signature,) = found["signatures"]
        start, end = signature["parameters"][found["activeParameter"]]["label"]
        self.assertEqual(signature["label"][start:end], "%b")

    def test_definition(self):
        self.load("a.mlir", PAINT)
        for part, definition in [("light.mix", "def MixOp"), ("light.color", "def Color")]:
            (found,) = self.ask_at("definition", part)
            self.assertEqual((found["uri"], found["range"]["start"]["line"]),
                             (self.td.as_uri(), line_of(LIGHT, definition)))

    def test_references_from_the_definition_reach_files_that_are_not_open(self):
        self.write("test/closed.mlir", '// light.mix\n"light.mix"() : () -> ()\nlight.mixer\n')
        self.write("test/open.mlir", "")
        self.load("test/open.mlir", PAINT)
        self.show("include/light.td", self.td.read_text())
        found = self.ask_at("references", "MixOp", context={"includeDeclaration": False})
        self.assertEqual(self.places(found), [("closed.mlir", 1), ("open.mlir", 2),
                                              ("open.mlir", 3)])

    def test_the_status_says_what_came_from_where(self):
        self.load("a.mlir", PAINT)
        self.assertEqual(self.status(), {"isLoading": False, "dialects": [{
            "name": "light", "origin": "project", "files": [str(self.td)],
            "summary": "1 op, 1 with syntax that is checked; 6 of 6 constraints and traits are "
                       "evaluated; 1 of 1 rules can be applied."}]})

    def test_an_upstream_dialect_is_loaded_when_it_is_typed(self):
        self.load("a.mlir", "\n")
        self.assertEqual(self.loaded(), ["light"])
        self.buffer.splice(0, 0, "%n = shape.const_size 1\n%m = shape.const_siz 1")
        ((line, severity, message),) = self.shown("a.mlir")
        self.assertEqual((line, severity), (1, WARNING))
        self.assertIn("did you mean 'shape.const_size'?", message)
        self.assertIn(("shape", "upstream"),
                      [(each["name"], each["origin"]) for each in self.status()["dialects"]])
        self.assertIn("!shape.size", self.ask_at("hover", "%n")["contents"]["value"])
        self.assertRegex(self.ask_at("definition", "shape.")[0]["uri"], r"/ShapeOps.td$")


class Homework(InEditor):
    def setUp(self):
        super().setUp()
        self.write("one/twice.td", TWICE)
        self.load("one/a.toy", "def main() {\n  var a = twice([1, 3]);\n  print(a);\n}\n")

    def output(self):
        self.status()
        result = self.client.request("workspace/executeCommand", self.buffer.command("toy.run"))
        self.assertEqual(result["exitCode"], 0, result["output"])
        return numbers(result["output"])

    def test_the_op_is_a_function_like_any_other(self):
        self.assertEqual(self.shown("one/a.toy"), [])
        self.assertIn("var a‹<2>› =", self.with_hints())
        self.assertIn("Of twice", self.ask_at("hover", "twice")["contents"]["value"])
        self.assertEqual([item["label"] for item in self.ask_at("completion", "wice")["items"]],
                         ["twice"])
        self.assertEqual(self.ask_at("signatureHelp", "[1")["signatures"][0]["label"], "twice(x)")
        self.assertEqual(self.places(self.ask_at("definition", "twice")), [("twice.td", 1)])
        self.show("one/twice.td", TWICE)
        found = self.ask_at("references", "TwiceOp", context={"includeDeclaration": False})
        self.assertEqual(self.places(found), [("a.toy", 1)])

    def test_the_run_and_the_explorer_follow_a_saved_rule(self):
        for op, expected in [("Add", [2, 6]), ("Mul", [1, 9])]:
            self.save("one/twice.td", TWICE.replace("Add", op))
            self.assertEqual(self.output(), [expected])
            (index,) = (stage["index"] for stage in self.buffer.ask("toy/passes")["stages"]
                        if stage["name"] == "apply-rules" and stage["changed"])
            self.assertIn(f"toy.{op.lower()}", self.buffer.ask("toy/stage", index=index)["text"])

    def test_exercises_in_other_folders_do_not_mix(self):
        first = self.buffer
        self.save("two/twice.td", TWICE.replace("Add", "Mul"))
        self.load("two/a.toy", printing("twice([1, 3])"))
        self.assertEqual(self.output(), [[1, 9]])
        self.buffer = first
        self.assertEqual(self.output(), [[2, 6]])

    def test_a_rule_that_needs_cpp_is_marked_but_is_no_error(self):
        self.save("one/twice.td",
                  TWICE + 'def Clever : Pat<(Toy_NegOp $a), (NativeCodeCall<"f($0)"> $a)>;\n')
        ((line, severity, message),) = self.shown("one/twice.td")
        self.assertEqual(line, 3)
        self.assertGreater(severity, WARNING)
        self.assertIn("the rule 'Clever' is skipped", message)
        self.assertIn("1 of 2 rules can be applied", self.status()["dialects"][0]["summary"])


class Changes(InEditor):
    BROKEN = LIGHT + "def Slip : Nothing;\n"
    MISTAKE = (LIGHT.count("\n"), ERROR, "Couldn't find class 'Nothing'")
    RENAMED = LIGHT.replace('"mix"', '"blend"')

    def test_saving_updates_every_open_file_and_typing_does_not(self):
        self.write("light.td", LIGHT)
        buffers = [self.load(name, PAINT) for name in ("a.mlir", "b.mlir")]
        td = self.load("light.td", LIGHT)
        td.replace('"mix"', '"blend"')
        self.assertEqual(self.messages(), [])
        self.write("light.td", td.text)
        self.client.notify("textDocument/didSave", td.params())
        for self.buffer, name in zip(buffers, ("a.mlir", "b.mlir")):
            self.assertIn("unknown operation 'light.mix'", self.messages(name)[0])

    def test_a_change_is_seen_without_a_word_from_the_editor(self):
        self.write("light.td", LIGHT)
        self.load("a.mlir", PAINT)
        self.write("light.td", self.RENAMED)
        self.assertEqual(self.client.expect(CHANGED), {"uri": self.buffer.uri})
        self.assertIn("unknown operation 'light.mix'", self.messages()[0])

    def test_a_file_that_comes_and_goes(self):
        self.load("a.mlir", MISSPELT)
        self.assertEqual(self.messages(), [])
        self.save("light.td", LIGHT)
        self.assertEqual(self.messages(), [NEAR_NAME])
        (self.root / "light.td").unlink()
        self.client.expect(CHANGED)
        self.assertEqual(self.messages(), [])

    def break_and_mend(self):
        self.write("light.td", LIGHT)
        self.load("a.mlir", MISSPELT)
        self.save("light.td", self.BROKEN)
        self.assertEqual(self.shown("light.td"), [self.MISTAKE])
        self.assertEqual(self.messages(), [NEAR_NAME])
        self.save("light.td", self.RENAMED)
        self.assertEqual(self.shown("light.td"), [])
        self.assertEqual(len(self.messages()), 2)

    def test_a_broken_file_shows_its_error_and_the_last_good_definitions_stay(self):
        self.break_and_mend()

    def test_they_stay_without_a_cache(self):
        self.environment["XDG_CACHE_HOME"] = str(self.write("no folder", ""))
        self.break_and_mend()

    def test_they_stay_from_one_session_to_the_next(self):
        self.write("light.td", LIGHT)
        self.load("a.mlir", PAINT)
        self.write("light.td", self.BROKEN)
        self.start()
        self.load("a.mlir", MISSPELT)
        self.assertEqual((self.shown("light.td"), self.messages()), ([self.MISTAKE], [NEAR_NAME]))

    def test_a_slip_does_not_hide_a_file(self):
        good = TOY + toy_op("twice")
        for number, (old, new, line) in enumerate([("Toy.td", "toy.td", 0), ("y_Op", "y_op", 1)]):
            with self.subTest(new):
                self.write(f"{number}/twice.td", good)
                self.load(f"{number}/a.toy", printing("twice([1])"))
                self.save(f"{number}/twice.td", good.replace(old, new))
                self.assertEqual(self.messages(f"{number}/a.toy"), [])
                self.assertEqual(self.shown(f"{number}/twice.td")[0][:2], (line, ERROR))

    def test_an_open_file_has_its_error_though_nothing_uses_it(self):
        text = TWICE.replace("Toy.td", "toy.td")
        self.write("twice.td", text)
        self.load("twice.td", text)
        self.assertEqual(self.shown("twice.td"),
                         [(0, ERROR, "could not find include file 'toy/toy.td'")])

    def test_a_file_that_was_never_good_causes_no_false_error(self):
        self.write("light.td", self.BROKEN)
        self.load("a.mlir", PAINT)
        self.assertEqual((self.shown("light.td"), self.messages()), ([self.MISTAKE], []))

    def test_typing_goes_on_while_llvm_tblgen_is_slow(self):
        gate = self.outside / "gate"
        os.mkfifo(gate)
        opener = os.open(gate, os.O_RDWR)
        self.addCleanup(os.close, opener)
        self.wrap_tblgen(f'read -r _ <"{gate}"')
        self.write("light.td", LIGHT)
        self.assertEqual(self.show("a.mlir", MISSPELT).diagnostics(), [])
        self.buffer.replace("return %violet", "return %purple")
        (found,) = self.buffer.diagnostics()
        self.assertIn("%purple", found["message"])
        self.assertIn("!light.color<8>", self.ask_at("hover", "%red")["contents"]["value"])
        self.assertTrue(self.buffer.ask("toy/dialects")["isLoading"])
        os.write(opener, b"\n")
        self.assertIn(NEAR_NAME, self.messages())

    def test_typing_starts_no_llvm_tblgen(self):
        self.wrap_tblgen()
        self.write("light.td", LIGHT)
        self.load("a.mlir", PAINT).replace("light.mix", "light.mixx")
        self.load("b.mlir", PAINT)
        self.assertEqual((self.messages(), self.tblgen_runs()), ([NEAR_NAME], 1))

    def test_one_message_says_what_to_install(self):
        self.write("light.td", LIGHT)
        for variable in ("TOY_MLIR_INCLUDE", "TOY_TBLGEN"):
            self.environment[variable] = str(self.outside / "nothing")
            self.start()
            self.load("a.mlir", MISSPELT)
            self.load("b.mlir", "%x = arith.addi %y, %y : i32\n")
            (said,) = self.client.sent_so_far("window/showMessage")
            self.assertIn(variable, said["message"])
            self.assertEqual(self.status()["problem"], said["message"])
            self.assertEqual(self.messages(), [])
            self.assertIn("%y", self.messages("b.mlir")[0])


class Guessing(InEditor):
    def test_each_file_has_its_nearest_definition(self):
        for chapter in ("one", "two"):
            self.write(f"{chapter}/Ops.td", dialect("toy", chapter))
        for chapter, line in [("one", 1), ("two", 0)]:
            self.load(f"{chapter}/test/a.mlir", "toy.one\ntoy.two\n")
            self.assertEqual([found[:2] for found in self.shown(f"{chapter}/test/a.mlir")],
                             [(line, ERROR)])

    def test_of_more_than_eight_dialects_only_those_in_use_are_loaded(self):
        names = [f"d{number}" for number in range(8)]
        for name in names:
            self.write(f"{name}.td", dialect(name, "a"))
        self.load("a.mlir", "d3.a\n")
        self.assertEqual(self.loaded(), names)
        self.save("d8.td", dialect("d8", "a"))
        self.assertEqual(self.loaded(), ["d3"])
        self.buffer.splice(0, 0, "d8.a\n")
        self.assertEqual(self.loaded(), ["d3", "d8"])

    def test_tablegen_that_is_not_mlirs_is_left_alone(self):
        self.wrap_tblgen()
        self.write("Target.td", 'include "llvm/Target/Target.td"\ndef : Pat<(add $a), (ADD $a)>;\n')
        self.load("a.mlir", PAINT)
        self.assertEqual((self.loaded(), self.tblgen_runs()), ([], 0))

    def test_without_a_workspace_only_the_files_own_folder_counts(self):
        self.write("light.td", LIGHT)
        self.write("below/other.td", dialect("other", "a"))
        self.start(has_workspace=False)
        self.load("a.mlir", PAINT)
        self.assertEqual(self.loaded(), ["light"])

    def test_each_key_of_the_project_file_replaces_a_guess(self):
        self.write("light.td", LIGHT)
        self.write("other.td", dialect("other", "a"))
        self.load("a.mlir", "%n = shape.const_size 1\n")
        for project, expected in [("{}", ["light", "other", "shape"]),
                                  ('{"td": ["other.td"]}', ["other", "shape"]),
                                  ('{"upstream": false}', ["light", "other"]),
                                  ('{"td": [], "upstream": false}', [])]:
            self.save("toy.json", project)
            self.assertEqual(self.loaded(), expected, project)

    def test_mistakes_in_the_project_file_stand_on_its_lines(self):
        self.write("light.td", LIGHT)
        self.load("a.mlir", MISSPELT)
        for project, expected in [('{\n"tds": []}', [(1, WARNING)]), ("{}", []),
                                  ('\ufeff{\r\n\r\n"td": 1}', [(2, ERROR)])]:
            self.save("toy.json", project)
            self.assertEqual([found[:2] for found in self.shown("toy.json")], expected)
            self.assertEqual(self.messages(), [NEAR_NAME])
