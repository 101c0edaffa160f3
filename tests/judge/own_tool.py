"""An out-of-tree tool, as its author uses it: toyc is told nothing of the dialect."""

import json
import pathlib
import shutil
import tempfile
import unittest

from compilers import attempt, output_of, toyc

TEST = """// RUN: my-opt %s --lab-rules --cse --symbol-dce | FileCheck %s
// RUN: my-opt %s -pass-pipeline='builtin.module(func.func(cse,lab-rules))' \\
// RUN:   | FileCheck %s --check-prefix=NESTED
func.func private @unused(!lab.field<width = 8>)

// CHECK-NOT: @unused
// CHECK: [[TWICE:%.*]] = lab.scale %arg0 {factor = 2 : i64}
// CHECK-NEXT: lab.mul [[TWICE]], [[TWICE]]
// NESTED: @unused
// NESTED-COUNT-1: lab.scale
func.func @square(%p: !lab.point<2>) -> !lab.point<2> {
  %a = lab.add %p, %p : !lab.point<2>
  %b = lab.add %p, %p : !lab.point<2>
  %c = lab.mul %a, %b : !lab.point<2>
  return %c : !lab.point<2>
}
"""


class OwnTool(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = pathlib.Path(folder.name)
        self.file = self.root / "test/rules/square.mlir"
        self.file.parent.mkdir(parents=True)
        self.file.write_text(TEST)
        # Under a name that is not on PATH.
        self.tool = self.root / "build/bin/my-opt"
        self.tool.parent.mkdir(parents=True)
        self.tool.symlink_to(shutil.which("lab-opt"))

    def explore(self, flag, *flags):
        return json.loads(toyc(str(self.file), flag, *flags))

    def findings(self, *arguments):
        """The line and message of each error."""
        result = attempt("toyc", *arguments, str(self.file), "--format=json")
        errors = [(each["line"], each["message"]) for each in json.loads(result.stdout)
                  if each["severity"] == "error"]
        self.assertEqual(result.returncode, int(bool(errors)), result.stderr)
        return errors

    def edit(self, old, new):
        """Returns the line of the edit."""
        self.file.write_text(TEST.replace(old, new, 1))
        return TEST.count("\n", 0, TEST.index(old)) + 1

    def test_each_stage_of_a_run_line_is_what_the_tool_prints(self):
        for line, names, pipeline in [(1, ["lab-rules", "cse", "symbol-dce"], "builtin.module({})"),
                                      (2, ["cse", "lab-rules"], "builtin.module(func.func({}))")]:
            choice = f"--run-line={line}"
            stages = self.explore("--explore", choice)["stages"]
            self.assertEqual([stage["name"] for stage in stages], ["input", *names])
            pipelines = [pipeline.format(",".join(names[:n + 1])) for n in range(len(names))]
            texts = [output_of("lab-opt", str(self.file), "-p", each)
                     for each in ["builtin.module()", *pipelines]]
            self.assertEqual(len(set(texts)), len(stages))
            for index, text in enumerate(texts):
                self.assertEqual(self.explore(f"--explore={index}", choice)["text"], text)
            self.assertEqual(toyc(str(self.file), choice), texts[-1])

    def test_a_rewritten_op_leads_to_the_line_that_it_came_from(self):
        stage = self.explore("--explore=lab-rules", "--run-line=1")
        lines = stage["text"].splitlines()
        self.assertEqual([TEST[start:end].split(" :")[0] for line, start, end in stage["origins"]
                          if "lab.scale" in lines[line]],
                         ["%a = lab.add %p, %p", "%b = lab.add %p, %p"])

    def test_a_failure_stands_on_its_check_line(self):
        self.assertEqual(self.findings("test"), [])
        for old, new in [("factor = 2", "factor = 3"), ("COUNT-1", "COUNT-2")]:
            line = self.edit(old, new)
            ((found, message),) = self.findings("test")
            self.assertEqual(found, line, message)

    def test_check_has_the_tool_find_what_only_it_knows(self):
        self.assertEqual(self.findings("check", "--tool=my-opt"), [])
        line = self.edit("lab.mul %a, %b", "lab.mul %a")
        self.assertEqual(self.findings("check"), [])
        ((found, message),) = self.findings("check", "--tool=my-opt")
        self.assertEqual(found, line)
        self.assertIn(message, attempt("lab-opt", str(self.file)).stderr)

    def test_the_project_file_names_another_folder(self):
        self.tool.parent.rename(self.root / "out")
        result = attempt("toyc", str(self.file), "--run-line=1")
        self.assertIn("cannot find the program 'my-opt'", result.stderr)
        (self.root / "toy.json").write_text('{"tools": ["out"]}')
        self.assertIn("lab.scale", toyc(str(self.file), "--run-line=1"))
        self.assertEqual(self.findings("test"), [])
