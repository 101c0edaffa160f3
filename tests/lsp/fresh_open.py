"""After any series of edits, every answer equals that of a fresh open.

TOY_SEEDS=FIRST:END runs other series than the usual ones.
"""

import os
import re
from random import Random

from harness import ServerTest
from lsp_client import EVERYTHING, Buffer
from typist import examples, outside_line_end, random_edit, random_offset

SEEDS = range(*map(int, os.environ.get("TOY_SEEDS", "0:40").split(":")))
STEPS = 20
BATCHES = [1] * 12 + [3] * 6 + [20]  # changes in one message
AT_A_POSITION = ["hover", "definition", "references", "documentHighlight", "prepareRename",
                 "rename", "prepareCallHierarchy", "completion", "signatureHelp"]
OF_THE_TEXT = ["inlayHint", "codeAction", "codeLens", "documentSymbol", "semanticTokens/full",
               "foldingRange", "selectionRange", "formatting"]


def answers(buffer, offsets):
    client = buffer.client
    found = {"diagnostics": buffer.diagnostics()}
    params = buffer.params(range=buffer.range(0, len(buffer.text)),
                           positions=[buffer.position(offset) for offset in offsets])
    questions = {method: (method, params) for method in OF_THE_TEXT}
    for offset in offsets:
        params = buffer.params(offset, newName="x", context={"includeDeclaration": True})
        questions |= {f"{method} at {offset}": (method, params) for method in AT_A_POSITION}
    ids = {name: client.start(f"textDocument/{method}", params)
           for name, (method, params) in questions.items()}
    for name, id in ids.items():
        reply = client.reply(id)
        found[name] = reply.get("error") or reply["result"]
    return found


def check_ranges(buffer, value):
    """Every range in an answer lies in the text, between characters, and runs forward."""
    if isinstance(value, dict) and "start" in value:
        assert buffer.offset(value["start"]) <= buffer.offset(value["end"]), value
    elif isinstance(value, (dict, list)):
        for part in value.values() if isinstance(value, dict) else value:
            check_ranges(buffer, part)


class FreshOpen(ServerTest):
    def edit(self, random, buffer, undo):
        """Undoing often keeps the text near a correct one, where there is most to cache."""
        if undo and random.random() < 0.45:
            return buffer.change(*undo.pop())
        start, end, new = random_edit(random, buffer.text)
        old = buffer.text[start:end]
        change = buffer.change(start, end, new)
        end = start + len(new)
        if all(outside_line_end(buffer.text, offset) == offset for offset in (start, end)):
            undo.append((start, end, old))
        else:
            undo.clear()
        return change

    def check_series(self, seed, edited_client, fresh_client):
        random, undo = Random(seed), []
        language, text = random.choice(examples())
        edited = Buffer(edited_client, text, language)
        edited.diagnostics()
        for step in range(STEPS):
            changes = [self.edit(random, edited, undo) for _ in range(random.choice(BATCHES))]
            edited_client.write(edited.change_message(*changes))
            names = [word.start() for word in re.finditer(r"\w+(?!.*out:)", edited.text)] or [0]
            offsets = [random.choice(names), random_offset(random, edited.text)]
            found = answers(edited, offsets)
            expected = answers(Buffer(fresh_client, edited.text, language), offsets)
            for name in expected:
                where = f"{name}, in step {step} of seed {seed}, on {edited.text!r}"
                self.assertEqual(found[name], expected[name], where)
            check_ranges(edited, found)

    def connect_alone(self, capabilities):
        """Without upstream's dialects, which come later, and stay once a text has named them."""
        client = self.spawn(env={**os.environ, "TOY_TBLGEN": os.devnull})
        return self.ending_in_order(client.initialize(capabilities))

    def test_every_answer(self):
        utf8 = {**EVERYTHING, "general": {"positionEncodings": ["utf-8"]}}
        pairs = [(self.connect_alone(each), self.connect_alone(each))
                 for each in (EVERYTHING, utf8)]
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.check_series(seed, *pairs[seed % 2])
