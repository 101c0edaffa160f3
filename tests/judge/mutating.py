"""Small seeded mistakes in the body of a sample. A mutation gives None where it does not apply."""

import collections
import random
import re

from sampling import STRING, VALUE

TOKEN = rf"{STRING}|[%^@#!]?[\w.$]+(?:#\d+)?|->|\S"
OP_NAME = r'(?m)^ *(?:%[^="\n]* = )?"?[a-z]+\.([\w.]+)'
TYPE_START = (r"(?<![\w%#!.@^\"])(?:(?:[su]?i|b?f)\d+\b|index\b(?!\.)|![\w.]+"
              r"|(?:tensor|memref|vector|complex|tuple)(?=<))")
LITERAL = (rf"(?<![\w%#^.])(?:{STRING}(?!\()|-?\d[\d.]*(?:e[-+]?\d+)?(?: : [a-z]+\d*)?(?!\w)"
           r"|true\b|false\b|@\w+|array<[^>]*>)")
ATTRIBUTES = [
    "0", "1", "-1", "10", "300", "1 : i32", "2 : i32", "10 : i32", "-1 : i32", "3 : index",
    "1 : si32", "1.5", "1.5 : f32", "true", "unit", '"text"', '"private"', "@a", "@a::@b", "f32",
    "[]", "[1]", "[1, 2]", '["a"]', "{}", "array<i32>", "array<i32: 1, 1>", "array<i64: 1, 2, 3>",
    "dense<1> : tensor<2xi32>", "affine_map<(d0) -> (d0)>"]

Mutant = collections.namedtuple("Mutant", "kind source")


def closing(text, start):
    """The offset after the bracket that closes the one at `start`."""
    depth = 0
    for bracket in re.finditer(rf"{STRING}|->|([<(\[{{])|([>)\]}}])", text[start:]):
        depth += bool(bracket[1]) - bool(bracket[2])
        if not depth:
            return start + bracket.end()
    return len(text)


def spliced(text, span, new):
    return text[:span[0]] + new + text[span[1]:]


def without(text, span):
    """An item of a list goes with one of its commas."""
    start, end = span
    if text.startswith(", ", end):
        return spliced(text, (start, end + 2), "")
    return spliced(text, (start - 2 * text.endswith(", ", 0, start), end), "")


class Mutator:
    def __init__(self, samples, seed):
        self.samples, self.random = samples, random.Random(seed)

    def pick(self, items):
        items = list(items)
        return self.random.choice(items) if items else None

    def spans(self, pattern, body, group=0):
        return [match.span(group) for match in re.finditer(pattern, body)]

    def types(self, body):
        return [(start, closing(body, end) if body.startswith("<", end) else end)
                for start, end in self.spans(TYPE_START, body)]

    def operands(self, body):
        return [span for span in self.spans(VALUE, body)
                if self.samples.type_of(body[slice(*span)])]

    def entries(self, body):
        """Of dictionaries, each with the offset of its value."""
        for entry in re.finditer(r"(?:(?<=\{)|(?<=, ))\w+ = ", body):
            end = entry.end()
            while end < len(body) and body[end] not in ",}>":
                end = closing(body, end) if body[end] in '<([{"' else end + 1
                end += 2 * body.startswith("->", end)
            yield entry.start(), entry.end(), end

    def misspelling(self, body, span):
        at = self.random.randrange(*span)
        letter = self.pick(["", body[at] * 2, self.pick("aeqz")])
        return spliced(body, (at, at + 1), letter)

    def deleted_token(self, body):
        return spliced(body, self.pick(self.spans(TOKEN, body)), "")

    def doubled_token(self, body):
        start, end = self.pick(self.spans(TOKEN, body))
        return spliced(body, (end, end), " " + body[start:end])

    def swapped_tokens(self, body):
        tokens = self.spans(TOKEN, body)
        if pair := self.pick(zip(tokens, tokens[1:])):
            (a, b), (c, d) = pair
            return spliced(body, (a, d), body[c:d] + (body[b:c] or " ") + body[a:b])

    def misspelt_word(self, body):
        """Never a dialect's name: toyc means to tolerate dialects that it does not know."""
        span = self.pick(self.spans(r"(?<![\w#!\\])[a-zA-Z]\w+(?![\w.])|(?<=[a-z]\.)\w\w+", body))
        return span and self.misspelling(body, span)

    def misspelt_op(self, body):
        span = self.pick(self.spans(OP_NAME, body, 1))
        return span and self.misspelling(body, span)

    def wrong_type(self, body):
        span = self.pick(self.types(body))
        return span and spliced(body, span, self.pick(self.samples.types.values()))

    def lost_type(self, body):
        span = self.pick(self.types(body))
        return span and without(body, span)

    def added_type(self, body):
        span = self.pick(self.types(body))
        return span and spliced(body, (span[1],) * 2, ", " + self.pick(self.samples.types.values()))

    def wrong_operand(self, body):
        span = self.pick(self.operands(body))
        return span and spliced(body, span, self.pick(self.samples.types))

    def retyped_operand(self, body):
        """With the type that is written for it, so that only a constraint or trait can object."""
        if span := self.pick(self.operands(body)):
            old = self.samples.type_of(body[slice(*span)])
            value, new = self.pick(self.samples.types.items())
            values = [each for each in self.operands(body)
                      if self.samples.type_of(body[slice(*each)]) == old]
            types = [each for each in self.types(body) if body[slice(*each)] == old]
            if self.random.random() < 0.5:
                values, types = [span], types[values.index(span):][:1]
            edits = [(each, value) for each in values] + [(each, new) for each in types]
            for each, text in sorted(edits, reverse=True):
                body = spliced(body, each, text)
            return body

    def operand_and_type(self, body):
        """An operand, and the next place where its type is written, if there is one."""
        if span := self.pick(self.operands(body)):
            written = self.samples.type_of(body[slice(*span)])
            return span, next((each for each in self.types(body) if each > span
                               and body[slice(*each)] == written), None)
        return None, None

    def lost_operand(self, body):
        operand, written = self.operand_and_type(body)
        if written and self.random.random() < 0.7:
            body = without(body, written)
        return operand and without(body, operand)

    def added_operand(self, body):
        operand, written = self.operand_and_type(body)
        for span in (written if self.random.random() < 0.7 else None, operand):
            if span:
                body = spliced(body, (span[1],) * 2, ", " + body[slice(*span)])
        return body

    def wrong_attribute(self, body):
        span = self.pick(self.spans(LITERAL, body) + [each[1:] for each in self.entries(body)])
        return span and spliced(body, span, self.pick(ATTRIBUTES))

    def lost_attribute(self, body):
        entry = self.pick(self.entries(body))
        return entry and without(body, entry[::2])

    def added_attribute(self, body):
        """Often under a name that the operation gives a meaning to."""
        names = ["extra", *re.findall(r"\b[a-z]\w+(?= =| \d)", body)]
        entry = f"{self.pick(names)} = {self.pick(ATTRIBUTES)}"
        if span := self.pick(self.spans(r"\{(?=\w)", body)):
            return spliced(body, span, f"{{{entry}, ")
        return spliced(body, self.pick(self.spans(r"(?m)(?= : )|$", body)), f" {{{entry}}}")

    def deleted_line(self, body):
        span = self.pick(self.spans(r"\n.*", body))
        return span and spliced(body, span, "")

    def moved_line(self, body):
        """Takes an operation out of its parent, past its terminator or before its operands."""
        lines = body.split("\n  ")
        line = lines.pop(self.random.randrange(len(lines)))
        lines.insert(self.random.randint(0, len(lines)), line)
        return "\n  ".join(lines)

    # Those that get past the parser to the constraints and traits are drawn more often.
    MUTATIONS = (deleted_token, doubled_token, swapped_tokens, misspelt_word, misspelt_op,
                 wrong_type, lost_type, added_type, wrong_operand, retyped_operand, lost_operand,
                 added_operand, wrong_attribute, lost_attribute, added_attribute, deleted_line,
                 moved_line) + (wrong_type, retyped_operand, retyped_operand, wrong_attribute) * 2

    def mutants(self, bodies):
        return list(dict.fromkeys(
            Mutant(mutation.__name__, self.samples.function(mutated))
            for body in bodies for mutation in self.MUTATIONS
            if (mutated := mutation(self, body)) and mutated != body))
