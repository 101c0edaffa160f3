#!/usr/bin/env bats
# --input and --save, with NumPy as the other side. The cases are in arrays.py.

load ../helpers

@test ".npy files are read as NumPy writes them, and anything else is refused by its cause" {
  python_cases arrays.Files
}

@test "the manual's models give NumPy's numbers" {
  python_cases arrays.Examples
}
