"""MLIR programs that are one long function, or long in some other way. Each takes a length."""

from __future__ import annotations

from typing import Callable

T, M = "tensor<32x32xf32>", "memref<32x32xf32>"
Program = Callable[[int], str]


def chain(step: Callable[[int, str], str], count: int, tensor: str = T, before: str = "") -> str:
    """Each step makes the next of %v1, %v2, ... from the one before."""
    return (
        f"{before}func.func @net(%v0: {tensor}, %w: {tensor}, %go: i1, %n: index) -> {tensor} {{\n"
        "  %c0 = arith.constant 0 : index\n  %c1 = arith.constant 1 : index\n"
        + "".join(step(i, tensor) for i in range(count)) +
        f"  return %v{count} : {tensor}\n}}\n"
        "func.func @main() {\n"
        "  %go = arith.constant true\n  %n = arith.constant 3 : index\n"
        f"  %x = arith.constant 0.5 : f32\n  %v = tensor.splat %x : {tensor}\n"
        f"  %r = call @net(%v, %v, %go, %n) : ({tensor}, {tensor}, i1, index) -> {tensor}\n"
        f"  %e = tensor.extract %r[%n, %n] : {tensor}\n  vector.print %e : f32\n  return\n}}\n")


def loop(i: int, tensor: str) -> str:
    return (f"  %v{i + 1} = scf.for %i = %c0 to %n step %c1 iter_args(%a = %v{i}) -> {tensor} {{\n"
            f"    %b = arith.addf %a, %w : {tensor}\n    scf.yield %b : {tensor}\n  }}\n")


def choice(i: int, tensor: str) -> str:
    return (f"  %v{i + 1} = scf.if %go -> {tensor} {{\n"
            f"    %b = arith.addf %v{i}, %w : {tensor}\n    scf.yield %b : {tensor}\n  }} else {{\n"
            f"    %b = arith.mulf %v{i}, %w : {tensor}\n    scf.yield %b : {tensor}\n  }}\n")


def call(i: int, tensor: str) -> str:
    return f"  %v{i + 1} = call @layer(%v{i}, %w) : ({tensor}, {tensor}) -> {tensor}\n"


def slice_of(i: int, tensor: str) -> str:
    part, place = "tensor<4x4xf32>", f"[{i % 28}, {i // 28 % 28}] [4, 4] [1, 1]"
    return (f"  %s{i} = tensor.extract_slice %v{i}{place} : {tensor} to {part}\n"
            f"  %t{i} = arith.addf %s{i}, %s{i} : {part}\n"
            f"  %v{i + 1} = tensor.insert_slice %t{i} into %v{i}{place} : {part} into {tensor}\n")


def calls(count: int, tensor: str = T) -> str:
    return chain(call, count, tensor,
                 f"func.func private @layer(%a: {tensor}, %b: {tensor}) -> {tensor} {{\n"
                 f"  %c = arith.addf %a, %b : {tensor}\n  return %c : {tensor}\n}}\n")


def declarations(count: int) -> str:
    return "".join(f"func.func private @f{i}({M}) attributes {{llvm.emit_c_interface}}\n"
                   for i in range(count)) + "func.func @main() {\n  return\n}\n"


def returns(count: int) -> str:
    exits = "".join(f"  cf.cond_br %go, ^on{i}, ^out{i}\n^out{i}:\n  return %v{i} : {T}\n^on{i}:\n"
                    for i in range(count))
    return chain(lambda i, tensor: f"  %v{i + 1} = arith.addf %v{i}, %w : {tensor}\n"
                 + (exits if i == count - 1 else ""), count)


def views(count: int) -> str:
    view = "memref<32xf32, strided<[1]>>"
    return (
        "func.func @main() {\n  %x = arith.constant 0.5 : f32\n  %c = arith.constant 3 : index\n"
        "  %m = memref.alloc() : memref<32xf32>\n"
        f"  %v0 = memref.cast %m : memref<32xf32> to {view}\n" + "".join(
            f"  %v{i + 1} = memref.subview %v{i}[0] [32] [1] : {view} to {view}\n"
            f"  affine.for %i = 0 to 32 {{\n    affine.store %x, %v{i + 1}[%i] : {view}\n  }}\n"
            for i in range(count)) +
        f"  %e = memref.load %v{count}[%c] : {view}\n  vector.print %e : f32\n"
        "  memref.dealloc %m : memref<32xf32>\n  return\n}\n")


PROGRAMS: dict[str, Program] = {
    "Loops over tensors": lambda count: chain(loop, count),
    "Choices between tensors": lambda count: chain(choice, count),
    "Calls": calls,
    "Slices": lambda count: chain(slice_of, count),
    "Declarations for C": declarations,
    "Returns": returns,
    "Views of views": views,
}
LARGE = "tensor<1024x1024xf32>"
LAYERS: dict[str, Program] = {
    "calls": lambda count: calls(count, LARGE),
    "scf.if": lambda count: chain(choice, count, LARGE),
}
