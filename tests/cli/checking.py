"""toyc run --interpret stops at a fault, and names its line. `// here:` has the message."""

import re

from compilers import CompilerTest, attempt, toyc

START = """func.func private @printMemrefI32(memref<*xi32>)
func.func private @launch()
func.func private @local() -> memref<i32> {
  %m = memref.alloca() : memref<i32>
  return %m : memref<i32>
}
memref.global constant @fixed : memref<i32> = dense<1>
func.func @main() {
  %x = arith.constant 3 : i32
  %zero = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %less = arith.constant -1 : index
  %m = memref.alloc() : memref<2x4xi32>
  vector.print %x : i32
"""
FAULTS = """
memref.store %x, %m[%c2, %c0] : memref<2x4xi32> // here: index 2 is outside dimension 0, whose size

memref.store %x, %m[%c0, %less] : memref<2x4xi32> // here: index -1 is outside dimension 1

affine.for %i = 0 to 5 {
  affine.store %x, %m[0, %i] : memref<2x4xi32> // here: index 4 is outside dimension 1
}

%d = memref.alloc(%c2) : memref<?xi32>
memref.store %x, %d[%c2] : memref<?xi32> // here: whose size is 2

memref.store %x, %m[%c0, %c2] : memref<2x4xi32>
memref.store %x, %m[%c2, %c0] : memref<2x4xi32> // here: index 2 is outside dimension 0

%c3 = arith.constant 3 : index
%d = memref.alloc(%c3, %c2) : memref<?x?xi32>
memref.store %x, %d[%c2, %c0] : memref<?x?xi32>
memref.store %x, %d[%c0, %c2] : memref<?x?xi32> // here: index 2 is outside dimension 1

%t = tensor.splat %x : tensor<2xi32>
%y = tensor.extract %t[%c2] : tensor<2xi32> // here: index 2 is outside dimension 0

%v = vector.broadcast %x : i32 to vector<8xi32>
vector.store %v, %m[%c0, %c2] : memref<2x4xi32>, vector<8xi32> // here: 32 bytes at offset 8 of

%y = memref.load %m[%c0, %c2] : memref<2x4xi32> // here: never written
vector.print %y : i32

%n = memref.alloc() : memref<2x4xi32>
memref.copy %m, %n : memref<2x4xi32> to memref<2x4xi32>
%y = memref.load %n[%c0, %c0] : memref<2x4xi32>
memref.store %y, %n[%c0, %c2] : memref<2x4xi32>
%z = memref.load %n[%c0, %c2] : memref<2x4xi32> // here: never written
vector.print %z : i32

%u = memref.cast %m : memref<2x4xi32> to memref<*xi32>
call @printMemrefI32(%u) : (memref<*xi32>) -> () // here: never written

memref.dealloc %m : memref<2x4xi32>
memref.store %x, %m[%c0, %c0] : memref<2x4xi32> // here: writes memory that has been freed

memref.dealloc %m : memref<2x4xi32>
memref.dealloc %m : memref<2x4xi32> // here: frees memory a second time

%s = memref.alloca() : memref<i32>
memref.dealloc %s : memref<i32> // here: that no alloc or malloc gave

%s = call @local() : () -> memref<i32>
memref.store %x, %s[] : memref<i32> // here: a call that has ended

%g = memref.get_global @fixed : memref<i32>
memref.store %x, %g[] : memref<i32> // here: writes to a constant

%y = arith.remui %x, %zero : i32 // here: divides an integer by zero
vector.print %y : i32

call @launch() : () -> () // here: the interpreter cannot call 'launch'
"""


class Checking(CompilerTest):
    def test_each_fault_has_its_line(self):
        for fault in FAULTS.split("\n\n"):
            with self.subTest(fault):
                text = f"{START}{fault}\nreturn\n}}\n"
                mark = re.search("// here: (.*)", text)
                line = text.count("\n", 0, mark.start()) + 1
                result = attempt("toyc", "run", "--interpret", self.save(text, ".mlir"))
                self.assertEqual((result.returncode, result.stdout[:2]), (1, "3\n"))
                self.assertRegex(result.stderr, rf"\A\S+:{line}:\d+: error: .*{mark[1]}")

    def test_endless_recursion_ends(self):
        text = "func.func @main() {\n  call @main() : () -> ()\n  return\n}\n"
        result = attempt("toyc", "run", "--interpret", self.save(text, ".mlir"))
        self.assertEqual(result.returncode, 1)
        self.assertIn("run out of stack", result.stderr)

    def test_narrow_floats_round_as_in_the_jit(self):
        lines = ["func.func @main() {"]
        numbers = ["0.1", "65520.0", "-1.0e-7", "3.0e38", "1.0e-40", "2049.0", "-0.0"]
        for i, (number, type) in enumerate((n, t) for n in numbers for t in ("f16", "bf16")):
            lines += [f"%a{i} = arith.constant {number} : f32",
                      f"%b{i} = arith.truncf %a{i} : f32 to {type}",
                      f"%c{i} = arith.mulf %b{i}, %b{i} : {type}"]
            for name in "bc":
                lines += [f"%{name}_{i} = arith.bitcast %{name}{i} : {type} to i16",
                          f"vector.print %{name}_{i} : i16"]
        source = self.save("\n".join([*lines, "return }"]), ".mlir")
        self.assertEqual(toyc("run", "--interpret", source), toyc("run", source))
