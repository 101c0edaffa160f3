#!/usr/bin/env python3
"""Measures `toyc run` from start to exit, beside mlir-runner on an empty `main`."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, NamedTuple

import long_programs
from common import TOYC, mlir_tool, verdict

EMPTY_MAIN = "llvm.func @main() {\n  llvm.return\n}\n"
BODIES = ("x + {0}", "x * {0} - x", "transpose(x) / {0}", "x * x / (x * x + {0})")


class Usage(NamedTuple):
    milliseconds: float
    megabytes: float


def literal(rows: int, columns: int) -> str:
    return "[" + ",\n".join(
        "[" + ", ".join(str((row * columns + i) % 997 / 8) for i in range(columns)) + "]"
        for row in range(rows)
    ) + "]"


def on_a_literal(rows: int, columns: int, expression: str) -> str:
    return f"def main() {{\n  var a = {literal(rows, columns)};\n  print({expression});\n}}\n"


def main_of(statements: list[str]) -> str:
    """Each statement makes the next of v1, v2, ... from the one before, which it calls `{}`."""
    lines = "".join(f"  var v{i + 1} = {text.replace('{}', f'v{i}')};\n"
                    for i, text in enumerate(statements))
    return f"def main() {{\n  var v0 = [[1, 2], [3, 4]];\n{lines}  print(v{len(statements)});\n}}\n"


def functions(count: int) -> str:
    definitions = "".join(f"def f{i}(x) {{ return {BODIES[i % 4].format(i + 1)}; }}\n"
                          for i in range(count))
    return definitions + main_of([f"f{i}({{}})" for i in range(count)])


def statements(count: int) -> str:
    return main_of([BODIES[i % 4].format(i + 1).replace("x", "{}") for i in range(count)])


def depth(count: int) -> str:
    definitions = "".join(f"def f{i}(x) {{ return f{i + 1}({BODIES[i % 4].format(i + 1)}); }}\n"
                          for i in range(count))
    return definitions + f"def f{count}(x) {{ return x; }}\n" + main_of(["f0({})"])


def instances(count: int) -> str:
    calls = "".join(f"  var a{i}<{i % 50 + 1}, {i // 50 + 1}> = 2;\n  print(f(a{i}));\n"
                    for i in range(count))
    return f"def f(x) {{ return x * x + x; }}\ndef main() {{\n{calls}}}\n"


def measure(*command: str | Path) -> Usage:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    elapsed = (time.perf_counter() - start) * 1000
    child.returncode = status
    assert status == 0, command
    return Usage(elapsed, usage.ru_maxrss / 1024)


def beside_peer(folder: Path, work: str, source: str, flags: list[str], target: float) -> None:
    (folder / "program.toy").write_text(source)
    (folder / "empty.mlir").write_text(EMPTY_MAIN)
    rounds = [(measure(TOYC, *flags, folder / "program.toy").milliseconds,
               measure(mlir_tool("mlir-runner"), "-entry-point-result=void",
                       folder / "empty.mlir").milliseconds)
              for _ in range(100 if target < 5 else 30)]
    ours, peer = (statistics.median(side) for side in zip(*rounds))
    slowest = statistics.quantiles([a for a, _ in rounds], n=100, method="inclusive")[98]
    print(f"{work:46} {ours:8.1f} {slowest:8.1f} {peer:8.1f} {ours / peer:7.2f} {target:7.2f}  "
          f"{verdict(ours / peer <= target)}", flush=True)


def interpreter(folder: Path) -> None:
    file = folder / "product.toy"
    file.write_text("def main() { var a<256, 256> = 1; var v<256, 1> = 1;\n"
                    "  print(matmul(transpose(v), matmul(matmul(a, a), v))); }\n")
    rounds = [(measure(TOYC, "run", "--interpret", file).milliseconds,
               measure(TOYC, "run", file).milliseconds) for _ in range(5)]
    ours, peer = (statistics.median(side) for side in zip(*rounds))
    print(f"{'Interpret a 256x256 product; the JIT at -O0':46} {ours:8.1f} {'':8} {peer:8.1f} "
          f"{ours / peer:7.2f} {50:7.2f}  {verdict(ours / peer <= 50)}", flush=True)


def scaling(folder: Path, work: str, make: Callable[[int], str], size: int, command: str,
            suffix: str = "toy", turns: int = 7) -> None:
    files = [folder / f"small.{suffix}", folder / f"large.{suffix}"]
    output = ["-o", str(folder / "program")] if command.startswith("build") else []
    for file, count in zip(files, (size, 10 * size)):
        file.write_text(make(count))
    rounds = [[measure(TOYC, *command.split(), file, *output) for file in files]
              for _ in range(turns)]
    small, large = (statistics.median(usage.milliseconds for usage in side)
                    for side in zip(*rounds))
    slower = statistics.median(b.milliseconds / a.milliseconds for a, b in rounds)
    larger = statistics.median(b.megabytes / a.megabytes for a, b in rounds)
    print(f"{f'{work}, from {size:,}, {command}':52} {small:8.0f} "
          f"{large:8.0f} {slower:8.1f} {larger:7.1f} {12:7}  "
          f"{verdict(max(slower, larger) <= 12)}", flush=True)


def layers(folder: Path) -> None:
    file = folder / "layers.mlir"
    for kind, make in long_programs.LAYERS.items():
        file.write_text(make(1000))
        for flag in ("-O0", "-opt"):
            megabytes = measure(TOYC, "run", flag, file).megabytes
            print(f"{f'Memory of 1,000 layers, {kind}, {flag} (MB)':52} {megabytes:8.0f} "
                  f"{'':25} {100:7}  {verdict(megabytes < 100)}", flush=True)


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"{'toyc, start to exit (ms)':46} {'median':>8} {'p99':>8} {'peer':>8} {'ratio':>7} "
              f"{'target':>7}")
        for work, source, target in (
            ("Print a 2x2 literal", "def main() { print([[1, 2], [3, 4]]); }\n", 0.4),
            ("transpose(a) * a + a on 100x100", on_a_literal(100, 100, "transpose(a) * a + a"), 2),
            ("1,000 calls to 1,000 functions", functions(1000), 15),
        ):
            for flag in ("-O0", "-opt"):
                beside_peer(folder, f"{work}, {flag}", source, ["run", flag], target)
        for m, k, n in ((1024, 1024, 1024), (1001, 1003, 999)):
            beside_peer(folder, f"Build a library of a {m}x{n}x{k} product",
                        f"def f(a<{m}, {k}>, b<{k}, {n}>) {{ return matmul(a, b); }}\n",
                        ["build", "-opt", "--shared", "-o", str(folder / "product.so")], 5)
        interpreter(folder)

        print(f"{'Ten times the input':52} {'ms':>8} {'then':>8} {'time':>8} {'memory':>7} "
              f"{'target':>7}")
        for command in ("run -O0", "run -opt"):
            scaling(folder, "Functions", functions, 1000, command)
            scaling(folder, "Statements in one function", statements, 1000, command)
            scaling(folder, "Numbers in a literal",
                    lambda count: on_a_literal(count // 500, 500, "a * a"), 100_000, command)
            scaling(folder, "Call depth", depth, 1000, command)
            scaling(folder, "Instances", instances, 200, command)
        for work, make in long_programs.PROGRAMS.items():
            for command in ("run -O0", "run -opt", "build -opt"):
                scaling(folder, work, make, 1000, command, suffix="mlir", turns=3)
        layers(folder)


if __name__ == "__main__":
    run()
