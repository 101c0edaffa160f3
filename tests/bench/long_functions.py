"""MLIR as exporters write it: one long function, in several forms."""

from __future__ import annotations

from typing import Callable

T = "tensor<8x8xf32>"
MAP = "#map = affine_map<(d0, d1) -> (d0, d1)>\n"


def linalg(i: int) -> str:
    """Four ops, two of them inside the last."""
    return (
        f"  %e{i} = tensor.empty() : {T}\n"
        f"  %v{i + 1} = linalg.generic {{indexing_maps = [#map, #map, #map], iterator_types = "
        f'["parallel", "parallel"]}} ins(%v{i}, %w : {T}, {T}) outs(%e{i} : {T}) {{\n'
        "  ^bb0(%in: f32, %in_0: f32, %out: f32):\n"
        "    %sum = arith.addf %in, %in_0 : f32\n"
        "    linalg.yield %sum : f32\n"
        f"  }} -> {T}\n"
    )


def plain(i: int) -> str:
    return f"  %v{i + 1} = arith.addf %v{i}, %w : {T}\n"


def generic(i: int) -> str:
    return (f'  %v{i + 1} = "arith.addf"(%v{i}, %w) <{{fastmath = #arith.fastmath<none>}}>'
            f" : ({T}, {T}) -> {T}\n")


def unknown(i: int) -> str:
    return f'  %v{i + 1} = "net.layer"(%v{i}, %w) {{index = {i} : i64}} : ({T}, {T}) -> {T}\n'


def located(i: int) -> str:
    return f"{plain(i)[:-1]} loc(#loc{i})\n"


FORMS: dict[str, Callable[[int], str]] = {
    "linalg": linalg, "generic form": generic, "unknown ops": unknown, "#loc aliases": located,
}


def steps_of(form: Callable[[int], str], ops: int) -> int:
    return ops // 4 if form is linalg else ops


def function(form: Callable[[int], str], ops: int) -> str:
    steps = steps_of(form, ops)
    body = "".join(map(form, range(steps)))
    aliases = "".join(f'#loc{i} = loc("model.py":{i + 1}:8)\n' for i in range(steps))
    return (f"{MAP}module {{\nfunc.func @main(%v0: {T}, %w: {T}) -> {T} {{\n{body}"
            f"  return %v{steps} : {T}\n}}\n}}\n{aliases if form is located else ''}")


def generic_module(functions: int) -> str:
    return '"builtin.module"() ({\n' + "".join(
        f'  "func.func"() <{{function_type = (i32, i32) -> i32, sym_name = "f{i}"}}> ({{\n'
        "  ^bb0(%a: i32, %b: i32):\n"
        f'    %c = "arith.constant"() <{{value = 1{i} : i32}}> : () -> i32\n'
        '    %s = "arith.addi"(%a, %c) : (i32, i32) -> i32\n'
        '    "func.return"(%s) : (i32) -> ()\n'
        "  }) : () -> ()\n"
        for i in range(functions)
    ) + "}) : () -> ()\n"
