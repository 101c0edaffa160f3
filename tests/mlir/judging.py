"""MLIR's tools read what we print for tests/programs, and compute what we compute."""

import tempfile

from compilers import UPSTREAM_LOWERING, mlir_runner, output_of, stages, through_mlir_opt, toyc
from programs import ProgramTest, without_addresses

# MLIR has no pass that takes a softmax apart, only this transform.
DECOMPOSE = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%all: !transform.any_op {transform.readonly}) {
    %found = transform.structured.match ops{["linalg.softmax"]} in %all
        : (!transform.any_op) -> !transform.any_op
    %parts = transform.structured.decompose_interface %found
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
"""
WIDER_LOWERING = """
    --transform-interpreter --convert-elementwise-to-linalg
    --one-shot-bufferize=bufferize-function-boundaries --convert-bufferization-to-memref
    --scf-forall-to-for --convert-linalg-to-loops --lower-affine --lower-vector-multi-reduction
    --arith-expand=include-f8e8m0 --memref-expand --convert-math-to-funcs
    """.split() + UPSTREAM_LOWERING[UPSTREAM_LOWERING.index("--convert-vector-to-scf"):]


class Judged(ProgramTest):
    def test_mlir_opt_accepts_each_stage_and_we_run_what_it_prints(self):
        def check(path):
            seen = set()
            for name, text in (*stages(path), *stages(path, "-opt", "--threads=2")):
                if text not in seen:
                    seen.add(text)
                    self.assertEqual(toyc("-x", "mlir", text=text), text, name)
                    self.assert_prints(toyc("run", "-x", "mlir", text=through_mlir_opt(text)), name)
        self.each_program(check)

    def test_we_finish_what_mlir_opt_has_begun(self):
        def check(path):
            # MLIR casts a vector of two dimensions to an array of rows, and ours is flat.
            later = [] if path.endswith("vector-blocks.mlir") else ["--convert-vector-to-llvm"]
            for last in ("--convert-linalg-to-loops", *later):
                passes = UPSTREAM_LOWERING[:UPSTREAM_LOWERING.index(last) + 1]
                begun = output_of("mlir-opt", path, *passes)
                self.assert_prints(toyc("run", "-opt", "-x", "mlir", text=begun), last)
        self.each_program(check, "standard/*")

    def test_lli_runs_our_lowering(self):
        def check(path):
            self.assert_prints(output_of("lli", text=toyc("--prepare-entry", "-emit=llvm", path)))
        self.each_program(check)

    def test_mlir_runner_prints_the_same_bytes_from_either_lowering(self):
        def check(path):
            ours = without_addresses(toyc("run", path))
            theirs = output_of("mlir-opt", path, *UPSTREAM_LOWERING)
            self.assertEqual(without_addresses(mlir_runner(theirs)), ours)
            self.assertEqual(without_addresses(mlir_runner(toyc(path, "-emit=mlir-llvm"))), ours)
            self.assert_prints(toyc("run", "-x", "mlir", text=theirs))
        self.each_program(check, "standard/*")

    def test_mlir_runner_prints_the_same_for_the_rarer_ops(self):
        def check(path):
            theirs = output_of("mlir-opt", path, f"--transform-preload-library=transform-library-"
                               f"paths={library.name}", *WIDER_LOWERING)
            self.assert_prints(mlir_runner(theirs))
        with tempfile.NamedTemporaryFile("w", suffix=".mlir") as library:
            library.write(DECOMPOSE)
            library.flush()
            self.each_program(check, "wider/*")
