#!/usr/bin/env bats
# The passes of another compiler. The cases are in tools.py.

load ../helpers

setup() {
  require_tool mlir-opt mlir-22-tools
}

@test "another tool's passes are stages" {
  python_cases tools.Tools
}

@test "RUN lines are read, and never reach a shell" {
  python_cases tools.RunLines
}

@test "the dumps of a log or a folder are stages" {
  python_cases tools.Logs
}

@test "bisect names the pass that changes the output" {
  python_cases tools.Bisecting
}

@test "test runs the RUN lines, and check asks the tool" {
  require_tool FileCheck llvm-22-tools
  python_cases tools.Verdicts
}

@test "toy.json names the folders of tools, and its mistakes have their lines" {
  python_cases tools.ProjectFile
}
