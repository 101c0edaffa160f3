#!/usr/bin/env bats
# Seeded random programs and products against a model in NumPy. For a long run:
#   TOY_SEEDS=0-999 ./dev test tests/random

load ../helpers

@test "generated programs run right in every way, and their mutants are refused" {
  python_cases toy_programs.Running
}

@test "MLIR's tools accept each stage of generated programs, and compute the same" {
  require_tool mlir-runner mlir-22-tools
  require_tool lli llvm-22-runtime
  python_cases toy_programs.Judged
}

@test "generated loops and tensors in MLIR give mlir-runner's numbers, after any passes" {
  require_tool mlir-runner mlir-22-tools
  python_cases mlir_programs
}

@test "a narrowing rounds in the mode that it names" {
  require_tool mlir-opt mlir-22-tools
  python_cases rounding
}

@test "tensors that cross blocks keep their numbers, and are freed once on every path" {
  python_cases branching
}

@test "hover agrees with the model" {
  python_cases toy_programs.Hovering
}

@test "tuned products of random shapes, for each width of vector" {
  python_cases tuning.Products
}

@test "fused, tiled and parallel loops" {
  python_cases tuning.Loops
}

@test "what we print of any valid MLIR means the same to mlir-opt" {
  require_tool mlir-opt mlir-22-tools
  python_cases printing.Printing
}

@test "the IR after any step of a pass runs to the same result" {
  python_cases stepping.Steps
}

@test "tiling, interchange and unrolling keep the result, or are refused" {
  require_tool mlir-opt mlir-22-tools
  python_cases stepping.Reordering
}

@test "generated models give NumPy's numbers, whatever the number of threads" {
  python_cases model_programs.Running model_programs.Functions model_programs.Epilogues
}

@test "their gradients match finite differences, and hover has their numbers" {
  python_cases model_programs.Gradients model_programs.Hovering
}

@test "MLIR's tools accept each stage of generated models, and compute the same" {
  require_tool mlir-runner mlir-22-tools
  python_cases model_programs.Judged
}
