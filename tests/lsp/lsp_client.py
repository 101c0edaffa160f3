"""A client that talks to a real language server over its standard input and output."""

from __future__ import annotations

import functools
import json
import os
import re
import select
import subprocess
from pathlib import Path
from typing import Any, Callable

Json = Any

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TOY_BIN", ROOT / "build/bin"))

# tests/wasm runs these cases on the WebAssembly build, which has no LLVM.
IS_NATIVE = "TOY_TESTS_WASM" not in os.environ

# Only turns a hang into a failure; nothing is expected to take nearly as long.
PATIENCE_SECONDS = 60

# What a full-featured editor says that it can do.
EVERYTHING: Json = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "completion": {"completionItem": {"snippetSupport": True},
                       "completionItemKind": {"valueSet": list(range(1, 26))}},
        "signatureHelp": {
            "signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}
        },
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True,
                           "symbolKind": {"valueSet": list(range(1, 27))}},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        "publishDiagnostics": {"relatedInformation": True, "tagSupport": {"valueSet": [1, 2]}},
        "rename": {"prepareSupport": True},
    },
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "workspace": {"inlayHint": {"refreshSupport": True}, "codeLens": {"refreshSupport": True}},
}


@functools.lru_cache(maxsize=1)
def line_starts(text: str) -> list[int]:
    return [0] + [match.end() for match in re.finditer(r"\r\n|\r|\n", text)]


def frame(message: Json) -> bytes:
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def call(method: str, params: Json = None, **fields: Json) -> Json:
    if params is not None:
        fields["params"] = params
    return {"jsonrpc": "2.0", "method": method, **fields}


class Client:
    def __init__(self, command: list[str] | None = None, **options: Any) -> None:
        self.process = subprocess.Popen(
            command or [str(BIN / "toy-lsp")],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, **options,
        )
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        os.set_blocking(self.input.fileno(), False)
        self.unread = bytearray()
        self.received: list[Json] = []  # and not yet taken
        self.answers: dict[str, Json] = {}  # to the server's requests, by method
        self.left_to_the_test: set[str] = set()  # the methods of those that get none at once
        self.last_id = 0
        self.capabilities: Json = {}

    def write(self, data: bytes) -> None:
        """Reads only while the server will not, so that neither waits for the other."""
        rest = memoryview(data)
        while rest := rest[self.input.write(rest) or 0:]:
            if not select.select([], [self.input], [], 0.1)[1]:
                readable, writable, _ = select.select(
                    [self.output], [self.input], [], PATIENCE_SECONDS
                )
                assert readable or writable, "the server neither reads nor writes"
                if readable:
                    self.read()

    def read(self) -> None:
        assert select.select([self.output], [], [], PATIENCE_SECONDS)[0], "the server is silent"
        chunk = os.read(self.output.fileno(), 1 << 16)
        assert chunk, f"the server ended with status {self.process.wait()}"
        self.unread += chunk

    def next_message(self) -> Json:
        while (start := self.unread.find(b"\r\n\r\n") + 4) < 4:
            self.read()
        end = start + int(self.unread[:start].split()[1])
        while len(self.unread) < end:
            self.read()
        message = json.loads(self.unread[start:end].decode())
        del self.unread[:end]
        if "method" in message and "id" in message:
            if message["method"] not in self.left_to_the_test:
                self.respond(message, result=self.answers.get(message["method"]))
        return message

    def respond(self, request: Json, **outcome: Json) -> None:
        self.write(frame({"jsonrpc": "2.0", "id": request["id"], **outcome}))

    def take(self, is_wanted: Callable[[Json], bool]) -> Json:
        for index, message in enumerate(self.received):
            if is_wanted(message):
                return self.received.pop(index)
        while not is_wanted(message := self.next_message()):
            self.received.append(message)
        return message

    def notify(self, method: str, params: Json = None) -> None:
        self.write(frame(call(method, params)))

    def start(self, method: str, params: Json = None) -> int:
        self.last_id += 1
        self.write(frame(call(method, params, id=self.last_id)))
        return self.last_id

    def reply(self, id: Json) -> Json:
        return self.take(lambda message: "method" not in message and message["id"] == id)

    def request(self, method: str, params: Json = None) -> Json:
        reply = self.reply(self.start(method, params))
        assert "result" in reply, f"{method}: {reply}"
        return reply["result"]

    def refusal(self, method: str, params: Json = None) -> Json:
        reply = self.reply(self.start(method, params))
        assert "error" in reply, f"{method}: {reply}"
        return reply["error"]

    def expect(self, method: str) -> Json:
        """The parameters of the server's next notification or request with this method."""
        return self.take(lambda message: message.get("method") == method).get("params")

    def sent_so_far(self, method: str) -> list[Json]:
        """The same for all that the messages so far have caused."""
        self.refusal("$/anything")
        found = [m.get("params") for m in self.received if m.get("method") == method]
        self.received = [m for m in self.received if m.get("method") != method]
        return found

    def initialize(self, capabilities: Json = EVERYTHING, **params: Json) -> Client:
        params = {"processId": None, "rootUri": None, "capabilities": capabilities, **params}
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})
        return self

    def wait(self) -> int:
        return self.process.wait(PATIENCE_SECONDS)

    def finish(self) -> int:
        """Ends the server in order, and returns its exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.wait()

    def close(self) -> None:
        self.input.close()
        self.output.close()
        try:
            self.wait()
        finally:
            self.process.kill()

    def memory(self, field: str = "VmRSS") -> int:
        """The server's resident size, in bytes."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024


class Buffer:
    """An open document. Offsets count Python's characters."""

    def __init__(self, client: Client, text: str, language: str = "toy", uri: str = "") -> None:
        self.client, self.text, self.language, self.version = client, text, language, 1
        self.uri = uri or f"file:///project/a.{language}"
        self.is_utf8 = client.capabilities.get("positionEncoding") == "utf-8"
        item = {"uri": self.uri, "languageId": language, "version": 1, "text": text}
        client.notify("textDocument/didOpen", {"textDocument": item})

    def units(self, text: str) -> int:
        if self.is_utf8:
            return len(text.encode("utf-8", "surrogatepass"))
        return len(text.encode("utf-16-le", "surrogatepass")) // 2

    def position(self, offset: int) -> Json:
        before = self.text[:offset]
        line = before.count("\n") + before.count("\r") - before.count("\r\n")
        start = max(before.rfind("\n"), before.rfind("\r")) + 1
        return {"line": line, "character": self.units(before[start:])}

    def range(self, start: int, end: int) -> Json:
        return {"start": self.position(start), "end": self.position(end)}

    def offset(self, position: Json) -> int:
        """Fails for a position that is not exactly one of the text's."""
        offset, units = line_starts(self.text)[position["line"]], position["character"]
        while units > 0:
            assert self.text[offset] not in "\r\n", f"{position} is past the end of its line"
            units -= self.units(self.text[offset])
            offset += 1
        assert units == 0, f"{position} is inside a character"
        return offset

    def at(self, range: Json) -> str:
        return self.text[self.offset(range["start"]):self.offset(range["end"])]

    def edited(self, edits: list[Json]) -> str:
        text = self.text
        spans = [(self.offset(e["range"]["start"]), self.offset(e["range"]["end"]), index)
                 for index, e in enumerate(edits)]
        for start, end, index in sorted(spans, reverse=True):
            text = text[:start] + edits[index]["newText"] + text[end:]
        return text

    def change(self, start: int, end: int, new: str) -> Json:
        """Changes our copy, and returns what would tell the server."""
        change = {"range": self.range(start, end), "text": new}
        self.text = self.text[:start] + new + self.text[end:]
        return change

    def change_message(self, *changes: Json) -> bytes:
        self.version += 1
        item = {"uri": self.uri, "version": self.version}
        params = {"textDocument": item, "contentChanges": changes}
        return frame(call("textDocument/didChange", params))

    def splice(self, start: int, end: int, new: str) -> None:
        self.client.write(self.change_message(self.change(start, end, new)))

    def replace(self, old: str, new: str) -> None:
        start = self.text.index(old)
        self.splice(start, start + len(old), new)

    def diagnostics(self) -> list[Json]:
        """Waits for those of the current version."""
        def is_current(message: Json) -> bool:
            params = message.get("params") or {}
            return "diagnostics" in params and (
                (params["uri"], params["version"]) == (self.uri, self.version)
            )

        found: list[Json] = self.client.take(is_current)["params"]["diagnostics"]
        return found

    def params(self, offset: int | None = None, **params: Json) -> Json:
        if offset is not None:
            params["position"] = self.position(offset)
        return {"textDocument": {"uri": self.uri}, **params}

    def ask(self, method: str, offset: int | None = None, **params: Json) -> Json:
        name = method if method.startswith("toy/") else f"textDocument/{method}"
        return self.client.request(name, self.params(offset, **params))

    def command(self, name: str, *arguments: Json) -> Json:
        """The parameters of `workspace/executeCommand`."""
        return {"command": name, "arguments": [self.uri, *arguments]}

    def close(self) -> None:
        self.client.notify("textDocument/didClose", self.params())
        self.diagnostics()
