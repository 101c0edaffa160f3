"""Runs the `console` blocks of a page, in one shell, and compares their output.

A `toy` or `mlir` block whose first line is a comment with a file's name is saved under that name.
In expected output a line of `...` stands for any lines, and `...` within a line for any text.
Indentation is not compared.
"""

import re
import subprocess
import sys
from pathlib import Path

MARK = "--- next command ---"


def matches(expected, actual):
    lines = iter(line.strip() for line in actual.splitlines())
    may_skip = False
    for wanted in expected.splitlines():
        if wanted == "...":
            may_skip = True
            continue
        pattern = re.compile(".*".join(map(re.escape, wanted.strip().split("..."))))
        for line in lines:
            if pattern.fullmatch(line):
                break
            if not may_skip:
                return False
        else:
            return False
        may_skip = False
    return may_skip or next(lines, None) is None


def main(page):
    script, commands = ["exec 2>&1"], []
    for language, body in re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", page.read_text()):
        if name := re.match(r"(?:#|//) (\w+\.(?:toy|mlir))\n", body):
            script.append(f"cat >{name[1]} <<'END'\n{body}END")
        elif language == "console":
            for command, output in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", body):
                script += [command, f"echo '{MARK}'"]
                commands.append((command, output))
    outputs = subprocess.run(["bash", "-c", "\n".join(script)], stdout=subprocess.PIPE, text=True,
                             check=True).stdout.split(MARK + "\n")
    assert commands and len(outputs) == len(commands) + 1, f"{page} ran no command, or not all"
    for (command, expected), actual in zip(commands, outputs):
        if not matches(expected, actual):
            sys.exit(f"{page}: `{command}` printed\n{actual[:4000]}\ninstead of\n{expected}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
