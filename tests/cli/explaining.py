"""--explain, steps, graphs and --profile."""

import json
import re

from compilers import CompilerTest, attempt, toyc

PRODUCTS = """def main() {
  var a<20, 100> = [1];
  var b<100, 20> = [2];
  var c<20, 2> = [3];
  print(matmul(matmul(a, b), c));
  var d<100, 20> = [4];
  var ad = matmul(a, d);
  print(matmul(ad, c));
  print(transpose(transpose(ad)));
}
"""
CALL = "def f(x) { return x + x; }\ndef main() { print(f([1, 2]) * [3, 4]); }\n"


class Explaining(CompilerTest):
    def remarks(self, text, *flags, suffix=".toy"):
        result = attempt("toyc", self.save(text, suffix), "--explain", *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [f"{line}: {said}" for line, said in
                re.findall(r"^\S+:(\d+):\d+: remark: (.*) \[.*\]$", result.stderr, re.MULTILINE)]

    def test_products_have_their_counts_and_reasons(self):
        remarks = self.remarks(PRODUCTS, "-opt")
        self.assertIn("5: (A B) C takes 40,800 multiplications, A (B C) 8,000", remarks)
        self.assertIn("8: not reassociated: A B has another use, on line 9", remarks)
        self.assertIn("9: transpose(transpose(x)) is x", remarks)

    def test_a_call_stands_in_the_way_of_shapes(self):
        self.assertIn("2: 1 shape not inferred: run inline first",
                      self.remarks(CALL, "--toy-shape-inference"))
        self.assertNotIn("not inferred", str(self.remarks(CALL, "-opt")))

    def test_fusion(self):
        text = ("def main() {\n  var a<64, 64> = [1];\n  var b = a + a;\n  var c = b * b;\n"
                "  var d<4096> = c;\n  print(d + d);\n}\n")
        remarks = "\n".join(self.remarks(text, "-opt", "-emit=mlir-affine"))
        self.assertIn("3: fused into the nest of line 4, which saves a memref<64x64xf64>", remarks)
        self.assertIn("4: not fused: 64x64 is read as 4096, on line 5", remarks)

    def test_a_copy_names_the_later_reader(self):
        text = """func.func @f(%i: index, %x: f32) -> (tensor<4xf32>, f32) {
          %t = tensor.splat %x : tensor<4xf32>
          %u = tensor.insert %x into %t[%i] : tensor<4xf32>
          %y = tensor.extract %t[%i] : tensor<4xf32>
          return %u, %y : tensor<4xf32>, f32
        }"""
        self.assertIn("3: copied, not written in place: the tensor is also read on line 4",
                      self.remarks(text, "--one-shot-bufferize", suffix=".mlir"))

    def test_blocks_name_their_cache(self):
        text = "def main() { var a<600, 600> = [1]; print(matmul(a, a)); }"
        self.assertRegex("\n".join(self.remarks(text, "-opt", "-emit=mlir-llvm")),
                         r"blocks of \d+x\d+, \d+ deep.* \d+ KiB, and the L[12] cache has \d+")

    def test_explaining_changes_nothing(self):
        source = self.save(PRODUCTS, ".toy")
        plain = toyc(source, "-opt", "-emit=mlir-llvm")
        self.assertEqual(toyc(source, "-opt", "-emit=mlir-llvm", "--explain"), plain)


class Stepping(CompilerTest):
    def explore(self, *flags):
        return json.loads(toyc(self.save(CALL, ".toy"), *flags))

    def test_each_step_has_its_own_text(self):
        stage = self.explore("--explore")["stages"][1]
        self.assertEqual((stage["name"], stage["steps"]), ("inline", 2))
        steps = [self.explore("--explore=1", f"--step={step}") for step in range(3)]
        self.assertEqual([step.get("rule") for step in steps],
                         [None, "inline-call", "erase-unused-function"])
        self.assertEqual(steps[0]["text"], self.explore("--explore=0")["text"])
        self.assertEqual((steps[1]["text"].count("toy.add"), steps[2]["text"].count("toy.add")),
                         (2, 1))
        self.assertEqual(CALL[slice(*steps[1]["source"])], "f([1, 2])")

    def test_many_steps_are_listed_in_runs(self):
        source = self.save("def main() { var a = [1];" + "print(a + a);" * 700 + "}", ".toy")
        listed = json.loads(toyc(source, "--explore=toy-shape-inference", "--steps-from=150"))
        self.assertEqual(listed["steps"], 700)
        self.assertEqual([each["step"] for each in listed["remarks"]], list(range(150, 650)))

    def test_wrong_uses(self):
        for flags, message in [("--explore=1 --step=3", "no step 3: stage 1, inline, has 2"),
                               ("--explore --step=1", "go with --explore=STAGE"),
                               ("--explore=1 --step=-1", "takes a number"),
                               ("--explore -emit=dot", "cannot go with"),
                               ("--profile", "goes with 'run'")]:
            result = attempt("toyc", self.save(CALL, ".toy"), *flags.split())
            self.assertEqual(result.returncode, 2, flags)
            self.assertIn(message, result.stderr)


class Graphs(CompilerTest):
    def test_edges_have_types_and_only_what_changed_is_marked(self):
        source = self.save(CALL, ".toy")
        dot = json.loads(toyc(source, "--explore=toy-shape-inference", "-emit=dot"))["dot"]
        self.assertEqual(re.findall(r'label="([\w.]+)", class="op changed"', dot),
                         ["toy.add", "toy.mul"])
        self.assertEqual(set(re.findall(r'-> n\d+ \[label=" (.*)"', dot)), {"tensor<2xf64>"})
        self.assertEqual(toyc(source, "-opt", "-emit=dot").count("->"), 5)

    def test_a_users_text_stays_text(self):
        text = r'func.func @"a\22];x\\N&lt;"() { return }'
        self.assertIn(r'label="func.func @a\"];x\\N&amp;lt;";',
                      toyc("-x", "mlir", "-emit=dot", text=text))

    def test_a_large_function_is_cut_to_a_neighbourhood(self):
        lines = "".join(f"  var v{i + 1} = v{i} + v{i};\n" for i in range(1000))
        source = self.save(f"def main() {{\n  var v0 = [1];\n{lines}  print(v1000);\n}}\n", ".toy")
        graph = json.loads(toyc(source, "--explore=0", "-emit=dot", "--around=500"))
        shown = [line for line, _, _ in graph["nodes"]]
        self.assertTrue(graph["isCut"])
        self.assertTrue(400 < min(shown) < 499 < max(shown) < 600, shown)


class Profiles(CompilerTest):
    def rows(self, text, suffix, *flags):
        source = self.save(text, suffix)
        result = attempt("toyc", "run", source, "--profile", *flags)
        self.assertEqual((result.returncode, result.stdout), (0, toyc("run", source, *flags)))
        rows = re.findall(r"^ +(\S+) +(\S+) ms +(\S+)% +(\S+) ", result.stderr, re.MULTILINE)
        self.assertAlmostEqual(sum(float(row[2]) for row in rows), 100, delta=1)
        return {line: (float(time), rate) for line, time, _, rate in rows}

    def assert_flops(self, row, flops):
        """Time and rate are rounded, so their product has a range."""
        time, rate = row[0], float(row[1])
        self.assertLessEqual((time - 5e-4) * (rate - 5e-3) * 1e6, flops)
        self.assertGreaterEqual((time + 5e-4) * (rate + 5e-3) * 1e6, flops)

    def test_a_product_counts_its_operations(self):
        text = ("def main() {\n  var a<200, 200> = [1];\n  var v<200, 1> = [1];\n"
                "  var b = matmul(a, a);\n  var c = b * b;\n"
                "  print(matmul(transpose(v), matmul(c, v)));\n}\n")
        for flags in [[], ["-opt", "--threads=2"]]:
            self.assert_flops(self.rows(text, ".toy", *flags)["4"], 2 * 200**3)

    def test_a_callee_counts_each_time_and_after_tiling(self):
        text = """func.func private @work(%a: memref<300x300xf32>) attributes {no_inline} {
          affine.for %i = 0 to 300 { affine.for %j = 0 to 300 {
            %x = affine.load %a[%i, %j] : memref<300x300xf32>
            %y = arith.mulf %x, %x : f32
            affine.store %y, %a[%i, %j] : memref<300x300xf32>
          } }
          return
        }
        func.func @main() {
          %a = memref.alloc() : memref<300x300xf32>
          affine.for %i = 0 to 5 { func.call @work(%a) : (memref<300x300xf32>) -> () }
          memref.dealloc %a : memref<300x300xf32>
          return
        }"""
        for flags in [[], ["--affine-loop-tile=tile-size=7"]]:
            rows = self.rows(text, ".mlir", *flags)
            self.assert_flops(rows["2"], 5 * 300**2)
            self.assertEqual(rows["11"][1], "-")
