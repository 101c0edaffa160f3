"""Which definitions toyc takes, where it finds them, and what it keeps."""

import json
import os
import pathlib
import shutil

from td_project import (BASE, LIGHT, MISSPELT, NEAR_NAME, PAINT, TWICE, InProject, bare_op,
                        dialect, numbers, printing)

UPSTREAM = "%n = shape.const_siz 1\n"


class Finding(InProject):
    def test_toyc_loads_only_what_it_is_given(self):
        self.write("deep/in here/light.td", LIGHT)
        self.assertEqual(self.check(MISSPELT), [])
        for path in ("deep/in here/light.td", "deep", ".", self.root):
            self.assertEqual(self.check(MISSPELT, f"--td={path}"), [NEAR_NAME], path)
        self.assertEqual(self.check(PAINT, "--td=."), [])
        self.assertRegex(self.toyc("--list-ops", "--td=."), r"light.mix +Mixes two colors")

    def test_the_flag_is_repeatable(self):
        self.write("one.td", dialect("one", "a"))
        self.write("two.td", dialect("two", "a"))
        self.assertEqual(len(self.check("one.b\ntwo.b\n", "--td=one.td", "--td=two.td")), 2)

    def test_a_path_that_is_not_there(self):
        self.assertRegex(self.refusal("check", self.write("a.mlir", ""), "--td=no.td"),
                         r"cannot read '.*/no.td'")

    def test_the_nearest_definition_wins(self):
        for chapter in ("one", "two"):
            self.write(f"{chapter}/include/Ops.td", dialect("book", chapter))
        for name in ("one/test/a.mlir", "test/one/a.mlir", "two/a.mlir", "test/two/a.mlir"):
            (message,) = self.check("book.one\nbook.two\n", "--td=.", name=name)
            self.assertIn(f"unknown operation 'book.{'two' if 'one' in name else 'one'}'", message)

    def test_a_fragment_loads_through_the_file_that_includes_it(self):
        self.write("Ops.td", dialect("part", "a") + 'include "More.td"\n')
        self.write("More.td", bare_op("part", "more"))
        self.assertEqual(self.check("part.a\npart.more\npart.mor\n", "--td=."),
                         ["unknown operation 'part.mor'; did you mean 'part.more'?"])

    def test_the_ops_of_a_dialect_may_be_in_files_that_nothing_includes(self):
        self.write("include/part/Dialect.td", dialect("part"))
        for op in ("left", "right"):
            self.write(f"include/part/{op}.td", 'include "part/Dialect.td"\n' + bare_op("part", op))
        self.assertEqual(self.check("part.left\npart.right\n", "--td=."), [])
        (message,) = self.check("part.left\npart.right\n", "--td=include/part/left.td")
        self.assertIn("unknown operation 'part.right'", message)

    def test_an_include_folder(self):
        self.write("far away/Light.td", LIGHT)
        self.write("mine/all.td", '\ninclude "Light.td"\n')
        self.assertIn("all.td:2:9: error: could not find include file 'Light.td'",
                      self.refusal("check", self.write("a.mlir", PAINT), "--td=mine/all.td"))
        self.assertEqual(self.check(MISSPELT, "--td=mine/all.td", "-I", "far away"), [NEAR_NAME])

    def test_the_working_folder_is_no_include_folder(self):
        self.write("Dialect.td", dialect("part", "stray"))
        self.write("mine/Dialect.td", dialect("part"))
        self.write("mine/Ops.td", 'include "Dialect.td"\n' + bare_op("part", "a"))
        (message,) = self.check("part.a\npart.stray\n", "--td=mine")
        self.assertIn("unknown operation 'part.stray'", message)

    def test_files_that_include_each_other(self):
        self.write("a.td", f'#ifndef A\n#define A\n{dialect("ring", "a")}include "b.td"\n#endif\n')
        self.write("b.td", f'#ifndef B\n#define B\ninclude "a.td"\n{bare_op("ring", "b")}#endif\n')
        for path in ("a.td", "."):
            (message,) = self.check("ring.a\nring.b\nring.other\n", f"--td={path}")
            self.assertIn("unknown operation 'ring.other'", message)

    def test_hidden_folders_and_those_of_builds_are_passed_over(self):
        for folder in (".git", "bazel-out", "node_modules", "llvm-project"):
            self.write(f"{folder}/light.td", LIGHT)
        self.assertEqual(self.check(MISSPELT, "--td=."), [])
        self.assertEqual(self.check(MISSPELT, "--td=bazel-out"), [NEAR_NAME])

    def test_a_misspelt_type_is_one_error(self):
        self.write("light.td", LIGHT)
        self.assertEqual(self.check(PAINT.replace("%red : !light.color", "%red : !light.colr"),
                                    "--td=light.td"),
                         ["unknown type '!light.colr'; did you mean '!light.color'?"])

    def test_an_op_that_is_defined_twice(self):
        self.write("two.td", dialect("two", "x") + 'def Again : Op<D_two, "x">;\n')
        self.assertIn("'two.x' is defined twice",
                      self.refusal("check", self.write("a.mlir", "two.x\n"), "--td=two.td"))

    def test_files_from_windows(self):
        self.write("light.td", LIGHT.replace("\n", "\r\n"))
        self.write("toy.json", '\ufeff{\r\n"td": ["light.td"]\r\n}\r\n')
        self.assertEqual(self.check(MISSPELT), [NEAR_NAME])

    def test_an_encoding_that_tablegen_refuses_is_named(self):
        for encoding, words in [("utf-8-sig", "byte.order mark"), ("utf-16", "UTF-16")]:
            with self.subTest(encoding):
                self.write("light.td", LIGHT.encode(encoding))
                self.assertRegex(
                    self.refusal("check", self.write("a.mlir", PAINT), "--td=light.td"),
                    f"light.td:1:1: error: .*{words}")

    def test_an_unknown_op_of_upstream_is_only_a_warning(self):
        self.assertEqual(self.check(UPSTREAM), [])
        result = self.attempt("check", "a.mlir", "--upstream")
        self.assertEqual(result.returncode, 0)
        self.assertIn("warning: unknown operation 'shape.const_siz'; did you mean "
                      "'shape.const_size'?", result.stderr)


class Namesakes(InProject):
    def test_a_users_toy_tiny_or_hello_replaces_ours(self):
        for name, ours in [("toy", "print"), ("tiny", "add"), ("hello", "world")]:
            self.write(f"{name}.td", dialect(name, "constant"))
            self.assertNotEqual(self.check(f"{name}.constant\n"), [])
            self.assertEqual(self.check(f"{name}.constant\n", f"--td={name}.td"), [])
            (message,) = self.check(f'"{name}.{ours}"() : () -> ()\n', f"--td={name}.td")
            self.assertIn(f"unknown operation '{name}.{ours}'", message)

    def test_an_op_that_meets_the_rules_of_ours_is_compiled_as_ours(self):
        self.write("tiny.td", dialect("tiny") + """
            def Constant : Op<D_tiny, "constant"> {
              let arguments = (ins ElementsAttr:$value);
              let results = (outs AnyTensor:$y);
              let hasCustomAssemblyFormat = 1;
            }
            def Add : Op<D_tiny, "add"> {
              let arguments = (ins Variadic<AnyTensor>:$xs);
              let results = (outs AnyTensor:$y);
              let assemblyFormat = "`of` $xs attr-dict `:` type($xs) `to` type($y)";
            }""")

        def adding(count):
            return self.write("a.mlir", f"""func.func @main() -> tensor<f32> {{
              %x = tiny.constant dense<21.0> : tensor<f32>
              %y = tiny.add of {", ".join(["%x"] * count)}
                  : {", ".join(["tensor<f32>"] * count)} to tensor<f32>
              return %y : tensor<f32>
            }}""")

        self.assertRegex(self.toyc("run", adding(2), "--td=."), r"\b42\b")
        self.toyc("check", adding(3), "--td=.")
        self.assertRegex(self.refusal("run", adding(3), "--td=."), r"a.mlir:3:.*'tiny.add'")

    def test_for_a_standard_dialect_our_records_win(self):
        self.write("arith.td", dialect("arith", "constant"))
        self.assertEqual(self.check("%x = arith.constant 1 : i32\n", "--td=."), [])
        self.assertNotEqual(self.check("arith.constant\n", "--td=."), [])

    def test_a_projects_own_file_of_that_name_comes_before_ours(self):
        self.write("include/toy/Toy.td", dialect("toy"))
        self.write("Ops.td", 'include "toy/Toy.td"\n' + bare_op("toy", "mine"))
        self.assertEqual(self.check("toy.mine\n", "--td=."), [])

    def test_an_op_with_syntax_in_cpp_is_checked_only_in_the_generic_form(self):
        self.write("odd.td", BASE + """def Odd : Dialect { let name = "odd"; }
            def One : Op<Odd, "one"> {
              let results = (outs I32:$y);
              let hasCustomAssemblyFormat = 1;
            }
            def Two : Op<Odd, "two"> {
              let results = (outs Type<CPred<"isMine($_self)">, "mine">:$y);
            }""")
        self.assertEqual(self.check('%x = odd.one <any thing> : f32\n%y = "odd.two"() : () -> i1\n',
                                    "--td=."), [])
        self.assertEqual(self.check('%x = "odd.one"() : () -> f32\n', "--td=."),
                         ["'odd.one' op result #0 must be 32-bit signless integer, but got 'f32'"])


class ProjectFile(InProject):
    def project(self, name="toy.json", **keys):
        self.write(name, json.dumps(keys))

    def test_td_and_include_are_relative_to_it(self):
        self.write("far away/Light.td", LIGHT)
        self.write("config/all.td", 'include "Light.td"\n')
        self.project("config/toy.json", version=1, td=["all.td"], include=["../far away"])
        self.assertEqual(self.check(MISSPELT, name="config/test/deep/a.mlir"), [NEAR_NAME])
        self.assertEqual(self.check(MISSPELT), [])

    def test_only_the_nearest_counts(self):
        self.write("light.td", LIGHT)
        self.project(td=".")
        self.project("inner/toy.json")
        self.assertEqual(self.check(MISSPELT, name="other/a.mlir"), [NEAR_NAME])
        self.assertEqual(self.check(MISSPELT, name="inner/a.mlir"), [])

    def test_flags_add_to_it(self):
        self.write("one.td", dialect("one", "a"))
        self.write("two.td", dialect("two", "a"))
        self.project(td=["one.td"], upstream=False)
        text = "one.b\ntwo.b\n" + UPSTREAM
        self.assertEqual([len(self.check(text, *flags))
                          for flags in ([], ["--td=two.td"], ["--td=two.td", "--upstream"])],
                         [1, 2, 3])

    def test_upstream(self):
        self.project(upstream=True)
        (message,) = self.check(UPSTREAM)
        self.assertIn("did you mean 'shape.const_size'?", message)


class Evaluating(InProject):
    def setUp(self):
        super().setUp()
        self.cache = self.outside / "a cache"
        self.environment["XDG_CACHE_HOME"] = str(self.cache)
        self.write("twice.td", TWICE)
        self.command = "run", self.write("a.toy", printing("twice([1, 2])")), "--td=twice.td"
        self.wrap_tblgen()

    def assert_runs(self, tblgen_runs, expected=(2, 4)):
        self.assertEqual(numbers(self.toyc(*self.command)), [list(expected)])
        self.assertEqual(self.tblgen_runs(), tblgen_runs)

    def test_the_cache_follows_the_contents_of_included_files(self):
        self.write("twice.td", 'include "an inner/one.td"\n')
        inner = self.write("an inner/one.td", TWICE)
        self.assert_runs(1)
        self.write("an inner/one.td", TWICE)
        self.assert_runs(1)
        before = inner.stat()
        inner.write_text(TWICE.replace("AddOp", "MulOp"))
        os.utime(inner, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assert_runs(2, (1, 4))

    def test_a_damaged_cache_is_rebuilt(self):
        self.assert_runs(1)
        for runs, damage in enumerate([lambda data: b"", lambda data: data[:len(data) // 2],
                                       lambda data: data.replace(b"Toy_Add", b"Toy_Mul")], 2):
            for path in filter(pathlib.Path.is_file, list((self.cache / "toy").rglob("*"))):
                path.write_bytes(damage(path.read_bytes()))
            self.assert_runs(runs)
            self.assert_runs(runs)

    def test_a_cache_that_cannot_be_written_leaves_nothing_behind(self):
        self.cache.write_text("a file, where a folder should be")
        temporary = self.outside / "temporary"
        temporary.mkdir()
        self.environment["TMPDIR"] = str(temporary)
        self.assert_runs(1)
        self.assert_runs(2)
        self.assertEqual(list(temporary.iterdir()), [])

    def test_the_cache_is_in_the_home_folder_by_default(self):
        del self.environment["XDG_CACHE_HOME"]
        self.environment["HOME"] = str(self.outside)
        self.assert_runs(1)
        self.assertNotEqual(list(self.outside.glob(".cache/toy/*")), [])

    def test_a_broken_file_stops_toyc_whether_or_not_it_was_good_before(self):
        for _ in ("never good", "good before"):
            self.write("twice.td", TWICE + "def Slip : Nothing;\n")
            self.assertIn("twice.td:4:12: error: Couldn't find class 'Nothing' [tablegen]",
                          self.refusal(*self.command))
            self.write("twice.td", TWICE)
            self.toyc(*self.command)

    def test_what_is_missing_is_said_once_and_all_else_works(self):
        self.write("a.toy", printing("[1, 2]"))
        for variable in ("TOY_MLIR_INCLUDE", "TOY_TBLGEN"):
            self.environment[variable] = str(self.outside / "nothing")
            result = self.attempt(*self.command)
            self.assertEqual((result.returncode, numbers(result.stdout)), (0, [[1, 2]]))
            self.assertRegex(result.stderr, rf"\Atoyc: warning: .*{variable}.*\n\Z")
            self.toyc("run", "a.toy")

    def test_the_variables_may_name_another_installation(self):
        installed = pathlib.Path(shutil.which("llvm-tblgen")).resolve().parents[1] / "include"
        other = self.outside / "other mlir"
        other.mkdir()
        (other / "mlir").symlink_to(installed / "mlir")
        self.environment["TOY_MLIR_INCLUDE"] = str(other)
        self.wrap_tblgen(f'case "$*" in *"{other}"*) ;; *) exit 1;; esac')
        self.assert_runs(1)

    def test_the_program_may_be_named_as_on_path(self):
        self.environment.update(TOY_TBLGEN="tblgen", PATH=f"{self.outside}:{os.environ['PATH']}")
        self.assert_runs(1)

    def test_an_llvm_tblgen_that_goes_wrong(self):
        for commands, message in [("kill -SEGV $$", "crashed"), ("exit 3", "status 3"),
                                  ('echo [ >"$3"; exit', "not the JSON of its records"),
                                  ('truncate -s 257M "$3"; exit', "limit of 256 MiB")]:
            self.wrap_tblgen(commands)
            self.assertRegex(self.refusal(*self.command), f"twice.td:1:1: error: .*{message}")
