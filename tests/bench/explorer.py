#!/usr/bin/env python3
"""Measures the stages of another tool: the processes that they cost, and a large log."""

from __future__ import annotations

import json
import shlex
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from common import TOYC, mlir_tool, verdict
from compiler import measure
from server import BIN, Buffer, Json, connect, mlir_text

PASSES = ["sccp", "cse", "canonicalize", "convert-arith-to-llvm", "symbol-dce"]
PIPELINE = f"builtin.module(func.func({','.join(PASSES[:-1])}),{PASSES[-1]})"
LOG_BYTES = 100_000_000


class Counted:
    """A program that notes each of its starts."""

    def __init__(self, path: Path, program: str) -> None:
        self.path, self.notes = path, path.with_suffix(".starts")
        self.notes.touch()
        path.write_text(f"#!/bin/sh\necho >>{shlex.quote(str(self.notes))}\n"
                        f'exec {shlex.quote(program)} "$@"\n')
        path.chmod(0o755)

    def starts(self) -> int:
        return self.notes.stat().st_size


def count_row(work: str, count: int, target: int) -> None:
    print(f"{work:46} {count:8} {target:7}  {verdict(count <= target)}", flush=True)


def processes(folder: Path) -> None:
    # The server prefers the toyc beside itself.
    server = shutil.copy(BIN / "toy-lsp", folder)
    toyc = Counted(folder / "toyc", TOYC)
    tool = Counted(folder / "counted-opt", mlir_tool("mlir-opt"))
    choice: Json = {"tool": str(tool.path), "pipeline": PIPELINE}
    with connect(server) as client:
        client.answers["window/showMessageRequest"] = {"title": "Allow"}
        buffer = Buffer(client, mlir_text(300), "mlir", (folder / "a.mlir").as_uri())
        stages = buffer.ask("toy/passes", **choice)["stages"]
        assert [stage["name"] for stage in stages] == ["input", *PASSES], stages
        assert toyc.starts() and tool.starts() and not any("error" in stage for stage in stages)
        count_row("Runs of the tool, 5 passes on 300 functions", tool.starts(), 12)
        before = toyc.starts() + tool.starts()
        for index in [*range(len(stages)), *reversed(range(len(stages)))]:
            assert buffer.ask("toy/stage", index=index, **choice)["text"]
        count_row("Started by stepping through those stages",
                  toyc.starts() + tool.starts() - before, 0)


def large_log(folder: Path) -> None:
    """A nested pipeline dumps each function alone, which makes for many more stages."""
    for work, flags in (("modules", [f"--{name}" for name in PASSES]),
                        ("functions", ["-p", PIPELINE])):
        piece = subprocess.run([mlir_tool("mlir-opt"), *flags, "--mlir-print-ir-after-all"],
                               input=mlir_text(300).encode(), capture_output=True,
                               check=True).stderr
        log, copies = folder / "passes.log", -(-LOG_BYTES // len(piece))
        with log.open("wb") as file:
            file.writelines([piece] * copies)
        listed = subprocess.run([TOYC, log, "--explore"], check=True, stdout=subprocess.PIPE).stdout
        assert len(json.loads(listed)["stages"]) == piece.count(b"IR Dump After") * copies
        rounds = [(measure(TOYC, log, "--explore").milliseconds,
                   measure("wc", "-w", log).milliseconds) for _ in range(5)]
        ours, peer = (statistics.median(side) for side in zip(*rounds))
        print(f"{f'List the stages, dumps of {work}':46} {ours:8.0f} {peer:8.0f} "
              f"{ours / peer:7.2f} {2:7.2f}  {verdict(ours / peer < 2)}", flush=True)


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        print(f"{'Processes for a nested pipeline':46} {'count':>8} {'target':>7}")
        processes(Path(name))
        print(f"{'A log of 100 MB (ms)':46} {'toyc':>8} {'wc -w':>8} {'ratio':>7} {'target':>7}")
        large_log(Path(name))


if __name__ == "__main__":
    run()
