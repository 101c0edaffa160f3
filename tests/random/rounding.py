"""arith.truncf rounds in each mode as exact arithmetic says."""

from fractions import Fraction

import numpy as np

from compilers import CompilerTest, through_mlir_opt, toyc

MODES = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]


def samples(wide, narrow):
    """Numbers of the narrow type, ties between them, and the neighbours of both."""
    limits = np.finfo(narrow)
    bits = np.random.default_rng(0).integers(0, limits.max.view(f"u{limits.bits // 8}"), 20)
    exact = np.append(bits.astype(f"u{limits.bits // 8}").view(narrow), narrow([0, 1]))
    ties = (exact.astype(wide) + np.nextafter(exact, narrow(np.inf))) / 2
    ends = wide(limits.max) * wide([1, 1 + limits.eps / 4, 4, np.inf])
    middle = np.concatenate([exact, ties, ends])
    sizes = np.concatenate([middle, *(np.nextafter(middle, wide(to)) for to in (0, np.inf))])
    return np.concatenate([sizes, -sizes])


def rounded(x, narrow, mode):
    nearest = narrow(x)
    if np.isinf(x) or float(nearest) == float(x):
        return nearest
    other = np.nextafter(nearest, narrow(np.inf if float(nearest) < float(x) else -np.inf))
    inner, outer = sorted([nearest, other], key=abs)
    is_tie = np.isfinite(outer) and (
        Fraction(float(inner)) + Fraction(float(outer)) == 2 * Fraction(float(x)))
    return {"to_nearest_even": nearest, "downward": min(inner, outer), "upward": max(inner, outer),
            "toward_zero": inner, "to_nearest_away": outer if is_tie else nearest}[mode]


def program(numbers, wide, narrow):
    source, result = (f"vector<{len(numbers)}xf{width}>" for width in (wide, narrow))
    integers = f"vector<{len(numbers)}xi{narrow}>"
    return (f'func.func @main() {{\n%x = arith.constant dense<"0x{numbers.tobytes().hex()}">'
            f" : {source}\n" + "".join(
                f"%{mode} = arith.truncf %x {mode} : {source} to {result}\n"
                f"%bits_{mode} = arith.bitcast %{mode} : {result} to {integers}\n"
                f"vector.print %bits_{mode} : {integers}\n" for mode in MODES) + "return\n}\n")


class Rounding(CompilerTest):
    @np.errstate(over="ignore")
    def test_each_mode(self):
        for wide, narrow in ((np.float64, np.float32), (np.float32, np.float16)):
            numbers, width = samples(wide, narrow), np.finfo(narrow).bits
            text = through_mlir_opt(toyc("-x", "mlir", text=program(numbers, 2 * width, width)))
            expected = [[int(rounded(x, narrow, mode).view(f"i{width // 8}")) for x in numbers]
                        for mode in MODES]
            for flags in ([], ["-opt"], ["--interpret"]):
                lines = toyc("run", "-x", "mlir", *flags, text=text).splitlines()
                self.assertEqual([[int(each) for each in line.strip("()").split(",")]
                                  for line in lines], expected, flags)
