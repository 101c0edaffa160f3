"""--explore against the rest of toyc. passes.bats runs this in a folder with main.toy."""

import json
import re
import subprocess
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"


def toyc(*arguments):
    return subprocess.run(["toyc", *arguments], capture_output=True, text=True, check=True)


def stages(*arguments):
    return json.loads(toyc("--explore", *arguments).stdout)["stages"]


def stage(which, *arguments):
    return json.loads(toyc(f"--explore={which}", *arguments).stdout)


class Stages(unittest.TestCase):
    def check_standard_pipeline(self, *arguments):
        listed = stages(*arguments)
        dumps = toyc(*arguments, "-emit=mlir-llvm", "--mlir-print-ir-after-all").stderr
        parts = re.split(r"// -----// IR Dump After (\S+) //----- //\n", dumps)
        names = ["input", *parts[1::2], "llvm-ir", "assembly"]
        texts = [
            toyc(arguments[0]).stdout,
            *(text.removesuffix("\n") for text in parts[2::2]),
            toyc(*arguments, "-emit=llvm").stdout,
            toyc(*arguments, "-emit=asm").stdout,
        ]
        self.assertEqual([(s["index"], s["name"]) for s in listed], list(enumerate(names)))
        for index, (name, text) in enumerate(zip(names, texts)):
            shown = stage(index, *arguments)
            language = {"llvm-ir": "llvm", "assembly": "asm"}.get(name, "mlir")
            self.assertEqual((shown["name"], shown["language"]), (name, language))
            self.assertEqual(shown["text"], text, name)
            self.assertEqual(listed[index]["changed"], not index or text != texts[index - 1], name)
            self.assertGreater(listed[index]["operations"], 0)

    def test_toy(self):
        self.check_standard_pipeline("main.toy")

    def test_optimized_mlir(self):
        self.check_standard_pipeline(str(EXAMPLES / "tiny.mlir"), "-opt")

    def test_chosen_passes(self):
        passes = ["inline", "toy-shape-inference", "toy-to-affine"]
        arguments = ["main.toy", "--pass-pipeline=" + ",".join(passes)]
        self.assertEqual([s["name"] for s in stages(*arguments)], ["input", *passes])
        for count, name in enumerate(passes, 1):
            printed = toyc("main.toy", *(f"--{each}" for each in passes[:count])).stdout
            self.assertEqual(stage(name, *arguments)["text"], printed)

    def test_a_stage_is_found_by_another_name_of_its_pass(self):
        self.assertEqual(stage("shape-inference", "main.toy")["name"], "toy-shape-inference")

    def test_split_file(self):
        part = "func.func @main() {\n  hello.world\n  return\n}\n"
        Path("parts.mlir").write_text(f"{part}// -----\n{part}")
        for name, kind in ("llvm-ir", "llvm"), ("assembly", "asm"):
            shown = stage(name, "parts.mlir")
            self.assertEqual(shown["text"], toyc("parts.mlir", f"-emit={kind}").stdout)
            lines = shown["text"].splitlines()
            starts = [start for line, start, _ in shown["origins"] if "printf" in lines[line]]
            self.assertEqual([start > len(part) for start in starts], [False, True], name)


class Origins(unittest.TestCase):
    SOURCE = """# Offsets count bytes: größer
def f(a<64>, b<64>, c<64>) {
  var quotient = a / b;
  return quotient - c;
}
""".encode()

    def sources_of(self, pattern, name, level):
        shown = stage(name, "f.toy", level)
        origins = {line: self.SOURCE[start:end].decode() for line, start, end in shown["origins"]}
        lines = shown["text"].splitlines()
        self.assertLess(max(origins), len(lines))
        return {origins.get(index) for index, line in enumerate(lines) if re.search(pattern, line)}

    def test_arithmetic(self):
        Path("f.toy").write_bytes(self.SOURCE)
        patterns = {
            "input": r"toy\.%s ",
            "lower-affine": r"arith\.%sf ",
            "llvm-ir": r"= f%s ",
            "assembly": r"^\t(v?%s[sp]d|f%s)\t",
        }
        for level in "-O0", "-opt":
            for name, pattern in patterns.items():
                for operation, source in ("div", "a / b"), ("sub", "quotient - c"):
                    found = self.sources_of(pattern.replace("%s", operation), name, level)
                    self.assertEqual(found, {source}, (level, name))


if __name__ == "__main__":
    unittest.main()
