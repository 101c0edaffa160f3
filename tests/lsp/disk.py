"""Requests about files that the client does not have open."""

import os
import tempfile
import time
from pathlib import Path

from fresh_open import AT_A_POSITION, OF_THE_TEXT
from harness import ServerTest
from lsp_client import Buffer

EXECUTE = "workspace/executeCommand"
INVALID_PARAMS = -32602
TOY = "def flip(x) { return transpose(x); } # 🙂\ndef main() { print(flip([[1, 2]])); }\n"
MLIR = "func.func private @flip()\nfunc.func @main() {\n  call @flip() : () -> ()\n  return\n}\n"


class DiskTest(ServerTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" é")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        self.client = self.connect(initializationOptions={"showsRunOutput": True})

    def saved(self, text, language="toy"):
        """An open buffer. Its file has the same text, after a byte order mark."""
        self.path = self.root / f"a.{language}"
        self.path.write_text(text, "utf-8-sig")
        return Buffer(self.client, text, language, self.path.as_uri())

    def close(self, buffer):
        buffer.diagnostics()
        buffer.close()


class ClosedFiles(DiskTest):
    def answers(self, buffer):
        at, whole = buffer.text.rindex("flip"), buffer.range(0, len(buffer.text))
        params = buffer.params(at, newName="other", range=whole, positions=[buffer.position(at)],
                               context={"includeDeclaration": True, "diagnostics": []})
        return {method: self.client.request(f"textDocument/{method}", params)
                for method in AT_A_POSITION + OF_THE_TEXT}

    def test_every_answer_is_that_of_the_open_file(self):
        for text, language in ((TOY, "toy"), (MLIR, "mlir")):
            buffer = self.saved(text, language)
            while_open = self.answers(buffer)
            self.assertTrue(while_open["definition"])
            self.close(buffer)
            self.assertEqual(self.answers(buffer), while_open)
            self.assertEqual(self.client.sent_so_far("textDocument/publishDiagnostics"), [])

    def test_a_call_hierarchy_outlives_its_editor(self):
        buffer = self.saved(TOY)
        (flip,) = buffer.ask("prepareCallHierarchy", TOY.index("flip"))
        self.close(buffer)
        (caller,) = self.client.request("callHierarchy/incomingCalls", {"item": flip})
        self.assertEqual(caller["from"]["name"], "main")
        (callee,) = self.client.request("callHierarchy/outgoingCalls", {"item": caller["from"]})
        self.assertEqual(callee["to"], flip)

    def test_the_open_text_counts_and_after_closing_the_disks(self):
        def printed():
            return self.client.request(EXECUTE, buffer.command("toy.run"))["output"].split()

        buffer = self.saved(TOY)
        buffer.replace("1", "7")
        self.assertEqual(printed(), ["7.000000", "2.000000"])
        self.close(buffer)
        self.assertEqual(printed(), ["1.000000", "2.000000"])
        self.path.write_text(TOY.replace("1", "3"))
        self.assertEqual(printed(), ["3.000000", "2.000000"])
        self.assertIsNone(buffer.ask("toy/passes")["version"])
        self.assertIsNone(buffer.ask("toy/stage", index=0)["version"])

    def test_what_changes_a_text_needs_it_open(self):
        buffer = self.saved(TOY)
        self.close(buffer)
        choice = buffer.command("toy.chooseInstance", "flip", "flip(<1, 2>)")
        self.assertIn("not open", self.client.refusal(EXECUTE, choice)["message"])
        buffer.replace("1", "2")
        self.assertIn("not open", self.client.expect("window/logMessage")["message"])

    def test_what_cannot_be_read_is_refused_with_the_reason(self):
        os.mkfifo(self.root / "pipe.toy")
        (self.root / "large.toy").write_text("#" * ((16 << 20) + 1))
        for uri, reason in (((self.root / "none.toy").as_uri(), "No such file"),
                            ((self.root / "pipe.toy").as_uri(), "not a regular file"),
                            ((self.root / "large.toy").as_uri(), "16 MiB"),
                            (self.root.as_uri(), "not a regular file"),
                            ("file://elsewhere/a.toy", "not a file of this machine"),
                            ("untitled:1", "not a file of this machine")):
            error = self.client.refusal("textDocument/foldingRange", {"textDocument": {"uri": uri}})
            self.assertEqual(error["code"], INVALID_PARAMS)
            self.assertIn(reason, error["message"])


class Uris(DiskTest):
    def names(self, client):
        return sorted(s["name"] for s in client.request("workspace/symbol", {"query": ""}))

    def test_each_spelling_names_the_same_folder_and_file(self):
        self.saved(TOY)
        for start in ("file:", "file://localhost", "FILE://"):
            folder = self.root.as_uri().replace("file://", start)
            client = self.connect(rootUri=folder + "/", workspaceFolders=[])
            self.assertEqual(self.names(client), ["flip", "main"])
            buffer = Buffer(client, "def unsaved() {}", uri=f"{folder}/a.toy")
            self.assertEqual(self.names(client), ["unsaved"])
            other_spelling = {"uri": self.path.as_uri()}
            (found,) = buffer.ask("definition", 4, textDocument=other_spelling)
            self.assertEqual(found["uri"], buffer.uri)
            self.close(buffer)
            event = {"added": [], "removed": [{"uri": self.root.as_uri(), "name": ""}]}
            client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
            self.assertEqual(self.names(client), [])

    def test_a_file_that_changes_at_once_and_keeps_its_size_is_read_again(self):
        client = self.connect(rootUri=self.root.as_uri())
        path = self.root / "b.toy"
        second = int(time.time() + 3600) * 10**9  # not yet over, however slow the test
        for nanoseconds, name in enumerate(("one", "two")):
            path.write_text(f"def {name}() {{}}")
            os.utime(path, ns=(second, second + nanoseconds))
            self.assertEqual(self.names(client), [name])
