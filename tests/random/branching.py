"""Seeded functions whose tensors cross blocks, against an evaluator of their own."""

import random

from compilers import CompilerTest, seeds, toyc


class Function:
    """Each block is its arguments and its statements, and a statement is its text and its effect.
    The effect of a terminator gives the next block with its arguments, or None with the result."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.tensor = self.random.choice(["tensor<3xi32>", "tensor<?xi32>"])
        self.blocks, self.count = [], 0
        self.block = self.new_block(0)
        self.give_back(self.sequence(["%x"], 3))

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def new_block(self, tensors, counter=False):
        self.blocks.append(([self.name() for _ in range(tensors + counter)], [], counter))
        return len(self.blocks) - 1

    def add(self, text, effect):
        self.blocks[self.block][1].append((text, effect))

    def define(self, text, compute):
        name = self.name()
        self.add(f"{name} = {text}", lambda values: values.update({name: compute(values)}))
        return name

    def types_of(self, block):
        names, _, has_counter = self.blocks[block]
        return [self.tensor] * (len(names) - has_counter) + ["i32"] * has_counter

    def target(self, block, given):
        listed = f"({', '.join(given)} : {', '.join(self.types_of(block))})" if given else ""
        return f"^b{block}{listed}"

    def branch(self, text, choose, targets):
        def effect(values):
            block, given = targets[choose(values)]
            return block, [values[each] for each in given]
        self.add(text.format(*(self.target(*each) for each in targets)), effect)

    def jump(self, block, given):
        self.branch("cf.br {}", lambda _: 0, [(block, given)])

    def give_back(self, seen):
        result = self.random.choice(seen)
        self.add(f"return {result} : {self.tensor}", lambda values: (None, values[result]))

    def bits(self, mask):
        shift = self.random.randrange(5)
        by, low = (self.define(f"arith.constant {each} : i32", lambda _, each=each: each)
                   for each in (shift, mask))
        moved = self.define(f"arith.shrui %way, {by} : i32", lambda v: v["%way"] >> shift)
        return self.define(f"arith.andi {moved}, {low} : i32", lambda v: v[moved] & mask)

    def compute(self, seen):
        a, b = self.random.choices(seen, k=2)
        return self.random.choice([
            lambda: self.define(f"arith.addi {a}, {b} : {self.tensor}",
                                lambda v: [(p + q) % 2**32 for p, q in zip(v[a], v[b])]),
            lambda: self.define(f"tensor.insert %way into {a}[%c1] : {self.tensor}",
                                lambda v: [v[a][0], v["%way"], v[a][2]]),
            lambda: self.define(f"call @same({a}) : ({self.tensor}) -> {self.tensor}",
                                lambda v: v[a])])()

    def choice(self, seen, depth):
        ways = self.random.choice([2, 2, 3])
        flag = self.bits(1 if ways == 2 else 3)
        arms = [self.new_block(self.random.randrange(2)) for _ in range(ways)]
        targets = [(arm, self.random.choices(seen, k=len(self.blocks[arm][0]))) for arm in arms]
        if ways == 2:
            bit = self.define(f"arith.trunci {flag} : i32 to i1", lambda v: v[flag])
            self.branch(f"cf.cond_br {bit}, {{}}, {{}}", lambda v: 1 - v[bit], targets)
        else:
            self.branch(f"cf.switch {flag} : i32, [default: {{}}, 1: {{}}, 2: {{}}]",
                        lambda v: v[flag] % 3, targets)
        ends = []
        for self.block in arms:
            inner = self.sequence(seen + self.blocks[self.block][0], depth - 1)
            if ends and self.random.random() < 0.3:
                self.give_back(inner)
            else:
                ends.append((self.block, inner))
        joined = self.new_block(self.random.randrange(3))
        for self.block, inner in ends:
            self.jump(joined, self.random.choices(inner, k=len(self.blocks[joined][0])))
        self.block = joined
        return self.blocks[joined][0]

    def loop(self, seen, depth):
        head = self.new_block(2, counter=True)
        self.jump(head, self.random.choices(seen, k=2) + ["%one"])
        self.block = head
        *carried, counter = self.blocks[head][0]
        inner = self.sequence(seen + carried, depth - 1)
        after = self.define(f"arith.addi {counter}, %one : i32", lambda v: v[counter] + 1)
        again = self.define(f"arith.cmpi slt, {counter}, %three : i32", lambda v: v[counter] < 3)
        done = self.new_block(0)
        self.branch(f"cf.cond_br {again}, {{}}, {{}}", lambda v: not v[again],
                    [(head, self.random.choices(inner, k=2) + [after]), (done, [])])
        self.block = done
        return inner[len(seen):]

    def sequence(self, seen, depth):
        for _ in range(self.random.randint(1, 3)):
            seen = seen + [self.compute(seen)]
            if depth and self.random.random() < 0.6:
                seen = seen + self.random.choice([self.choice, self.loop])(seen, depth)
        return seen

    def evaluate(self, way):
        values, block = {"%x": [1, 2, 3], "%way": way, "%one": 1}, 0
        while True:
            for _, effect in self.blocks[block][1]:
                outcome = effect(values)
            block, given = outcome
            if block is None:
                return given
            values.update(zip(self.blocks[block][0], given))

    def __str__(self):
        tensor, lines = self.tensor, []
        for index, (names, statements, _) in enumerate(self.blocks):
            listed = ", ".join(map(": ".join, zip(names, self.types_of(index))))
            lines += [f"^b{index}({listed}):" if names else f"^b{index}:"] * (index > 0)
            lines += [f"  {text}" for text, _ in statements]
        body = "\n".join(lines)
        return f"""
func.func private @same(%t: {tensor}) -> {tensor} {{ return %t : {tensor} }}
func.func @f(%x: {tensor}, %way: i32) -> {tensor} {{
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
{body}
}}
func.func @main() {{
  %given = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %x = tensor.cast %given : tensor<3xi32> to {tensor}
  affine.for %i = 0 to 32 {{
    %way = arith.index_cast %i : index to i32
    %y = func.call @f(%x, %way) : ({tensor}, i32) -> {tensor}
    affine.for %j = 0 to 3 {{
      %element = tensor.extract %y[%j] : {tensor}
      %wide = arith.extui %element : i32 to i64
      vector.print %wide : i64
    }}
  }}
  return
}}
"""


class Branching(CompilerTest):
    def test_each_way_through_the_function(self):
        for seed in seeds(12):
            with self.subTest(seed=seed):
                function = Function(seed)
                source = self.save(str(function), ".mlir")
                expected = "".join(f"{element}\n" for way in range(32)
                                   for element in function.evaluate(way))
                for flags in ([], ["-opt"], ["--interpret"]):
                    self.assertEqual(toyc("run", source, *flags), expected, flags)
                self.assertEqual(self.output_without_leaks(source), expected)
