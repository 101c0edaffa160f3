"""Sessions of an editor, as the corpus that server.c starts from."""

import json
import re
from random import Random

from fresh_open import AT_A_POSITION, OF_THE_TEXT
from lsp_client import EVERYTHING, call
from typist import PIECES, examples


def session(random, language, text):
    text = re.sub(r"(?m)^ *(#|//) .*\n", "", text)
    lines = text.splitlines()

    def position():
        line = random.randrange(len(lines))
        return {"line": line, "character": random.randint(0, len(lines[line]))}

    document = {"textDocument": {"uri": "a"}}
    yield call("initialize", {"capabilities": random.choice([EVERYTHING, {}])}, id=0)
    yield call("textDocument/didOpen",
               {"textDocument": {"uri": "a", "languageId": language, "text": text}})
    for method in random.sample(AT_A_POSITION + OF_THE_TEXT, 3):
        at = position()
        change = {"range": {"start": at, "end": at}, "text": random.choice(PIECES)}
        yield call("textDocument/didChange", {**document, "contentChanges": [change]})
        params = {"position": at, "newName": "x"} if method in AT_A_POSITION else {
            "range": {"start": position(), "end": position()}, "positions": [at]}
        yield call(f"textDocument/{method}", {**document, **params}, id=1)
    item = {"uri": "a", "selectionRange": {"start": position()}}
    yield random.choice([
        call("callHierarchy/incomingCalls", {"item": item}, id=2),
        call("callHierarchy/outgoingCalls", {"item": item}, id=2),
        call("workspace/symbol", {"query": "a"}, id=2),
        call("workspace/executeCommand", {"command": "toy.run", "arguments": ["a"]}, id=2),
        call("workspace/executeCommand",
             {"command": "toy.chooseInstance", "arguments": ["a", "gram", "gram(<1, 3>)"]}, id=2),
        call("toy/stage", {**document, "index": 1, "pipeline": "cse"}, id=2),
        call("toy/stage", {**document, "index": 0, "alignedWith": 1}, id=2),
        call("toy/passCatalog", id=2),
        call("workspace/didChangeConfiguration", {"settings": {"hints": {"shapes": False}}}),
        call("textDocument/didClose", document),
    ])
    yield call("$/cancelRequest", {"id": 2})


def sessions():
    for seed in range(100):
        random = Random(seed)
        messages = session(random, *random.choice(examples()))
        lines = [json.dumps(message, separators=(",", ":")) for message in messages]
        yield "\n".join(lines) + "\n!Content-Length: 2~~{}\n"
