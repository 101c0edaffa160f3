"""Dialects that toyc loads from TableGen, judged by the C++ that MLIR makes of the same files."""

import collections
import re
import unittest

from compilers import seeds
from mutating import Mutator
from sampling import GENERIC, HERE, Disagreements, Reader, Samples, normalized

# toyc prints no aliases, and with this flag neither does MLIR.
NO_ALIASES = "--mlir-print-local-scope"
LAB_OPT = Reader("lab-opt", NO_ALIASES, may_crash=True)
LAB_TOYC = Reader("toyc", f"--td={HERE}/lab/LabOps.td", "-I", f"{HERE}/lab", batch=150)
MLIR_OPT = Reader("mlir-opt", NO_ALIASES, may_crash=True)
UPSTREAM_TOYC = Reader("toyc", "--upstream", batch=150)


# MLIR takes these only by losing or misreading a part of the text: a property that the dictionary
# gives again, runs of operands that were declared equally long, a `[[1]]` with nowhere to go.
RIGHTLY_REFUSED = re.compile(r"the attribute '\w+' needs a name of its own|'lab.zip' op needs its"
                             r" groups of operands to be equally|expected an integer, found '\['")


class Judged(unittest.TestCase):
    def setUp(self):
        self.found = Disagreements()

    def accepted(self, judge, sources, *flags):
        readings = judge.read(sources, *flags)
        for source, reading in zip(sources, readings):
            self.assertTrue(reading and reading.text, f"the judge refuses\n{source}{reading}")
        return readings

    def check_samples(self, samples, judge, toyc):
        sources = samples.functions()
        for form in ([], [GENERIC]):
            expected = self.accepted(judge, sources, *form)
            printed = toyc.read(sources, *form)
            for source, theirs, ours in zip(sources, expected, printed):
                self.found.compare(source, theirs, ours)
                if ours.text and ours.messages:
                    self.found.add("a valid sample gets a warning", source, ours.messages[0])
            # Each reads what the other has printed, and prints it in the other form. MLIR's text
            # has its aliases here.
            other_form = [] if form else [GENERIC]
            for readings in (Reader(judge.command[0]).read(sources, *form), printed):
                texts = [reading.text for reading in readings if reading.text]
                for text, theirs, ours in zip(texts, judge.read(texts, *other_form),
                                              toyc.read(texts, *other_form)):
                    if theirs and theirs.text:
                        self.found.compare(text, theirs, ours)
                    else:
                        self.found.add("MLIR cannot read what was printed", text, theirs)
        self.found.assert_none()

    def judged_mutants(self, samples, judge, toyc, count):
        """Each mutant with both readings, but for those few on which MLIR crashes."""
        # MLIR prints a DynamicIndexList from beyond its operands if their numbers differ. Only a
        # verifier in C++ would keep it from that, and only the generic form can make them differ.
        bodies = samples.bodies + [body for body in samples.generic_bodies(judge)
                                   if not body.startswith(('"lab.slice"', '"lab.tile"'))]
        for seed in seeds(count):
            mutants = Mutator(samples, seed).mutants(bodies)
            sources = [mutant.source for mutant in mutants]
            verdicts = [each for each in zip(mutants, judge.read(sources), toyc.read(sources))
                        if each[1]]
            accepted = sum(bool(theirs.text) for _, theirs, _ in verdicts)
            self.assertGreater(min(accepted, len(verdicts) - accepted), len(mutants) / 20)
            yield from verdicts


class Lab(Judged):
    samples = Samples("lab")

    def test_the_samples_leave_nothing_out(self):
        operations, others = ((HERE / "lab" / name).read_text()
                              for name in ("LabOps.td", "LabBase.td"))
        names = re.findall(r'(?m)^def Lab_\w+Op : \w+<(?:Lab_Dialect, )?"(\w+)"', operations)
        self.assertEqual(len(names), len(re.findall(r"(?m)^def Lab_\w+Op\b", operations)))
        names += re.findall(r'(?:Lab_(?:Type|Attr)<"\w+", |mnemonic = )"(\w+)"', others)
        used = re.findall(r"lab[.<](\w+)", "\n".join(self.samples.bodies))
        self.assertEqual(set(names) - set(used), {"echo"})

    def test_samples(self):
        self.check_samples(self.samples, LAB_OPT, LAB_TOYC)

    def test_syntax_in_cpp_is_tolerated_and_its_generic_form_checked(self):
        custom, *generic = map(self.samples.function, [
            "%r = lab.echo %i32 : i32", '%r = "lab.echo"(%i32) : (i32) -> i32',
            '%r = "lab.echo"() : () -> i32'])
        self.accepted(LAB_OPT, [custom])
        self.accepted(LAB_TOYC, [custom])
        for each in zip(generic, LAB_OPT.read(generic, GENERIC), LAB_TOYC.read(generic, GENERIC)):
            self.found.compare(*each)
        self.found.assert_none()

    def test_rules(self):
        sources = Samples("rules").functions()
        for source, before, theirs, ours in zip(
                sources, self.accepted(LAB_OPT, sources),
                self.accepted(LAB_OPT, sources, "--lab-rules"),
                LAB_TOYC.read(sources, "--apply-rules")):
            self.assertNotEqual(normalized(before.text), normalized(theirs.text))
            if normalized(theirs.text) != normalized(ours.text):
                self.found.add(f"rules, case {sources.index(source) + 1}", source,
                               f"MLIR: {theirs.text}toyc: {ours.text or ours.messages}")
        self.found.assert_none()

    def test_mutants(self):
        for mutant, theirs, ours in self.judged_mutants(self.samples, LAB_OPT, LAB_TOYC, 2):
            if not any(map(RIGHTLY_REFUSED.search, ours.messages)):
                self.found.compare(mutant.source, theirs, ours)
        self.found.assert_none()


class Upstream(Judged):
    """These have verifiers in C++, so MLIR may refuse more than we do."""

    samples = Samples("upstream")
    MISTAKES = {"misspelt_op": "misspelt ops", "lost_operand": "lost operands",
                "wrong_type": "wrong types", "retyped_operand": "wrong types",
                "wrong_operand": "wrong types"}

    def test_samples(self):
        self.check_samples(self.samples, MLIR_OPT, UPSTREAM_TOYC)

    def test_mutants(self):
        refused, missed = collections.Counter(), collections.defaultdict(list)
        for mutant, theirs, ours in self.judged_mutants(self.samples, MLIR_OPT, UPSTREAM_TOYC, 2):
            if theirs.text:
                self.found.compare(mutant.source, theirs, ours)
            elif mistake := self.MISTAKES.get(mutant.kind):
                refused[mistake] += 1
                # Versions of MLIR differ in their operations, so an unknown one is a warning.
                if ours.text and not (mutant.kind == "misspelt_op" and ours.messages):
                    missed[mistake].append((mutant.source, theirs.messages[:1]))
        self.assertEqual(set(refused), set(self.MISTAKES.values()))
        for mistake, cases in missed.items():
            if len(cases) >= refused[mistake] / 10:
                for case in cases:
                    self.found.add(f"too many of {refused[mistake]} {mistake} are missed", *case)
        self.found.assert_none()
