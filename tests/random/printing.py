"""Whatever mlir-opt accepts, we accept, and what we print of it means the same to mlir-opt.

Seeded modules mix ops that we know, forms of them that we do not cover, upstream's other ops, and
ops that nobody knows, in varied layouts.
"""

import random
import re

from compilers import CompilerTest, output_of, seeds, toyc

# A statement defines $r, if anything. $f, $i, $n, $m, $v and $p are values of these types.
TYPES = {"f": "f32", "i": "i32", "n": "index", "m": "memref<8xf32>", "v": "vector<[4]xf32>",
         "p": "!llvm.ptr"}
STATEMENTS = [
    ("f", "$r = arith.addf $f, $f fastmath<nnan,ninf> ATTRS : f32"),
    ("f", "$r = arith.constant 0x7FC00123 : f32"),
    ("f", "$r = arith.constant 0xFF812345 : f32"),
    ("i", "$r = arith.muli $i, $i overflow<nsw> : i32"),
    ("i", "$r = llvm.udiv exact $i, $i : i32"),
    ("i", "$r = llvm.or disjoint $i, $i : i32"),
    ("", "$r = llvm.zext nneg $i : i32 to i64"),
    ("", "$r = arith.truncf $f downward : f32 to f16"),
    ("i", "$r = llvm.load volatile $p : !llvm.ptr -> i32"),
    ("i", "$r = llvm.load $p atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32"),
    ("p", "$r = llvm.getelementptr inbounds $p[$i] : (!llvm.ptr, i32) -> !llvm.ptr, f32"),
    ("p", "$r = llvm.alloca inalloca $i x f64 : (i32) -> !llvm.ptr"),
    ("", "llvm.call fastcc @far($p) : (!llvm.ptr {llvm.nonnull}) -> ()"),
    ("f", "$r = memref.atomic_rmw addf $f, $m[$n] : (f32, memref<8xf32>) -> f32"),
    ("v", "$r = arith.mulf $v, $v : vector<[4]xf32>"),
    ("v", "$a = arith.cmpf olt, $v, $v : vector<[4]xf32>\n"
          "$r = arith.select $a, $v, $v : vector<[4]xi1>, vector<[4]xf32>"),
    ("f", "$a = complex.create $f, $f : complex<f32>\n$r = complex.abs $a : complex<f32>"),
    ("", "$r = arith.constant dense<[(1.0, 2.0), // first\n (3.0, 4.5)]> : tensor<2xcomplex<f32>>"),
    ("", "$r = arith.constant dense_resource<weights> : tensor<2xi16>"),
    ("", "$r = tensor.empty() : tensor<65536x65536x2xf32>"),
    ("n", "$r = index.maxu $n, $n"),
    ("f", "$a = func.constant @near : (f32) -> f32\n$r = func.call_indirect $a($f) : (f32) -> f32"),
    ("f", "$r = func.call @near($f) ATTRS : (f32) -> f32"),
    ("f", "$r = scf.for $a = $n to $n step $n iter_args($b = $f) -> (f32) {\nBODY\n"
          "scf.yield $b : f32\n}"),
    ("f", "$r = scf.execute_region -> f32 {\nBODY\nscf.yield $f : f32\n}"),
    ("f", "$r = scf.index_switch $n -> f32\ncase 2 {\nscf.yield $f : f32\n}\n"
          "default {\nBODY\nscf.yield $f : f32\n}"),
    ("", "scf.forall ($a, $b) in (4, 2) {\nBODY\nmemref.store $f, $m[$b] : memref<8xf32>\n}"),
    ("f", "$r = scf.parallel ($a) = ($n) to ($n) step ($n) init ($f) -> f32 {\n"
          "scf.reduce($f : f32) {\n^bb0($b: f32, $c: f32):\nscf.reduce.return $c : f32\n}\n}"),
    ("i", '$r = "mine.mix"($f, $i) ATTRS : (f32, i32) -> i32'),
    ("", '$r:2 = "mine.pair"() <{kind = 3}> : () -> (!mine.box<4, f32>, i1)\n'
         '"mine.use"($r#1, $r#0) : (i1, !mine.box<4, f32>) -> ()'),
    ("", '"mine.scope"() ({\n^entry($a: i32):\n"mine.go"()[^last] : () -> ()\n'
         '^use:\n"mine.end"($b, $a) : (f32, i32) -> ()\n'
         '^last:\n$b = arith.negf $f : f32\n"mine.go"()[^use] : () -> ()\n}) ATTRS : () -> ()'),
]
ATTRIBUTES = [
    "unit", "-7 : i8", "1.0e-45 : f32", "0x7FF4000000000001 : f64", '"a\\22b\\0A // c"', "@near",
    "@inner::@deep", "[1, [true, f32]]", "{key = 2 : index}", "array<f32: 1.5>", "#map", "#typed",
    "dense<[1, 2]> : vector<2xi1024>", 'dense<["a  b", "c"]> : tensor<2x!mine.text>',
    "sparse<[[0]], [5]> : tensor<3xi32>", "#mine.mark<@near, 3>", "strided<[2], offset: ?>",
    "dense_resource<weights> : tensor<2xi16>", "affine_set<(a) : (a - 1 >= 0)>",
]
BEFORE = """#map = affine_map<(a, b)[c] -> (a floordiv 2 + c, b mod 3)>
#typed = 12 : i16
func.func private @near(f32) -> f32
llvm.func fastcc @far(!llvm.ptr {llvm.byval = i64})
llvm.mlir.global internal hidden thread_local unnamed_addr @count(1 : i32) : i32
llvm.func weak protected local_unnamed_addr @own(%a: i8 {llvm.signext}) { llvm.return }
module @inner { func.func private @deep() }
pdl.pattern @bare : benefit(1) {
  %type = type : i32
  %root = operation "mine.mix" -> (%type : !pdl.type)
  rewrite %root {
    erase %root
  }
}
"""
AFTER = '{-# dialect_resources: { builtin: { weights: "0x020000000100FFFF" } } #-}\n'


class Writer:
    def __init__(self, seed):
        self.random, self.names = random.Random(seed), 0

    def name(self):
        self.names += 1
        return "%" + self.random.choice(["", "arg", "cst_", "x.", "a-"]) + str(self.names)

    def statement(self, scope, depth):
        kind, text = self.random.choice(STATEMENTS)
        own = {letter: self.name() for letter in "rabc"}
        text = re.sub(r"\$(\w)", lambda m: own.get(m[1]) or self.random.choice(scope[m[1]]), text)
        text = text.replace("ATTRS", "{mine.note = %s}" % self.random.choice(ATTRIBUTES))
        text = text.replace("BODY", self.block(scope, depth + 1) if "BODY" in text else "")
        if kind:
            scope[kind] = [*scope[kind], own["r"]]
        return text + self.random.choice(["", "", ' loc("here":1:2)', "  // %gone = no.op"])

    def block(self, outer, depth):
        scope = dict(outer)
        count = self.random.randrange(12 >> 2 * depth) if depth < 2 else 0
        return "\n".join(self.statement(scope, depth) for _ in range(count))

    def function(self, number):
        scope = {kind: [self.name()] for kind in TYPES}
        parameters = ", ".join(f"{scope[kind][0]}: {TYPES[kind]}" for kind in TYPES)
        return f"func.func @f{number}({parameters}) {{\n{self.block(scope, 0)}\nreturn\n}}\n"

    def module(self):
        text = BEFORE + "".join(self.function(number) for number in range(12)) + AFTER
        return text.replace("\n", self.random.choice(["\n", "\n\n", "\r\n", " \n"]))


def as_mlir_sees(text, *flags):
    return output_of("mlir-opt", "--allow-unregistered-dialect", *flags, text=text)


class Printing(CompilerTest):
    maxDiff = None

    def test_what_we_print_means_what_we_read(self):
        for seed in seeds(12):
            written = Writer(seed).module()
            meaning = as_mlir_sees(written)
            generic = as_mlir_sees(written, "--mlir-print-op-generic")
            for form, text in (("written", written), ("custom", meaning), ("generic", generic)):
                with self.subTest(seed=seed, form=form):
                    self.assertEqual(as_mlir_sees(toyc("-x", "mlir", text=text)), meaning)
