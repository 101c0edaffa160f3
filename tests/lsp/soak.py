"""The server over a long session, and with a client that falls behind.

TOY_SOAK_EDITS=100000 makes the soak as long as weeks of typing.
"""

import os
import time
from pathlib import Path
from random import Random

from harness import ServerTest
from lsp_client import Buffer, call, frame
from typist import examples, random_edit, random_offset

EDITS = int(os.environ.get("TOY_SOAK_EDITS", "6000"))
FILES = 200
CANCELLED, FAILED = -32800, -32803  # a pass view of broken text may fail
METHODS = ["hover", "completion", "inlayHint", "codeAction", "semanticTokens/full", "references"]
# The sanitizers hold freed memory back, and find leaks by themselves.
MEASURES_MEMORY = not os.environ.get("TOY_SANITIZED")


class Soak(ServerTest):
    def burst(self, random, buffer):
        """Edits and their undoing, with requests between them. Returns the number of edits."""
        client, data, ids, original = buffer.client, b"", [], buffer.text
        count = random.randint(1, 20)
        for _ in range(count):
            data += buffer.change_message(buffer.change(*random_edit(random, buffer.text)))
            if random.random() < 0.3:
                client.last_id += 1
                ids.append(client.last_id)
                params = buffer.params(random_offset(random, buffer.text),
                                       range=buffer.range(0, len(buffer.text)))
                is_view = random.random() < 0.005
                method = "toy/passes" if is_view else f"textDocument/{random.choice(METHODS)}"
                data += frame(call(method, params, id=ids[-1]))
            if ids and random.random() < 0.15:
                data += frame(call("$/cancelRequest", {"id": random.choice(ids)}))
        data += buffer.change_message(buffer.change(0, len(buffer.text), original))
        client.write(data)
        for id in ids:
            error = client.reply(id).get("error")
            self.assertTrue(not error or error["code"] in (CANCELLED, FAILED), error)
        self.assertEqual(buffer.diagnostics(), buffer.expected)
        self.assertEqual([m for m in client.received if "method" not in m], [], "a second reply")
        client.received.clear()
        return count + 1

    def test_no_growth_and_no_lost_reply(self):
        random, client, buffers = Random(1), self.connect(), []
        for index in range(FILES):
            language, text = random.choice(examples())
            buffers.append(Buffer(client, text, language, f"file:///{index}.{language}"))
            buffers[-1].expected = buffers[-1].diagnostics()

        def open_descriptors():
            for buffer in buffers:
                while client.request("toy/dialects", buffer.params())["isLoading"]:
                    time.sleep(0.01)
            return len(list(Path(f"/proc/{client.process.pid}/fd").iterdir()))

        open_at_first, sizes = open_descriptors(), []
        for _ in range(4):
            edits = 0
            while edits < EDITS / 4:
                edits += self.burst(random, random.choice(buffers))
            sizes.append(client.memory())
        print("resident MB after each quarter:", *(f"{size / 1e6:.1f}" for size in sizes))
        self.assertEqual(open_descriptors(), open_at_first)
        if MEASURES_MEMORY:
            self.assertLess(sizes[-1], sizes[1] * 1.1 + 2e6)


class SlowClient(ServerTest):
    def flood(self, client):
        """Asks for 30 MB of answers, and reads none."""
        self.buffer = Buffer(client, "def main() { print(1); }\n" + "#\n#\n\n" * 1000)
        self.buffer.diagnostics()
        self.size_before = client.memory()
        return [client.start("textDocument/foldingRange", self.buffer.params()) for _ in range(600)]

    def test_one_that_stops_reading_gets_every_answer_later(self):
        client = self.connect()
        ids = self.flood(client)
        for _ in range(200):
            self.buffer.splice(0, 0, " ")
        self.assertEqual({len(client.reply(id)["result"]) for id in ids}, {1000})
        self.assertEqual(self.buffer.diagnostics(), [])
        self.assertEqual(client.received, [], "diagnostics of older versions")
        if MEASURES_MEMORY:
            self.assertLess(client.memory("VmHWM"), self.size_before + 20e6)

    def test_one_that_never_reads_again_does_not_keep_the_server(self):
        client = self.spawn().initialize()
        self.flood(client)
        client.input.close()
        self.assertEqual(client.wait(), 1)
