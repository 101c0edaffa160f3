"""Where the benchmarks find the programs that they measure."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOYC = str(Path(os.environ.get("TOY_BIN", ROOT / "build/bin")) / "toyc")


def mlir_tool(name: str) -> str:
    path = shutil.which(name, path="/usr/lib/llvm-22/bin") or shutil.which(name)
    if not path:
        sys.exit(f"{name} is missing: install mlir-22-tools")
    return path


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"
