#!/usr/bin/env python3
"""./dev bench [PART...]: docs/performance.md explains the figures."""

import subprocess
import sys
from pathlib import Path

PARTS = ("server", "exports", "explorer", "dialects", "compiler", "kernels", "models", "playground")


def main(parts: list[str]) -> int:
    if not set(parts) <= set(PARTS):
        print(f"usage: ./dev bench [{'] ['.join(PARTS)}]", file=sys.stderr)
        return 2
    status = 0
    for part in parts or PARTS:
        # A process each, so that one part's memory and threads are not the next one's.
        script = Path(__file__).with_name(f"{part}.py")
        status |= subprocess.run([sys.executable, "-B", script]).returncode
        print()
    return int(status != 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
