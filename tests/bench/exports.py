#!/usr/bin/env python3
"""Measures toy-lsp on MLIR as exporters write it: one long function, in several forms."""

from __future__ import annotations

import statistics
import sys
import time
from typing import Callable

from common import mlir_tool
from server import (BIN, FUNCTIONS, Buffer, Samples, connect, edit_times, heading, mlir_text, row,
                    timed, toggle)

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


def typing_times(buffer: Buffer, before: str, line: str) -> Samples:
    """Types a new op, which is broken until its last character, with no bracket closed for us."""
    at = buffer.text.index(before)
    samples = []
    for offset, character in enumerate("\n" + line, at - 1):
        message = buffer.change_message(buffer.change(offset, offset, character))
        began = time.perf_counter()
        buffer.client.write(message)
        found = buffer.diagnostics()
        samples.append((time.perf_counter() - began) * 1000)
    assert not found, found
    return samples


def measure(server: str, text: str, middle: int, is_ours: bool) -> dict[str, Samples]:
    figures: dict[str, Samples] = {"open": []}
    for _ in range(7):
        with connect(server) as client:
            opened: list[Buffer] = []

            def open_file() -> None:
                opened.append(Buffer(client, text, "mlir"))
                assert not opened[0].diagnostics()

            figures["open"].append(timed(open_file))
            if len(figures["open"]) > 1:
                continue
            figures["memory"] = [client.memory() / 1e6]
            figures["edit"] = toggle(opened[0], f"%v{middle}, %", "w", "v0", 40 if is_ours else 4,
                                     False)
            if is_ours:
                line = f'  %new = "arith.negf"(%v{middle - 1}) : ({T}) -> {T}'
                figures["typing"] = typing_times(opened[0], f"  %v{middle + 1} = ", line)
    return figures


def completion_times(server: str, text: str, at: str) -> Samples:
    with connect(server) as client:
        buffer = Buffer(client, text, "mlir")
        buffer.diagnostics()
        params = buffer.params(position=buffer.position(text.index(at) + len(at)))
        assert client.request("textDocument/completion", params)["items"]
        return [timed(lambda: client.request("textDocument/completion", params)) for _ in range(9)]


def run(sizes: list[int]) -> None:
    ours, peer = str(BIN / "toy-lsp"), mlir_tool("mlir-lsp-server")
    for ops in sizes:
        heading(f"One function of {ops:,} ops (ms, MB)")
        for name, form in FORMS.items():
            text, middle = function(form, ops), steps_of(form, ops) // 2
            own, other = (measure(each, text, middle, each == ours) for each in (ours, peer))
            row(f"Keystroke, {name}", own["edit"], other["edit"], 0.1)
            row("  Typing a new op, the mean", [statistics.mean(own["typing"])], other["edit"], 0.1)
            row("  First open", own["open"], other["open"], 1.5)
            row("  Memory", own["memory"], other["memory"], 1)
    heading("Beside ourselves (ms)")
    generic_times: Samples = []
    custom_times: Samples = []
    for _ in range(8):
        generic_times += edit_times(ours, generic_module(FUNCTIONS), "mlir",
                                    ("value = 1100", "0", "1"), 100)
        custom_times += edit_times(ours, f"module {{\n{mlir_text()}}}\n", "mlir",
                                   ("constant 1100", "0", "1"), 100)
    row("Keystroke, generic module against custom form", generic_times, custom_times, 1.5)
    text, at = function(plain, sizes[-1]), f"addf %v{sizes[-1] - 1}, %"
    row("Completion, on one line against many",
        completion_times(ours, text.replace("\n  %", " %"), at), completion_times(ours, text, at),
        1.5)


if __name__ == "__main__":
    run([int(size) for size in sys.argv[1:]] or [10_000, 100_000])
