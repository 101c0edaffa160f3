"""Toy programs as objects that print as source and compute their own values, with NumPy alone."""

import numpy as np

SUM, PRODUCT, UNARY, ATOM = range(4)


class IllShaped(Exception):
    pass


class Unsuitable(Exception):
    """The program is right, but its numbers would make a poor comparison."""


def require(condition, error=IllShaped):
    if not condition:
        raise error


def angled(shape):
    return "<" + ", ".join(map(str, shape)) + ">" if shape else ""


def printed(value):
    if isinstance(value, dict):
        return "".join(map(printed, value.values()))
    if value.ndim < 2:
        return "".join(f"{x:f} " for x in value.ravel().tolist()) + "\n"
    return "".join(printed(part) + "\n" * (part.ndim > 1) for part in value)


class Run:
    """What one evaluation prints and meets on its way."""

    def __init__(self, may_round):
        self.may_round, self.output, self.calls, self.peak = may_round, [], {}, 1.0


class Literal:
    level = ATOM

    def __init__(self, value):
        self.value = value

    def __str__(self):
        if isinstance(self.value, dict):
            return "{" + ", ".join(str(Literal(field)) for field in self.value.values()) + "}"
        return repr(self.value.tolist())

    def evaluate(self, variables, run):
        return self.value


class Name:
    level = ATOM

    def __init__(self, *path):
        self.path = path

    def __str__(self):
        return ".".join(self.path)

    def evaluate(self, variables, run):
        for name in self.path:
            variables = variables[name]
        return variables


def operand(node, level):
    return str(node) if node.level >= level else f"({node})"


class Negation:
    level = UNARY

    def __init__(self, inner):
        self.inner = inner

    def __str__(self):
        return "-" + operand(self.inner, UNARY)

    def evaluate(self, variables, run):
        return np.asarray(-self.inner.evaluate(variables, run))


class Binary:
    FUNCTIONS = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide}

    def __init__(self, sign, left, right):
        self.sign, self.left, self.right = sign, left, right
        self.level = SUM if sign in "+-" else PRODUCT

    def __str__(self):
        return f"{operand(self.left, self.level)} {self.sign} {operand(self.right, self.level + 1)}"

    def evaluate(self, variables, run):
        a, b = self.left.evaluate(variables, run), self.right.evaluate(variables, run)
        require(a.shape == b.shape or not a.ndim or not b.ndim)
        require(self.sign != "/" or np.abs(b).min() > 0.1, Unsuitable)
        result = np.asarray(self.FUNCTIONS[self.sign](a, b))
        run.peak = max(run.peak, np.abs(result).max())
        require(np.abs(result).max() < 1e9, Unsuitable)
        return result


class Transpose:
    level = ATOM

    def __init__(self, inner):
        self.inner = inner

    def __str__(self):
        return f"transpose({self.inner})"

    def evaluate(self, variables, run):
        return self.inner.evaluate(variables, run).T


def has_few_bits(matrix):
    """Products of such matrices are exact, in any order."""
    return np.abs(matrix).max() < 512 and (matrix * 8 % 1 == 0).all()


def product_in_order(a, b, start=0.0):
    total = np.zeros((a.shape[0], b.shape[1]), a.dtype) + start
    for k in range(a.shape[1]):
        total += a[:, k, None] * b[k]
    return total


class Matmul:
    level = ATOM

    def __init__(self, left, right):
        self.left, self.right = left, right

    def __str__(self):
        return f"matmul({self.left}, {self.right})"

    def evaluate(self, variables, run):
        a, b = self.left.evaluate(variables, run), self.right.evaluate(variables, run)
        require(a.ndim == b.ndim == 2 and a.shape[1] == b.shape[0])
        require(run.may_round or (has_few_bits(a) and has_few_bits(b)), Unsuitable)
        run.peak = max(run.peak, (np.abs(a) @ np.abs(b)).max())
        return product_in_order(a, b)


class Call:
    level = ATOM

    def __init__(self, function, arguments):
        self.function, self.arguments = function, arguments

    def __str__(self):
        return f"{self.function.name}({', '.join(map(str, self.arguments))})"

    def evaluate(self, variables, run):
        return self.function.call([each.evaluate(variables, run) for each in self.arguments], run)


class Declaration:
    """A parameter, or with a value a variable. Its kind is a struct's name, or else a shape."""

    def __init__(self, name, kind=(), value=None):
        self.name, self.kind, self.value = name, kind, value

    def __str__(self):
        if isinstance(self.kind, str):
            return f"{self.kind} {self.name}" + (f" = {self.value}" if self.value else "")
        head = self.name + angled(self.kind)
        return f"var {head} = {self.value}" if self.value else head

    def evaluate(self, variables, run):
        value = self.value.evaluate(variables, run)
        if self.kind and not isinstance(self.kind, str):
            require(value.size in (1, np.prod(self.kind)))
            value = np.resize(value, self.kind)
        variables[self.name] = value


class Print:
    def __init__(self, inner):
        self.inner = inner

    def __str__(self):
        return f"print({self.inner})"

    def evaluate(self, variables, run):
        value = self.inner.evaluate(variables, run)
        run.output.append(value)


class Function:
    def __init__(self, name, parameters):
        self.name, self.parameters, self.body, self.result = name, parameters, [], None

    def __str__(self):
        lines = [*self.body, *([f"return {self.result}"] if self.result else [])]
        body = "".join(f"  {line};\n" for line in lines)
        return f"def {self.name}({', '.join(map(str, self.parameters))}) {{\n{body}}}\n"

    def is_exported(self):
        return all(each.kind and isinstance(each.kind, tuple) for each in self.parameters)

    def call(self, arguments, run):
        variables, printed_before = {}, len(run.output)
        for parameter, argument in zip(self.parameters, arguments):
            require(isinstance(parameter.kind, str) or parameter.kind in ((), argument.shape))
            variables[parameter.name] = argument
        for statement in self.body:
            statement.evaluate(variables, run)
        result = self.result and self.result.evaluate(variables, run)
        run.calls[self] = (arguments, variables, result, len(run.output) > printed_before)
        return result


class Program:
    def __init__(self, may_round):
        self.may_round, self.items, self.main = may_round, [], Function("main", [])

    def __str__(self):
        return "\n".join(map(str, self.items))

    def run(self):
        run = Run(self.may_round)
        result = self.main.call([], run)
        run.text = "".join(map(printed, run.output + ([] if result is None else [result])))
        return run
