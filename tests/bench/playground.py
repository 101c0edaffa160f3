#!/usr/bin/env python3
"""Measures the playground in Chromium: its download, and an edit beside the native server's."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys

from common import ROOT, verdict
from server import BIN, Buffer, Samples, connect, edit_times, mlir_text, row, toy_text

MOST_BYTES = 1_000_000
MOST_RATIO = 3
TURNS = 3  # each on a new server


def changes_of(text: str, language: str, edit: tuple[str, str, str]) -> list[object]:
    before, old, new = edit
    start = text.index(before + old) + len(before)
    with connect(str(BIN / "toy-lsp")) as client:
        buffer = Buffer(client, text, language)
        return [buffer.change(start, start + len(old), new),
                buffer.change(start, start + len(new), old)]


def measure(browser: subprocess.Popen[str]) -> None:
    assert browser.stdin and browser.stdout
    size = sum(file["bytes"] for file in json.loads(browser.stdout.readline()))
    print(f"The playground: {size / 1000:.0f} KB with gzip before the first diagnostics, "
          f"target under {MOST_BYTES / 1000:.0f}  {verdict(size < MOST_BYTES)}")
    print(f"{'An edit, to its diagnostics (ms)':46} {'in Chromium':>17} {'native':>17}")
    print(" " * 46 + f" {'median':>8} {'p99':>8}" * 2 + f" {'ratio':>7} {'target':>7}")
    toy = toy_text()
    for work, text, language, edit, count in (
        ("Toy, 100 lines", toy_text(20), "toy", ("x * 11", "0", "1"), 400),
        ("MLIR, 10,000 lines", mlir_text(), "mlir", ("constant 1100", "0", "1"), 400),
        ("Toy, 10,000 lines", toy, "toy", ("x * 1100", "0", "1"), 400),
        ("The same, changing every shape", toy, "toy", ("v0<2, ", "3", "4"), 100),
    ):
        changes = changes_of(text, language, edit)
        task = json.dumps({"language": language, "text": text, "changes": changes, "count": count})
        ours: Samples = []
        native: Samples = []
        for _ in range(TURNS):
            print(task, file=browser.stdin, flush=True)
            ours += json.loads(browser.stdout.readline())
            native += edit_times(str(BIN / "toy-lsp"), text, language, edit, count)
        row(work, ours, native, MOST_RATIO)


def main() -> int:
    if not shutil.which("chromium"):
        sys.exit("chromium is missing: install chromium")
    subprocess.run([ROOT / "dev", "web", "--build"], check=True)
    node = shutil.which("node", path=ROOT / ".tools/bin") or "node"
    with subprocess.Popen([node, ROOT / "editors/web/dist/tools/bench.js"], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as browser:
        measure(browser)
    return browser.returncode


if __name__ == "__main__":
    sys.exit(main())
