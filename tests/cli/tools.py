"""Another compiler's passes, RUN lines, logs and bisect. mlir-opt is the tool, and the judge."""

import json
import os
import pathlib
import shutil

from compilers import CompilerTest, attempt, output_of, toyc

LOOPS = """func.func private @half(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %y = arith.divf %x, %two : f32  // a comment
  return %y : f32
}
func.func @main() {
  %nine = arith.constant 9.0 : f32
  %m = memref.alloca() : memref<4xf32>
  affine.for %i = 0 to 4 {
    %y = func.call @half(%nine) : (f32) -> f32
    affine.store %y, %m[%i] {text = "a loc(x)"} : memref<4xf32>
  }
  %last = affine.load %m[3] : memref<4xf32>
  vector.print %last : f32
  return
}
"""


class ToolTest(CompilerTest):
    def stages(self, *arguments):
        return json.loads(toyc("--explore", *arguments))["stages"]

    def names(self, *arguments):
        return [stage["name"] for stage in self.stages(*arguments)]

    def stage(self, which, *arguments):
        return json.loads(toyc(f"--explore={which}", *arguments))

    def refusal(self, *arguments):
        result = attempt("toyc", *arguments)
        self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
        return result.stderr

    def tool(self, cases, name="fake-opt"):
        """Is mlir-opt, but for the cases of a shell's `case` on its arguments."""
        path = pathlib.Path(self.folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'#!/bin/sh\ncase "$*" in {cases} *) exec mlir-opt "$@";; esac\n')
        path.chmod(0o755)
        return f"--tool={path}"


class Tools(ToolTest):
    def setUp(self):
        super().setUp()
        self.file = self.save(LOOPS, ".mlir")

    def test_each_stage_is_what_the_tool_prints_for_the_passes_so_far(self):
        passes = ["--inline", "--affine-loop-tile=tile-size=2", "--lower-affine",
                  "--convert-scf-to-cf"]
        for flags in ([], ["--mlir-print-op-generic"], ["--mlir-print-local-scope"]):
            for count in range(len(passes) + 1):
                self.assertEqual(
                    self.stage(count, self.file, "--tool=mlir-opt", *flags, *passes)["text"],
                    output_of("mlir-opt", self.file, *flags, *passes[:count]), (flags, count))

    def test_a_nested_pipeline_goes_pass_by_pass_in_few_runs(self):
        pipeline = ("builtin.module(inline, func.func(affine-loop-tile{tile-sizes=2,2} ,cse),"
                    "sccp,cse)")
        counter = pathlib.Path(self.folder, "runs")
        tool = self.tool(f'*) echo >>{counter}; exec mlir-opt "$@";;')
        stages = self.stages(self.file, tool, "-p", pipeline)
        self.assertEqual([stage.get("spelling") for stage in stages],
                         [None, "inline", "func.func(affine-loop-tile{tile-sizes=2,2})",
                          "func.func(cse)", "sccp", "cse"])
        self.assertEqual(len(counter.read_text()), 7)
        self.assertEqual(toyc(self.file, tool, "-p", pipeline),
                         output_of("mlir-opt", self.file, "-p", pipeline.replace(" ", "")))

    def test_origins_lead_through_inlining_and_regions(self):
        stage = self.stage("inline", self.file, "--tool=mlir-opt", "--inline")
        lines = stage["text"].splitlines()
        origins = {lines[line].strip().split(" = ")[0]: LOOPS[start:end]
                   for line, start, end in stage["origins"]}
        self.assertEqual(origins["affine.for %arg0"], "affine.for %i = 0 to 4 {")
        self.assertEqual(origins["func.func @main() {"], "func.func @main() {")
        self.assertEqual(self.stages(self.file, "--tool=mlir-opt")[0]["operations"], 13)

    def test_a_location_that_is_an_attribute_stays(self):
        text = toyc("--tool=mlir-opt", text='module attributes {my.at = loc("kept":1:2)} {}')
        self.assertRegex(
            text, r'^(#loc\d*) = loc\("kept":1:2\)\nmodule attributes {my.at = \1} {\n}\n')

    def test_our_pipeline_finishes(self):
        self.assertEqual(toyc("run", self.file, "--tool=mlir-opt", "--lower-affine"), "4.5\n")

    def test_a_toy_file_goes_as_ir(self):
        text = "def main() {\n  print([1]);\n}\n"
        stage = self.stage(0, self.save(text, ".toy"), "--tool=mlir-opt",
                           "--allow-unregistered-dialect")
        self.assertIn('"toy.print"', stage["text"])
        self.assertIn("print([1]);", [text[start:end] for _, start, end in stage["origins"]])

    def test_an_error_stands_at_its_line_of_the_whole_file(self):
        path = self.save(LOOPS + "// -----\n\nfunc.func @f() -> i1 {\n  return\n}\n", ".mlir")
        (stage,) = self.stages(path, "--tool=mlir-opt", "--part=2")
        self.assertRegex(stage["error"], r"^20:3: 'func.return' op has 0 operands")
        self.assertEqual(self.names(path, "--tool=mlir-opt", "--part=1", "--cse"), ["input", "cse"])
        self.assertEqual(toyc(path, "--part=1"), toyc(self.file))
        self.assertIn("there is no part 3", self.refusal(path, "--part=3"))

    def test_a_tool_that_goes_wrong_leaves_the_stages_before(self):
        for action, message in [("kill -SEGV $$", "crashed (Segmentation fault)"),
                                ("sleep 600", "stopped after 5 s"), ("yes", "64 MiB"),
                                ("exit 3", "status 3"), ("mlir-opt --bad", "Unknown command line")]:
            with self.subTest(action):
                stages = self.stages(self.file, self.tool(f"*--bad*) {action};;"), "--timeout=5",
                                     "--cse", "--bad", "--inline")
                self.assertEqual([stage["name"] for stage in stages], ["input", "cse", "bad"])
                self.assertIn(message, stages[2]["error"])

    def test_a_program_that_is_missing_or_no_tool(self):
        self.assertIn("cannot find the program 'no-opt'", self.refusal(self.file, "--tool=no-opt"))
        self.assertIn("is no mlir-opt", self.refusal(self.file, "--tool=true"))

    def test_a_tool_is_found_in_a_build_folder_above_the_file(self):
        self.tool("", "build/tools/mine/my-opt")
        os.makedirs(f"{self.folder}/test/deep")
        path = shutil.copy(self.file, f"{self.folder}/test/deep")
        self.assertEqual(self.names(path, "--tool=my-opt", "--cse"), ["input", "cse"])
        os.chmod(self.folder, 0o777)
        self.assertIn("cannot find", self.refusal(path, "--tool=my-opt"))


class RunLines(ToolTest):
    def with_lines(self, *lines):
        return self.save("".join(f"// {line}\n" for line in lines) + LOOPS, " it's $(a).mlir")

    def test_what_is_understood(self):
        path = self.with_lines(
            "RUN: not mlir-opt %s -o %t -verify-diagnostics --cse \\", "RUN: 2>&1 | FileCheck %s",
            "DEFINE: %{more} = --sccp", "DEFINE: %{all} = mlir-opt < %s \\", "DEFINE: %{more}",
            "RUN: %{all} | mlir-opt -pass-pipeline 'builtin.module(inline, cse)' | a %shlibext",
            "REDEFINE: %{more} = \"--inline\"", "RUN: %{all}", "RUN: toyc %s --lower-affine | wc")
        self.assertEqual([self.names(path, f"--run-line={number}")[1:] for number in range(1, 5)],
                         [["cse"], ["sccp", "inline", "cse"], ["inline"], ["lower-affine"]])
        self.assertEqual(self.names(path, "--run-line=1", "--inline")[1:], ["cse", "inline"])
        self.assertIn("has 4 RUN lines", self.refusal(path, "--run-line=5"))

    def test_nothing_reaches_a_shell(self):
        mark = f"{self.folder}/mark"
        for line, reason in [
                (f"mlir-opt %s; touch {mark}", "';'"), (f"mlir-opt %s && touch {mark}", "'&&'"),
                (f"mlir-opt $(touch {mark})", "'$('"), (f'mlir-opt "`touch {mark}`"', "'`'"),
                (f"mlir-opt %s > {mark}", "'>'"), (f"sh -c 'touch {mark}'", "starts with 'sh'"),
                ("mlir-opt %s --a=%{mine}", "'%{mine}'"), ("mlir-opt 'open", "quote"),
                ("| mlir-opt", "missing"), ("%{loop}", "do not come to an end")]:
            with self.subTest(line):
                path = self.with_lines("DEFINE: %{loop} = %{loop} %{loop}", f"RUN: {line}")
                self.assertIn(reason, self.refusal(path, "--run-line=1", "--explore"))
        self.names(self.with_lines(f"RUN: mlir-opt %s -o {mark} '--cse; touch {mark}'"),
                   "--run-line=1")
        self.assertFalse(os.path.exists(mark))


class Logs(ToolTest):
    PIPELINE = "builtin.module(func.func(sccp),inline,func.func(cse,lower-affine),symbol-dce)"
    ORDER = ["sccp", "sccp", "inline", "cse", "lower-affine", "symbol-dce"]

    def log(self, text, *flags):
        result = attempt("mlir-opt", self.save(text, ".mlir"), "--mlir-disable-threading", *flags)
        return self.save(result.stderr + result.stdout, ".log")

    def test_a_log_and_a_folder_have_the_same_stages(self):
        flags = ["-p", self.PIPELINE, "--mlir-print-ir-after-all"]
        log, tree = self.log(LOOPS, *flags), f"{self.folder}/tree"
        self.log(LOOPS, *flags, f"--mlir-print-ir-tree-dir={tree}")
        for source in (log, tree):
            # The inliner runs canonicalize within itself.
            self.assertEqual([name for name in self.names(source) if name != "canonicalize"],
                             self.ORDER, source)
            self.assertEqual(self.stage("symbol-dce", source)["text"] + "\n",
                             output_of("mlir-opt", "-p", self.PIPELINE, text=LOOPS))

    def test_a_log_of_2020_saved_on_windows(self):
        dump = "\r\n#map = affine_map<() -> (0)>\r\n\r\n\r\nmodule {\r\n}\r\n"
        log = self.path(".log")
        pathlib.Path(log).write_bytes(
            f"\ufeff// *** IR Dump After CSE ***\r\n{dump}\r\nnoise\r\n"
            f"// *** IR Dump Before Inliner ***\r\n{dump}".encode())
        self.assertEqual(self.names(log), ["CSE", "before-Inliner"])
        self.assertEqual(self.stage("CSE", log)["text"], dump)

    def test_a_failed_pass_has_its_message(self):
        log = self.log("func.func private @f()", "--cse", "--transform-interpreter",
                       "--mlir-print-ir-after-all")
        first, failed = self.stages(log)
        self.assertEqual((first["name"], failed["name"]), ("cse", "transform-interpreter"))
        self.assertIn("__transform_main", failed["error"])

    def test_our_own_log_and_one_past_the_limit_of_a_source(self):
        log = attempt("toyc", self.save(LOOPS, ".mlir"), "--cse", "--inline",
                      "--mlir-print-ir-after-all").stderr
        copies = (17 << 20) // len(log)
        self.assertEqual(self.names(self.save(log * copies, ".log")), ["cse", "inline"] * copies)


class Bisecting(ToolTest):
    def bisect(self, action, text=LOOPS):
        result = attempt("toyc", "bisect", self.save(text, ".mlir"), "--timeout=10",
                         self.tool(f"*--mine*) {action};;"), "--inline", "--mine", "--lower-affine")
        return result.returncode, result.stdout

    def test_a_wrong_number_a_crash_and_no_fault(self):
        self.assertEqual(self.bisect("sed s/4.500000e+00/5.0/"), (1, (
            "The output first differs after mine (stage 2).\n\n"
            "After inline (stage 1):\n  4.5\n\nAfter mine (stage 2):\n  5\n")))
        status, report = self.bisect("sed 's/alloca.3. /alloca[4000000000000] /'")
        self.assertEqual(status, 1)
        self.assertIn("[failed: the program crashed", report)
        self.assertEqual(self.bisect("cat"),
                         (0, "The output is the same in all 3 different stages that ran.\n"))

    def test_a_stage_that_cannot_run_is_stepped_over(self):
        text = LOOPS.replace("  return\n", "  %unused = shape.const_size 1\n  return\n")
        status, report = self.bisect("cat", text)
        self.assertEqual(status, 0)
        self.assertRegex(report, r"^Stepped over input \(stage 0\).*shape.const_size")

    def test_our_own_passes(self):
        source = self.save("def main() { print(matmul([[1, 2]], transpose([[3, 4]]))); }", ".toy")
        self.assertRegex(toyc("bisect", source), r"^The output is the same in all \d\d? different")


class Verdicts(ToolTest):
    def run_test(self, *lines, flags=()):
        path = self.save("".join(f"// {line}\n" for line in lines) + LOOPS, " it's.mlir")
        result = attempt("toyc", "test", path, "--format=json", *flags)
        found = [(each["line"], each["message"]) for each in json.loads(result.stdout)]
        self.assertEqual(result.returncode, int(bool(found)))
        return found

    def test_pipes_negation_and_temporary_files_work_as_in_lit(self):
        self.assertEqual(self.run_test(
            "RUN: mlir-opt --lower-affine < %s -o %t", "RUN: toyc run %t | FileCheck %s",
            "RUN: not mlir-opt %s --bad 2>&1 | grep -q Unknown", "CHECK: 4.5"), [])

    def test_a_failure_stands_on_the_line_at_fault(self):
        self.assertEqual(self.run_test("RUN: toyc run %s | FileCheck %s", "CHECK: 9"),
                         [(2, "CHECK: expected string not found in input")])
        self.assertEqual(self.run_test("RUN: toyc %s", "RUN: not toyc %s"),
                         [(2, "toyc was to fail, and did not")])
        self.assertEqual(self.run_test("RUN: toyc %s", "RUN: not toyc %s", flags=["--run-line=1"]),
                         [])
        ((line, message),) = self.run_test("RUN: mlir-opt %s --bad | grep -c x")
        self.assertRegex(f"{line} {message}", "1 mlir-opt.*Unknown command line argument")

    def test_no_other_program_starts(self):
        mark = f"{self.folder}/mark"
        for line in (f"toyc %s | sh -c 'touch {mark}'", f"touch {mark}", f"toyc %s > {mark}"):
            self.assertIn("cannot run this line", self.run_test(f"RUN: {line}")[0][1])
        self.assertFalse(os.path.exists(mark))

    def test_check_gives_the_tools_diagnostics(self):
        path = self.save(LOOPS + "// -----\nfunc.func @f() -> i1 {\n  return\n}\n", ".mlir")
        result = attempt("toyc", "check", path, "--tool=mlir-opt", "--split-input-file")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r":19:3: error: 'func.return' op has 0 .*\[tool-error\]")
        self.assertEqual(toyc("check", path, "--tool=mlir-opt", "--part=1"), "")
        self.assertIn("crashed", self.refusal("check", path, self.tool("--cse) kill -SEGV $$;;"),
                                              "--cse"))

    def test_the_tools_passes_are_listed(self):
        self.assertRegex(toyc("--list-passes", "--tool=mlir-opt"), r"\n  sccp +Sparse Conditional")

    def test_all_stages_come_with_their_list(self):
        flags = [self.save(LOOPS, ".mlir"), "--tool=mlir-opt", "--inline"]
        *stages, last = map(json.loads, toyc("--explore=all", *flags).splitlines())
        self.assertEqual(stages, [self.stage(index, *flags) for index in (0, 1)])
        self.assertEqual([stage["name"] for stage in last["stages"]], ["input", "inline"])


class ProjectFile(ToolTest):
    def check(self, project, *flags):
        pathlib.Path(self.folder, "toy.json").write_bytes(project.encode())
        os.makedirs(f"{self.folder}/test", exist_ok=True)
        path = shutil.copy(self.save(LOOPS, ".mlir"), f"{self.folder}/test")
        result = attempt("toyc", "check", path, *flags)
        return result.returncode, result.stderr

    def test_its_paths_are_relative_to_it(self):
        self.tool("", "out/my-opt")
        self.assertEqual(self.check('\ufeff{"version": 1,\r\n"tools": ["out"]}', "--tool=my-opt"),
                         (0, ""))
        self.assertIn("cannot find", self.check("{}", "--tool=my-opt")[1])

    def test_an_unknown_key_is_a_warning(self):
        status, errors = self.check('{\n"tool": []}')
        self.assertEqual(status, 0)
        self.assertIn("toy.json:2:1: warning: unknown key 'tool'; did you mean 'tools'?", errors)

    def test_a_broken_one_is_an_error_on_its_line(self):
        for project in ('{\n"td": [1]}', '{"td": [],\n}', '{\n"upstream": 1}', '{\n"version": 2}',
                        '{}\n{}'):
            status, errors = self.check(project)
            self.assertEqual(status, 1)
            self.assertRegex(errors, r"toy.json:2:\d+: error: ")
