#!/usr/bin/env python3
"""Measures toy-lsp in a project that defines 800 operations in TableGen."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from common import mlir_tool
from server import BIN, Buffer, Client, Samples, mlir_text, row, timed, toggle

OPERATIONS = 800
SERVER = str(BIN / "toy-lsp")
EDIT = ("constant 1100", "0", "1")
# Misspelt, so that only a server that knows the dialect has something to say.
PROBE = "func.func @probe() {\n  %c = big.constnt 1 : i32\n  return\n}\n"
DIALECT = """include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Big_Dialect : Dialect { let name = "big"; }
def Big_ConstantOp : Op<Big_Dialect, "constant"> {
  let arguments = (ins I64Attr:$value);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}
"""
OPERATION = """def Big_Op{0} : Op<Big_Dialect, "op{0}", [SameOperandsAndResultType]> {{
  let summary = "Operation {0}";
  let description = [{{ Combines two integers in way number {0}, and may do so exactly. }}];
  let arguments = (ins SignlessIntegerLike:$lhs, AnyTypeOf<[I32, I<{1}>]>:$rhs, UnitAttr:$exact);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$lhs `,` $rhs (`exact` $exact^)? attr-dict `:` type($result)";
}}
"""


def loaded_text(functions: int) -> str:
    """The text of `mlir_text` in the project's dialect, with each of its operations in turn."""
    pieces = mlir_text(functions).replace("arith.constant", "big.constant").split("arith.addi")
    return pieces[0] + "".join(f"big.op{i % OPERATIONS}{piece}"
                               for i, piece in enumerate(pieces[1:]))


def connect(server: str, root: Path) -> closing[Client]:
    return closing(Client([server], stderr=subprocess.DEVNULL).initialize(rootUri=root.as_uri()))


def open_in(client: Client, root: Path, text: str) -> Buffer:
    return Buffer(client, text, "mlir", (root / "test/a.mlir").as_uri())


def open_probed(client: Client, root: Path, text: str) -> Buffer:
    """Waits until the probe at the end of the text is found, and nothing else."""
    buffer = open_in(client, root, text + PROBE)
    while not (found := buffer.diagnostics()):
        pass
    assert len(found) == 1 and "big.constnt" in found[0]["message"], found
    return buffer


def start_to_diagnostics(server: str, root: Path, text: str) -> float:
    start = time.perf_counter()
    with connect(server, root) as client:
        if server == SERVER:
            open_probed(client, root, text)
        else:
            assert not open_in(client, root, text).diagnostics()
        return (time.perf_counter() - start) * 1000


def loaded_edits(root: Path, text: str) -> Samples:
    with connect(SERVER, root) as client:
        buffer = open_probed(client, root, text)
        buffer.replace("constnt", "constant")
        assert not buffer.diagnostics()
        return toggle(buffer, *EDIT, 500, False)


def open_and_edit(root: Path, text: str) -> tuple[float, float]:
    with connect(SERVER, root) as client:
        opened: list[Buffer] = []

        def open_file() -> None:
            opened.append(open_in(client, root, text))
            assert not opened[0].diagnostics()

        return timed(open_file), statistics.median(toggle(opened[0], *EDIT, 50, False))


def measure(project: Path, elsewhere: Path) -> None:
    peer = mlir_tool("mlir-lsp-server")
    small, small_built_in = loaded_text(OPERATIONS), mlir_text(OPERATIONS)
    start_to_diagnostics(SERVER, project, small)  # fills the cache
    starts = [(start_to_diagnostics(SERVER, project, small),
               start_to_diagnostics(peer, elsewhere, small_built_in)) for _ in range(20)]
    row("Start to diagnostics; mlir-lsp-server", [a for a, _ in starts], [b for _, b in starts], 1)

    built_in = mlir_text()
    with connect(SERVER, elsewhere) as client:
        buffer = open_in(client, elsewhere, built_in)
        assert not buffer.diagnostics()
        plain_edits = toggle(buffer, *EDIT, 500, False)
    row("Edit of loaded ops; of built-in ops", loaded_edits(project, loaded_text(2000)),
        plain_edits, 2)

    # Both should cost the same. The target leaves room for the noise between two processes.
    rounds = [[open_and_edit(root, built_in) for root in (project, elsewhere)] for _ in range(20)]
    for index, work in enumerate(("First open", "Edit")):
        row(f"{work}, no loaded op; outside the project", [inside[index] for inside, _ in rounds],
            [outside[index] for _, outside in rounds], 1.1)


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        project, elsewhere = Path(name, "project"), Path(name, "elsewhere")
        for root in (project, elsewhere):
            (root / "test").mkdir(parents=True)
        (project / "Big.td").write_text(
            DIALECT + "".join(OPERATION.format(i, i % 64 + 1) for i in range(OPERATIONS)))
        os.environ["XDG_CACHE_HOME"] = str(Path(name, "cache"))
        print(f"{'A project of 800 ops, warm cache (ms)':46} {'toy-lsp':>17} {'the peer':>17}")
        print(f"{'Work; its peer':46} {'median':>8} {'p99':>8} {'median':>8} {'p99':>8} "
              f"{'ratio':>7} {'target':>7}")
        measure(project, elsewhere)


if __name__ == "__main__":
    run()
