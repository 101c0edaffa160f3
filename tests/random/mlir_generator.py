"""Makes MLIR programs from a seed, of the kinds in which a pass must mind what shares memory."""

import random


class Writer:
    def __init__(self, seed):
        self.random, self.lines, self.count = random.Random(seed), [], 0
        self.size = self.random.choice(self.SIZES)

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def define(self, text):
        name = self.name()
        self.lines.append(f"{name} = {text}")
        return name

    def constant(self, value, kind="i32"):
        return self.define(f"arith.constant {value} : {kind}")

    def combine(self, a, b, kind="i32"):
        op = self.random.choice(["addi", "subi", "xori"])
        return self.define(f"arith.{op} {a}, {b} : {kind}")

    def show(self, load):
        """Prints a hash of all elements, and of their order."""
        zero, factor = self.constant(0), self.constant(31)
        bounds = [self.constant(n, "index") for n in (0, self.size ** 2, 1, self.size)]
        total, k, before = self.name(), self.name(), self.name()
        self.lines.append(f"{total} = scf.for {k} = {bounds[0]} to {bounds[1]} step {bounds[2]} "
                          f"iter_args({before} = {zero}) -> i32 {{")
        i, j = (self.define(f"arith.{op} {k}, {bounds[3]} : index") for op in ("divui", "remui"))
        element = self.define(load.format(f"{i}, {j}"))
        scaled = self.define(f"arith.muli {before}, {factor} : i32")
        after = self.define(f"arith.addi {scaled}, {element} : i32")
        self.lines += [f"scf.yield {after} : i32", "}", f"vector.print {total} : i32"]

    def __str__(self):
        return "\n".join(self.lines) + "\n"


class LoopProgram(Writer):
    """Affine nests over square buffers, some of which are the same memory."""

    SIZES = [2, 3, 5, 140, 370]

    def __init__(self, seed):
        super().__init__(seed)
        self.type = f"memref<{self.size}x{self.size}xi32>"
        three = ", ".join([self.type] * 3)
        self.lines.append(f'memref.global "private" @shared : {self.type} = dense<7>')
        self.lines.append(f"func.func @work(%a: {self.type}, %b: {self.type}, %c: {self.type}) {{")
        self.work(["%a", "%b", "%c"])
        self.lines += ["return", "}", "func.func @main() {"]
        own = [self.temporary([]) for _ in range(3)]
        buffers = [*own, self.define(f"memref.get_global @shared : {self.type}")]
        self.lines.append(f"call @work({', '.join(self.random.choices(buffers, k=3))}) "
                          f": ({three}) -> ()")
        self.work(buffers)
        for buffer in buffers[self.random.randrange(3):]:
            self.show(f"memref.load {buffer}[{{}}] : {self.type}")
        self.lines += [f"memref.dealloc {each} : {self.type}" for each in own] + ["return", "}"]

    def indices(self, plain):
        last = self.size - 1
        return self.random.choice(["%i, %j"] * plain + [
            "%j, %i", "%j, %i", f"{last} - %i, %j", f"%i, (%j + 1) mod {self.size}", "0, 0",
            f"1, {last}", "%i, %i"])

    def nest(self, sources, targets, fills=False):
        rows = self.size - (not fills and self.random.random() < 0.1)
        self.lines += [f"affine.for %i = 0 to {rows} {{", f"affine.for %j = 0 to {self.size} {{"]
        value = None
        if not sources or self.random.random() < 0.3:
            factor = self.random.randint(2, 99)
            index = self.define(f"affine.apply affine_map<(i, j) -> (i * {factor} + j)>(%i, %j)")
            value = self.define(f"arith.index_cast {index} : index to i32")
        for target in targets:
            for source in sources and self.random.choices(sources, k=self.random.randint(1, 2)):
                element = self.define(f"affine.load {source}[{self.indices(14)}] : {self.type}")
                value = self.combine(value, element) if value else element
            place = self.random.choice(["%i, %j", "%j, %i"]) if fills else self.indices(30)
            self.lines.append(f"affine.store {value}, {target}[{place}] : {self.type}")
        self.lines += ["}", "}"]

    def temporary(self, sources):
        buffer = self.define(f"memref.alloc() : {self.type}")
        self.nest(sources, [buffer], fills=True)
        return buffer

    def work(self, buffers):
        buffers, own = list(buffers), []
        for _ in range(self.random.randint(2, 8)):
            choice = self.random.choice("tttnnnnsscvp")
            a, b = self.random.choices(buffers + buffers[-2:] * 2, k=2)
            if choice == "t":
                own.append(self.temporary([a, b]))
                buffers.append(own[-1])
            elif choice == "n":
                self.nest([a, b], self.random.choices(buffers, k=self.random.choice([1, 1, 2])))
            elif choice == "s":
                for source, target in ((a, b), (b, a), (a, a)):
                    x = self.define(f"affine.load {source}[0, {self.random.randrange(2)}] "
                                    f": {self.type}")
                    x = self.combine(x, self.constant(self.random.randint(1, 9)))
                    self.lines.append(f"affine.store {x}, {target}[0, 1] : {self.type}")
            elif choice == "c":
                self.lines.append(f"linalg.sub ins({a}, {b} : {self.type}, {self.type}) "
                                  f"outs({self.random.choice(buffers)} : {self.type})")
            elif choice == "v":
                n = self.size
                buffers.append(self.define(
                    f"memref.reinterpret_cast {a} to offset: [0], sizes: [{n}, {n}], "
                    f"strides: [{n}, 1] : {self.type} to {self.type}"))
            else:
                self.show(f"memref.load {a}[{{}}] : {self.type}")
        self.lines += [f"memref.dealloc {each} : {self.type}" for each in own]


class TensorProgram(Writer):
    """Tensors that are updated, carried by loops and chosen between."""

    SIZES = [2, 3, 4]

    def __init__(self, seed):
        super().__init__(seed)
        self.type = f"tensor<{self.size}x{self.size}xi32>"
        self.pair = f"{self.type}, {self.type}"
        self.can_call = False
        self.lines.append(f"func.func @work(%a: {self.type}, %b: {self.type}) -> ({self.pair}) {{")
        self.block(["%a", "%b"], "return", 1)
        self.can_call = True
        self.lines.append("func.func @main() {")
        numbers = [[self.random.randint(1, 9) for _ in range(self.size)] for _ in range(self.size)]
        tensors = self.statements([self.constant(f"dense<{each}>", self.type)
                                   for each in (numbers, 5)], 2, 10)
        for tensor in self.random.choices(tensors, k=2) + tensors[-2:]:
            self.show(f"tensor.extract {tensor}[{{}}] : {self.type}")
        self.lines += ["return", "}"]

    def pick(self, tensors):
        return self.random.choices(tensors + tensors[-2:] * 3, k=3)

    def block(self, tensors, terminator, depth):
        a, b, _ = self.pick(self.statements(tensors, depth, self.random.randrange(5)))
        self.lines += [f"{terminator} {a}, {b} : {self.pair}", "}"]

    def statements(self, tensors, depth, count):
        tensors = list(tensors)
        for _ in range(count):
            tensors += self.statement(tensors, depth)
        return tensors

    def place(self):
        return ", ".join(self.constant(self.random.randrange(self.size), "index") for _ in "ij")

    def statement(self, tensors, depth):
        a, b, c = self.pick(tensors)
        t, choice = self.type, self.random.choice("iiieelmtsspc" + "ffb" * bool(depth))
        if choice == "i":
            x = self.define(f"tensor.extract {a}[{self.place()}] : {t}")
            x = self.combine(x, self.constant(self.random.randint(1, 99)))
            return [self.define(f"tensor.insert {x} into {b}[{self.place()}] : {t}")]
        if choice == "e":
            return [self.combine(a, b, t)]
        if choice in "lm":
            op = "add" if choice == "l" else "matmul"
            return [self.define(f"linalg.{op} ins({a}, {b} : {self.pair}) outs({c} : {t}) -> {t}")]
        if choice == "t":
            return [self.define(f"linalg.transpose ins({a} : {t}) outs({b} : {t}) "
                                "permutation = [1, 0]")]
        if choice in "sb":
            x = self.define(f"tensor.extract {c}[{self.place()}] : {t}")
            is_odd = self.define(f"arith.trunci {x} : i32 to i1")
        if choice == "s":
            return [self.define(f"arith.select {is_odd}, {a}, {b} : {t}")]
        results = [self.name(), self.name()]
        head = f"{', '.join(results)} ="
        if choice == "b":
            self.lines.append(f"{head} scf.if {is_odd} -> ({self.pair}) {{")
            self.block(tensors, "scf.yield", depth - 1)
            self.lines.append("else {")
            self.block(tensors, "scf.yield", depth - 1)
        elif choice == "f":
            bounds = [self.constant(n, "index") for n in (0, self.random.randrange(4), 1)]
            x, y = self.name(), self.name()
            self.lines.append(f"{head} scf.for {self.name()} = {bounds[0]} to {bounds[1]} step "
                              f"{bounds[2]} iter_args({x} = {a}, {y} = {b}) -> ({self.pair}) {{")
            self.block([*tensors, x, y], "scf.yield", depth - 1)
        elif choice == "c" and self.can_call:
            self.lines.append(f"{head} func.call @work({a}, {b}) : ({self.pair}) -> ({self.pair})")
        else:
            self.show(f"tensor.extract {a}[{{}}] : {t}")
            return []
        return results
