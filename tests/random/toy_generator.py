"""Makes a well-shaped Toy program from a seed. Each statement is evaluated as it is added."""

import random

import numpy as np

from toy_model import (Binary, Call, Declaration, Function, IllShaped, Literal, Matmul, Name,
                       Negation, Print, Program, Run, Transpose, Unsuitable)

# Around the sizes at which literals become globals, and nests are tiled or given to threads.
SIZES = {"small": [1, 2, 2, 3, 3, 4, 5], "medium": [1, 2, 7, 9, 17], "large": [1, 3, 33, 130, 401]}
MOST_ELEMENTS, LONGEST_LITERAL, MOST_PRINTED = 170_000, 450, 600


def leaves(path, value):
    yield path, value
    for name, field in value.items() if isinstance(value, dict) else ():
        yield from leaves((*path, name), field)


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.sizes = SIZES[self.random.choice(["small", "small", "medium", "large"])]
        self.program = Program(may_round=self.random.random() < 0.3)
        self.functions, self.structs, self.literals, self.reshapes = [], {}, [], []
        self.count, self.nesting = 0, 0
        for _ in range(self.random.randrange(3)):
            self.add_struct()
        self.fill(self.program.main, {}, self.random.choice([4, 8, 12, 25]))
        if self.chance(0.1):
            self.add_chain(self.program.main)
        if self.chance(0.3):
            self.attempt(lambda: self.end(self.program.main, {}, (2, 2)))
        self.program.items.append(self.program.main)
        self.random.shuffle(self.program.items)

    def chance(self, probability):
        return self.random.random() < probability

    def name(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def attempt(self, action):
        for _ in range(20):
            try:
                return action()
            except (IllShaped, Unsuitable):
                continue

    def value_of(self, node, variables):
        return node.evaluate(variables, Run(self.program.may_round))

    def shape(self, most=MOST_ELEMENTS):
        while True:
            rank = self.random.choice([0, 1, 2, 2, 2, 2, 3, 4])
            shape = tuple(self.random.choices(self.sizes, k=rank))
            if np.prod(shape) <= most:
                return shape

    def numbers(self, shape):
        count = 1 if self.chance(0.15) else int(np.prod(shape))
        is_rough = self.chance(0.5 if self.program.may_round else 0.1)
        numbers = [self.random.uniform(0.2, 3) if is_rough else self.random.randint(1, 8) / 2
                   for _ in range(count)]
        signs = self.random.choices([1, 1, -1], k=count) if shape else 1
        return np.resize(np.array(numbers) * signs, shape)

    def add_struct(self):
        fields = {self.name("m"): self.random.choice([None, None, None, *self.structs])
                  for _ in range(self.random.randint(1, 3))}
        name = self.name("S")
        self.structs[name] = fields
        members = "".join(f"  {kind or 'var'} {field};\n" for field, kind in fields.items())
        self.program.items.append(f"struct {name} {{\n{members}}}\n")

    def struct_value(self, name):
        return {field: self.struct_value(kind) if kind else self.numbers(self.shape(100))
                for field, kind in self.structs[name].items()}

    def kind_of(self, value):
        if not isinstance(value, dict):
            return value.shape
        return next(name for name, fields in self.structs.items() if fields.keys() == value.keys())

    def known(self, variables):
        return [(Name(*path), self.kind_of(value))
                for name, whole in variables.items() for path, value in leaves((name,), whole)]

    def any_kind(self, variables):
        kinds = [kind for _, kind in self.known(variables)][-8:]
        if kinds and self.chance(0.7):
            return self.random.choice(kinds)
        return self.random.choice([*self.structs]) if self.structs and self.chance(0.2) \
            else self.shape()

    def any_shape(self, variables):
        kind = self.any_kind(variables)
        return self.shape() if isinstance(kind, str) else kind

    def leaf(self, variables, kind):
        names = [name for name, other in self.known(variables) if other == kind]
        if names and self.chance(0.9):
            return self.random.choice(names[-4:])
        if isinstance(kind, str):
            return Literal(self.struct_value(kind))
        if np.prod(kind) <= LONGEST_LITERAL:
            self.literals.append(Literal(self.numbers(kind)))
            return self.literals[-1]
        # An outer product gives many different numbers from little text.
        rows = max(kind)
        if np.prod(kind) // rows > LONGEST_LITERAL or self.chance(0.1):
            value = Literal(self.numbers(()))
        else:
            value = Matmul(Literal(self.numbers((rows, 1))),
                           Literal(self.numbers((1, int(np.prod(kind)) // rows))))
        maker = Function(self.name("make"), [])
        maker.body, maker.result = [Declaration("all", kind, value)], Name("all")
        self.program.items.append(maker)
        return Call(maker, [])

    def expression(self, variables, kind, depth):
        def inner(shape):
            return self.expression(variables, shape, depth - 1)

        choice = self.random.choice("bbbbbsstttnmmmmcl") if depth > 0 else "l"
        if choice == "c" and self.nesting < 2:
            return self.call_new(variables, kind)
        if isinstance(kind, str) or choice in "cl":
            return self.leaf(variables, kind)
        if choice in "tn":
            return Transpose(inner(kind[::-1])) if choice == "t" else Negation(inner(kind))
        if choice == "m" and len(kind) == 2:
            k = self.random.choice(self.sizes)
            return Matmul(inner((kind[0], k)), inner((k, kind[1])))
        shapes = self.random.sample([kind, () if choice == "s" else kind], 2)
        return Binary(self.random.choice("++--**/"), inner(shapes[0]), inner(shapes[1]))

    def call_new(self, variables, kind):
        kinds = [kind if kind and self.chance(0.5) else self.any_kind(variables)
                 for _ in range(self.random.randint(1, 3))]
        is_shaped = self.chance(0.5)
        function = Function(self.name("f"), [
            Declaration(self.name("p"), each if is_shaped or isinstance(each, str) else ())
            for each in kinds])
        arguments = [self.expression(variables, each, 1) for each in kinds]
        own = {parameter.name: self.value_of(argument, variables)
               for parameter, argument in zip(function.parameters, arguments)}
        self.nesting += 1
        try:
            self.fill(function, own, self.random.randrange(3))
            if kind is not None:
                self.end(function, own, kind)
        finally:
            self.nesting -= 1
        self.functions.append((function, kinds))
        self.program.items.append(function)
        return Call(function, arguments)

    def call_again(self, variables):
        """Perhaps with other sizes, which makes another instance."""
        function, kinds = self.random.choice(self.functions)
        swap = dict(zip(self.sizes, self.random.sample(self.sizes, len(self.sizes))))
        if self.chance(0.6):
            kinds = [kind if isinstance(kind, str) else tuple(swap.get(n, n) for n in kind)
                     for kind in kinds]
        if any(np.prod(kind) > MOST_ELEMENTS for kind in kinds if not isinstance(kind, str)):
            raise Unsuitable
        call = Call(function, [self.expression(variables, kind, 1) for kind in kinds])
        return self.declare(variables, call) if function.result else call

    def declare(self, variables, value):
        kind = self.kind_of(self.value_of(value, variables))
        return Declaration(self.name("v"), kind if isinstance(kind, str) else (), value)

    def reshape(self, variables):
        source = self.any_shape(variables)
        shape = self.shape() if np.prod(source) == 1 else self.random.choice([
            source, (int(np.prod(source)),), (*source[:3], 1, *source[3:])[:len(source) + 1],
            tuple(self.random.sample(source, len(source))), (source[0], int(np.prod(source[1:])))])
        self.reshapes.append(
            Declaration(self.name("v"), shape, self.expression(variables, source, 2)))
        return self.reshapes[-1]

    def show(self, variables, node):
        """Of a large tensor, sums that depend on each element and on its place."""
        value = self.value_of(node, variables)
        if value.size <= MOST_PRINTED:
            return Print(node)
        rows = max(value.shape)
        columns = value.size // rows
        digest = Function(self.name("digest"), [Declaration("x")])
        digest.body = [Declaration("flat", (rows, columns), Name("x"))]
        digest.result = Matmul(Literal(self.numbers((1, rows))), Name("flat"))
        call = Call(digest, [node])
        self.value_of(call, variables)
        self.program.items.append(digest)
        return Print(call)

    def statement(self, variables):
        choice = self.random.choice("vvvvrrpppaac")
        if choice == "r":
            return self.reshape(variables)
        if choice == "p":
            return self.show(variables, self.expression(variables, self.any_shape(variables), 2))
        if choice == "a" and self.functions:
            return self.call_again(variables)
        if choice == "c" and self.nesting < 2:
            return self.call_new(variables, None)
        return self.declare(variables, self.expression(variables, self.any_kind(variables), 3))

    def fill(self, function, variables, count):
        def add(statement):
            self.value_of(statement, variables)
            function.body.append(statement)

        for _ in range(count):
            self.attempt(lambda: add(self.statement(variables)))
        if function is self.program.main:
            for name, kind in self.known(variables)[-4:]:
                if not isinstance(kind, str):
                    self.attempt(lambda: add(self.show(variables, name)))

    def add_chain(self, function):
        """Enough steps, each of which needs the one before, that the function is cut into parts."""
        shape, recent = self.shape(16), {}

        def step():
            value = self.expression(recent, shape, 2)
            if recent:
                half = Binary("*", Name([*recent][-1]), Literal(np.array(0.5)))
                value = Binary("-", half, Binary("/", value, Literal(np.array(4.0))))
            declaration = Declaration(self.name("v"), (), value)
            self.value_of(declaration, recent)
            function.body.append(declaration)

        for count in range(1, 301):
            self.attempt(step)
            recent = dict([*recent.items()][-3:])
            if count % 60 == 0:
                function.body.append(Print(Name([*recent][-1])))

    def end(self, function, variables, kind):
        result = self.expression(variables, kind, 2)
        self.value_of(result, variables)
        function.result = result

    def mutant(self):
        """The text with one shape changed so that it is wrong, or None."""
        for _ in range(30):
            node = self.random.choice(self.literals + self.reshapes)
            field = "value" if isinstance(node, Literal) else "kind"
            original, shape = getattr(node, field), self.shape(LONGEST_LITERAL)
            setattr(node, field, self.numbers(shape) if field == "value" else shape)
            try:
                self.program.run()
            except IllShaped:
                return str(self.program)
            except Unsuitable:
                pass
            finally:
                setattr(node, field, original)
