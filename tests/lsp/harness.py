"""What the server's tests share. In a fixture, | is the cursor and «these» are expected ranges."""

import re
import unittest

from lsp_client import EVERYTHING, IS_NATIVE, Buffer, Client

native_only = unittest.skipUnless(IS_NATIVE, "only the native build has this")


class ServerTest(unittest.TestCase):
    maxDiff = None
    language = "toy"

    def spawn(self, *arguments, **options):
        client = Client(*arguments, **options)
        self.addCleanup(client.close)
        return client

    def connect(self, capabilities=EVERYTHING, **params):
        return self.ending_in_order(self.spawn().initialize(capabilities, **params))

    def ending_in_order(self, client):
        """A leak or a late crash then fails the test that caused it."""
        self.addCleanup(lambda: self.assertEqual(client.finish(), 0))
        return client

    def open(self, fixture, client=None):
        """Sets `cursor`, and `marked` to the expected ranges."""
        if not client and not hasattr(self, "client"):
            self.client = self.connect()
        text, spans, self.cursor = "", [], None
        for part in re.split("([|«»])", fixture):
            if part == "|":
                self.cursor = len(text)
            elif part in ("«", "»"):
                spans.append(len(text))
            else:
                text += part
        self.buffer = Buffer(client or self.client, text, self.language)
        self.marked = [self.buffer.range(*span) for span in zip(spans[::2], spans[1::2])]
        self.diagnostics = self.buffer.diagnostics()
        return self.buffer

    def ask(self, method, fixture, **params):
        return self.open(fixture).ask(method, self.cursor, **params)

    def hover(self, fixture):
        found = self.ask("hover", fixture)
        return found and found["contents"]["value"]

    def with_hints(self):
        """The open text, with each hint in its place between ‹ and ›."""
        buffer = self.buffer
        hints = buffer.ask("inlayHint", range=buffer.range(0, len(buffer.text)))
        return buffer.edited([
            {"range": dict.fromkeys(("start", "end"), hint["position"]),
             "newText": f"‹{hint['label']}›"}
            for hint in hints
        ])

    def completions(self, fixture):
        items = self.ask("completion", fixture)["items"]
        return [item["label"] for item in sorted(items, key=lambda item: item["sortText"])]

    def actions(self, fixture, *only):
        buffer = self.open(fixture)
        context = {"diagnostics": [], "only": only} if only else {"diagnostics": []}
        cursor = buffer.range(self.cursor, self.cursor)
        return buffer.ask("codeAction", range=cursor, context=context)

    def fixes(self, fixture):
        """From each title to the text that the action leaves."""
        return {
            action["title"]: self.buffer.edited(action["edit"]["changes"][self.buffer.uri])
            for action in self.actions(fixture, "quickfix", "refactor")
        }

    def tokens(self, fixture):
        buffer = self.open(fixture)
        legend = self.client.capabilities["semanticTokensProvider"]["legend"]
        data = buffer.ask("semanticTokens/full")["data"]
        found, line, column = [], 0, 0
        for down, right, length, kind, modifiers in zip(*[iter(data)] * 5):
            line, column = line + down, right + (0 if down else column)
            text = buffer.at({"start": {"line": line, "character": column},
                              "end": {"line": line, "character": column + length}})
            flags = [name for i, name in enumerate(legend["tokenModifiers"]) if modifiers >> i & 1]
            found.append(" ".join([text, legend["tokenTypes"][kind], *flags]))
        return found

    def outline(self, fixture):
        def names(symbols):
            return {symbol["name"]: names(symbol.get("children", [])) for symbol in symbols}

        return names(self.ask("documentSymbol", fixture))

    def calls(self, fixture, direction):
        (item,) = self.ask("prepareCallHierarchy", fixture)
        edges = self.client.request(f"callHierarchy/{direction}Calls", {"item": item})
        self.assertEqual([r for edge in edges for r in edge["fromRanges"]], self.marked)
        return [edge["from" if direction == "incoming" else "to"]["name"] for edge in edges]

    def selections(self, fixture):
        buffer = self.open(fixture)
        (selection,) = buffer.ask("selectionRange", positions=[buffer.position(self.cursor)])
        texts = []
        while selection:
            texts.append(buffer.at(selection["range"]))
            selection = selection.get("parent")
        return texts

    def folds(self, fixture):
        return [(fold["startLine"], fold["endLine"]) for fold in self.ask("foldingRange", fixture)]

    def rename_refusal(self, fixture, name):
        params = self.open(fixture).params(self.cursor, newName=name)
        return self.client.refusal("textDocument/rename", params)["message"]

    def assert_marked(self, results):
        self.assertEqual([result["range"] for result in results], self.marked)

    def assert_name(self, fixture, new_name, definition=0):
        """The marks are all mentions of the name at the cursor."""
        self.assert_marked(self.ask("references", fixture, context={"includeDeclaration": True}))
        buffer, cursor = self.buffer, self.cursor
        self.assert_marked(buffer.ask("documentHighlight", cursor))
        (found,) = buffer.ask("definition", cursor)
        self.assertEqual(found, {"uri": buffer.uri, "range": self.marked[definition]})
        uses = buffer.ask("references", cursor, context={"includeDeclaration": False})
        self.assertEqual([use["range"] for use in uses],
                         [mark for mark in self.marked if mark != found["range"]])
        self.assertIn(buffer.ask("prepareRename", cursor)["range"], self.marked)
        edits = buffer.ask("rename", cursor, newName=new_name)["changes"][buffer.uri]
        self.assertEqual(buffer.edited(edits), re.sub("«.*?»", new_name, fixture).replace("|", ""))
