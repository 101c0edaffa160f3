#!/usr/bin/env python3
"""Measures toy-lsp beside mlir-lsp-server, from a client's side of the pipe."""

from __future__ import annotations

import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Callable

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "lsp"))

from common import mlir_tool  # noqa: E402
from lsp_client import BIN, Buffer, Client, Json  # noqa: E402

FUNCTIONS = 2000  # of five lines each
INCREMENTAL = 2  # mlir-lsp-server asks for the whole text at each edit
Samples = list[float]


def mlir_text(functions: int = FUNCTIONS) -> str:
    return "".join(
        f"func.func @f{i}(%a: i32, %b: i32) -> i32 {{\n"
        f"  %c = arith.constant 1{i} : i32\n"
        "  %s = arith.addi %a, %c : i32\n"
        "  return %s : i32\n"
        "}\n"
        for i in range(functions)
    )


def toy_text(functions: int = FUNCTIONS) -> str:
    """Each function has four lines, and one more in `main` that passes its result on."""
    definitions = "".join(
        f"def f{i}(x) {{\n  var y = x * 1{i};\n  return y + x;\n}}\n" for i in range(functions)
    )
    calls = "".join(f"  var v{i + 1} = f{i}(v{i});\n" for i in range(functions))
    return f"{definitions}def main() {{\n  var v0<2, 3> = 1;\n{calls}  print(v{functions});\n}}\n"


def literal_text() -> str:
    rows = ",\n".join(
        "    [" + ", ".join(f"{(row * 400 + i) % 997 / 8:.3f}" for i in range(400)) + "]"
        for row in range(310)
    )
    return f"def main() {{\n  var a = [\n{rows}\n  ];\n  print(a);\n}}\n"


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def connect(server: str) -> closing[Client]:
    return closing(Client([server], stderr=subprocess.DEVNULL).initialize())


def start_times(server: str, count: int) -> Samples:
    samples = []
    for _ in range(count):
        start = time.perf_counter()
        with connect(server):
            samples.append((time.perf_counter() - start) * 1000)
    return samples


def open_times(server: str, text: str, language: str, count: int) -> Samples:
    samples = []
    for _ in range(count):
        with connect(server) as client:
            samples.append(timed(lambda: Buffer(client, text, language).diagnostics()))
    return samples


def toggle(buffer: Buffer, before: str, old: str, new: str, count: int, breaks: bool) -> Samples:
    """Changes the text after `before` back and forth, and times each edit to its diagnostics."""
    start = buffer.text.index(before + old) + len(before)
    changes = []
    for replaced, replacement in ((old, new), (new, old)):
        change = buffer.change(start, start + len(replaced), replacement)
        takes_ranges = buffer.client.capabilities["textDocumentSync"]["change"] == INCREMENTAL
        changes.append(change if takes_ranges else {"text": buffer.text})
    samples = []
    for index in range(count):
        message = buffer.change_message(changes[index % 2])
        began = time.perf_counter()
        buffer.client.write(message)
        found = buffer.diagnostics()
        samples.append((time.perf_counter() - began) * 1000)
        assert bool(found) == (breaks and index % 2 == 0), found
    return samples


def edit_times(server: str, text: str, language: str, edit: tuple[str, str, str], count: int,
               breaks: bool = False) -> Samples:
    with connect(server) as client:
        buffer = Buffer(client, text, language)
        assert not buffer.diagnostics()
        return toggle(buffer, *edit, count, breaks)


def request_times(server: str, text: str, language: str, method: str, at: str) -> Samples:
    """With the cursor after `at`, and the 50 lines around it on the screen."""
    with connect(server) as client:
        buffer = Buffer(client, text, language)
        buffer.diagnostics()
        cursor = buffer.position(text.index(at) + len(at))
        screen = {end: {"line": cursor["line"] + lines, "character": 0}
                  for end, lines in (("start", -25), ("end", 25))}
        params: Json = buffer.params(position=cursor, range=screen)
        answer = client.request(f"textDocument/{method}", params)
        assert answer and (method != "completion" or answer["items"]), f"no {method} at {at}"
        return [timed(lambda: client.request(f"textDocument/{method}", params)) for _ in range(300)]


def megabytes(server: str, text: str, language: str, edit: tuple[str, str, str],
              edits: int) -> tuple[float, float]:
    """With the file open, and after the edits."""
    with connect(server) as client:
        buffer = Buffer(client, text, language)
        buffer.diagnostics()
        opened = client.memory()
        toggle(buffer, *edit, edits, False)
        return opened / 1e6, client.memory() / 1e6


def heading(title: str) -> None:
    print(f"{title:46} {'toy-lsp':>17} {'mlir-lsp-server':>17}")
    print(f"{'':46} {'median':>8} {'p99':>8} {'median':>8} {'p99':>8} {'ratio':>7} {'target':>7}")


def row(work: str, ours: Samples, peer: Samples, target: float) -> None:
    """The target is the largest ratio of the medians that is wanted."""
    def figures(samples: Samples) -> str:
        if len(samples) == 1:
            return f"{samples[0]:8.2f} {'':8}"
        slowest = statistics.quantiles(samples, n=100, method="inclusive")[98]
        return f"{statistics.median(samples):8.2f} {slowest:8.2f}"

    ratio = statistics.median(ours) / statistics.median(peer)
    verdict = "met" if ratio <= target else "MISSED"
    print(f"{work:46} {figures(ours)} {figures(peer)} {ratio:7.3f} {target:7.2f}  {verdict}",
          flush=True)


def run() -> None:
    ours = str(BIN / "toy-lsp")
    peer = mlir_tool("mlir-lsp-server")
    mlir, toy = mlir_text(), toy_text()
    module = f"module {{\n{mlir}}}\n"
    in_mlir, in_toy = ("constant 1100", "0", "1"), ("x * 1100", "0", "1")

    heading("The server, on 10,000 lines (ms)")
    peer_edit = edit_times(peer, mlir, "mlir", in_mlir, 60)
    row("Edit, MLIR", edit_times(ours, mlir, "mlir", in_mlir, 500), peer_edit, 0.1)
    row("Edit, MLIR inside module { }", edit_times(ours, module, "mlir", in_mlir, 500),
        edit_times(peer, module, "mlir", in_mlir, 60), 0.1)
    for work, text, language, edit, breaks, target in (
        ("Edit, Toy, in one of 2,000 callees", toy, "toy", in_toy, False, 0.1),
        ("Edit, Toy, in their 60 KB caller", toy, "toy", ("f1000(v100", "0", "0 "), False, 0.1),
        ("Edit that changes every shape, Toy", toy, "toy", ("v0<2, ", "3", "4"), False, 1),
        ("Edit that unbalances a brace, Toy", toy, "toy", ("def f1000(x) ", "{", ""), True, 1),
        ("Edit that unbalances a brace, MLIR", module, "mlir",
         ("@f1000(%a: i32, %b: i32) -> i32 {", "", "{"), True, 1),
        ("Edit inside a 1 MB literal, Toy", literal_text(), "toy", ("[23.2", "5", "6"), False, 1),
    ):
        row(work, edit_times(ours, text, language, edit, 200, breaks), peer_edit, target)
    row("Start to the initialize reply", start_times(ours, 100), start_times(peer, 20), 0.1)
    peer_open = open_times(peer, mlir, "mlir", 20)
    row("First open, MLIR", open_times(ours, mlir, "mlir", 20), peer_open, 1.5)
    row("First open, Toy", open_times(ours, toy, "toy", 20), peer_open, 1.5)
    for work, text, language, method, at in (
        ("Hover, MLIR", mlir, "mlir", "hover", "11000 : i32\n  %"),
        ("Hover, Toy", toy, "toy", "hover", "f1000(v"),
        ("Completion, MLIR", mlir, "mlir", "completion", "11000 : i32\n  %s = "),
        ("Completion, Toy", toy, "toy", "completion", "f1000(v"),
        ("Hints for one screen, Toy", toy, "toy", "inlayHint", "f1980(v"),
    ):
        row(work, request_times(ours, text, language, method, at), peer_edit, 0.05)
    peer_size = megabytes(peer, mlir, "mlir", in_mlir, 0)[0]
    for name, text, edit in (("MLIR", mlir, in_mlir), ("Toy", toy, in_toy)):
        opened, edited = megabytes(ours, text, name.lower(), edit, 10_000)
        row(f"Memory with the file open, {name} (MB)", [opened], [peer_size], 0.25)
        row(f"Memory after 10,000 edits, {name} (MB)", [edited], [peer_size], 0.25)


if __name__ == "__main__":
    run()
