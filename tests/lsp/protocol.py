"""The base protocol, synchronization, capabilities and settings."""

import json
import os
import signal
import subprocess

from harness import ServerTest, native_only
from lsp_client import Buffer, call, frame

PARSE, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, CANCELLED = -32002, -32800
UTF8 = {"general": {"positionEncodings": ["utf-8", "utf-16"]}}
PUBLISH = "textDocument/publishDiagnostics"
PROGRAM = "def main() {\n  var a = [1, 2];\n  print(a);\n}\n"


def send_at_once(client, data):
    """All of it is there when the server next reads."""
    client.process.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, client.process.pid, os.WSTOPPED)
    client.write(data)
    client.process.send_signal(signal.SIGCONT)


class Lifecycle(ServerTest):
    def test_before_initialize_requests_fail_and_notifications_are_dropped(self):
        client = self.spawn()
        buffer = Buffer(client, PROGRAM)
        self.assertEqual(client.refusal("shutdown")["code"], NOT_INITIALIZED)
        client.initialize()
        self.assertIn("not open", client.refusal("toy/passes", buffer.params())["message"])
        self.assertEqual(client.refusal("initialize", {})["code"], INVALID_REQUEST)

    def test_after_shutdown_requests_fail_and_exit_gives_0(self):
        client = self.spawn().initialize()
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(client.refusal("workspace/symbol", {"query": ""})["code"], INVALID_REQUEST)
        client.notify("exit")
        self.assertEqual(client.wait(), 0)

    def test_exit_without_shutdown_gives_1(self):
        for client in (self.spawn(), self.spawn().initialize()):
            client.notify("exit")
            self.assertEqual(client.wait(), 1)

    def test_what_came_before_the_end_of_input_is_answered(self):
        client = self.spawn().initialize()
        buffer = Buffer(client, PROGRAM)
        id = client.start("textDocument/foldingRange", buffer.params())
        client.input.close()
        self.assertEqual((buffer.diagnostics(), len(client.reply(id)["result"])), ([], 1))
        self.assertEqual(client.wait(), 1)

    def test_a_client_that_vanishes_mid_message(self):
        for start in (b"Content-Len", b'Content-Length: 99\r\n\r\n{"jsonrpc'):
            client = self.spawn().initialize()
            client.write(start)
            client.input.close()
            self.assertEqual(client.wait(), 1)

    @native_only  # Node sees that a pipe has closed only when it writes
    def test_a_client_that_closes_only_its_reading_end(self):
        client = self.spawn().initialize()
        client.output.close()
        self.assertEqual(client.wait(), 1)

    def test_the_end_of_the_clients_process(self):
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
            client = self.spawn().initialize(processId=editor.pid)
        self.assertEqual(client.wait(), 1)


class Messages(ServerTest):
    def setUp(self):
        self.client = self.connect()

    def assert_refused(self, data, code, id=None):
        self.client.write(data)
        error = self.client.reply(id)["error"]
        self.assertEqual(error["code"], code, data[:80])
        return error["message"]

    def test_ids_come_back_as_they_were(self):
        for id in (0, -1, 2**31 - 1, "", "7", 'é"\0\n🙂'):
            self.assert_refused(frame(call("no/such", id=id)), NO_METHOD, id)

    def test_bad_json(self):
        for body in (b"", b"{not json", b"{} {}", b'"\\uZZZZ"', b'"\\', b"[" * 100_000, b"\0"):
            self.assert_refused(frame(body), PARSE)

    def test_json_that_is_no_request(self):
        for message in ([], 7, None, {}, call("shutdown", id=[1]), call("shutdown", id=None)):
            self.assert_refused(frame(message), INVALID_REQUEST)
        for message in ({"id": 5}, {"id": 5, "method": 1}, {"id": 5, "METHOD": "shutdown"}):
            self.assert_refused(frame(message), INVALID_REQUEST, 5)

    def test_unknown_notifications_and_stray_responses_get_no_reply(self):
        self.client.notify("$/unknown")
        self.client.notify("shutdown")
        self.client.write(frame({"id": 99, "result": None}) + frame({"id": None, "error": {}}))
        self.client.sent_so_far("")
        self.assertEqual(self.client.received, [])

    def test_bad_parameters(self):
        good = self.open(PROGRAM).params()
        for method, params in (
            ("textDocument/hover", None),
            ("textDocument/hover", [good]),
            ("textDocument/hover", good),
            ("textDocument/hover", {**good, "position": {"line": -1, "character": 0}}),
            ("textDocument/hover", {**good, "position": {"line": 0.5, "character": 0}}),
            ("textDocument/hover", {"textDocument": {"uri": "file:///other.toy"}}),
            ("textDocument/inlayHint", {**good, "range": {"start": 1}}),
            ("textDocument/rename", self.buffer.params(4)),
            ("textDocument/selectionRange", {**good, "positions": [7]}),
            ("callHierarchy/incomingCalls", {"item": {"uri": self.buffer.uri}}),
            ("workspace/symbol", {}),
            ("workspace/executeCommand", {"command": "toy.run"}),
            ("workspace/executeCommand", self.buffer.command("toy.other")),
            ("workspace/executeCommand", self.buffer.command("toy.showStage", 1)),
            ("workspace/executeCommand", self.buffer.command("toy.chooseInstance")),
            ("toy/stage", good),
            ("toy/stage", {**good, "index": 0, "alignedWith": "cse"}),
            ("toy/stage", {**good, "index": 0, "alignedWith": -1}),
            ("toy/passes", {**good, "pipeline": ["cse"]}),
        ):
            self.assertEqual(self.client.refusal(method, params)["code"], INVALID_PARAMS, params)

    def test_a_bad_notification_is_logged(self):
        self.client.notify("textDocument/didOpen", {"textDocument": {"uri": 1}})
        self.assertIn("didOpen", self.client.expect("window/logMessage")["message"])

    def test_headers_in_any_case_and_order_and_a_byte_at_a_time(self):
        body = json.dumps(call("no/such", id="x")).encode()
        for byte in b"Content-Type: a\r\ncontent-length:%d\r\nX: y\r\n\r\n%b" % (len(body), body):
            self.client.write(bytes([byte]))
        self.assertEqual(self.client.reply("x")["error"]["code"], NO_METHOD)

    def test_the_server_finds_the_next_message_after_a_bad_header(self):
        for header in (b"X: y", b"Content-Length: -1", b"Content-Length: " + b"9" * 30):
            self.assertIn("Content-Length", self.assert_refused(header + b"\r\n\r\n{}", PARSE))
        self.assert_refused(b'Content-Length: 3\r\n\r\n{"too": "short"}', PARSE)
        self.assert_refused(b"x" * 100_000 + frame(call("no/such", id=1)), NO_METHOD, 1)

    def test_the_limit_on_messages(self):
        body = json.dumps(call("no/such", id="x")).encode().ljust(64 << 20)
        self.assert_refused(frame(body), NO_METHOD, "x")
        self.assertIn("64 MiB", self.assert_refused(frame(body + b" "), PARSE))

    def test_a_waiting_request_can_be_cancelled(self):
        params = self.open(PROGRAM).params(4)
        hovers = b"".join(frame(call("textDocument/hover", params, id=id)) for id in ("9", 9))
        send_at_once(self.client, hovers + frame(call("$/cancelRequest", {"id": "9"})))
        self.assertEqual(self.client.reply("9")["error"]["code"], CANCELLED)
        self.assertIn("result", self.client.reply(9))


class Sync(ServerTest):
    def test_edits_that_are_waiting_are_applied_before_any_analysis(self):
        buffer = self.open(PROGRAM)
        edits = [buffer.change_message(buffer.change(0, 0, c)) for c in reversed("# text\n")]
        send_at_once(self.client, b"".join(edits))
        self.assertEqual(self.client.sent_so_far(PUBLISH),
                         [{"uri": buffer.uri, "version": 8, "diagnostics": []}])

    def test_a_request_sees_the_edits_before_it_and_none_after(self):
        buffer = self.open(PROGRAM.replace("(a)", "(|a)"))
        hover = frame(call("textDocument/hover", buffer.params(self.cursor), id="x"))
        at = PROGRAM.index("]")
        first, second = (buffer.change_message(buffer.change(at, at, ", 0")) for _ in range(2))
        send_at_once(self.client, first + hover + second)
        self.assertIn("tensor<3xf64>", str(self.client.reply("x")))

    def test_several_changes_in_one_message_and_a_whole_text(self):
        buffer = self.open("old")
        buffer.text = "def f() {}"
        changes = [{"text": buffer.text}]
        changes += [buffer.change(9, 9, "\n  x;\n"), buffer.change(0, 0, "\n")]
        self.client.write(buffer.change_message(*changes))
        self.assertEqual([buffer.at(d["range"]) for d in buffer.diagnostics()], ["x"])

    def test_positions_past_the_end(self):
        buffer = self.open("def f() {\r\n")
        for line, character, text in ((0, 2**53, " oops;"), (1e300, 0, "}")):
            place = {"line": line, "character": character}
            change = {"range": {"start": place, "end": place}, "text": text}
            self.client.write(buffer.change_message(change))
        buffer.text = "def f() { oops;\r\n}"
        self.assertEqual([buffer.at(d["range"]) for d in buffer.diagnostics()], ["oops"])

    def test_both_encodings_on_short_and_long_lines_with_any_line_end(self):
        self.language = "mlir"
        for capabilities, encoding in (({}, "utf-16"), (UTF8, "utf-8")):
            client = self.connect(capabilities)
            self.assertEqual(client.capabilities["positionEncoding"], encoding)
            for end, count in (("\n", 1), ("\r\n", 300), ("\r", 77)):
                wide = "aé行🙂" * count
                buffer = self.open(f'// {wide}{end}func.func @f() {{{end}"a.b"() {{s = "{wide}"}} '
                                   f": () -> () %n = arith.negf «%x» : f32 return }}", client)
                self.assert_marked(self.diagnostics[:1])
                buffer.replace("%x", "%yy")
                self.assertEqual(buffer.at(buffer.diagnostics()[0]["range"]), "%yy")

    def test_nuls_and_lone_surrogates_keep_their_place(self):
        self.language = "mlir"
        for capabilities in ({}, UTF8):
            self.open('// \0\nfunc.func @f() { "a.b"() {s = "\ud800 \udc00\ud800🙂 \\\\u0000"} '
                      ": () -> () %n = arith.negf «%x» : f32 return }",
                      self.connect(capabilities))
            self.assert_marked(self.diagnostics[:1])

    def test_a_text_that_grows_without_end_is_let_go(self):
        buffer = self.open("#" * (33 << 20))
        buffer.splice(0, 0, buffer.text)
        self.assertIn("64 MiB", self.client.expect("window/showMessage")["message"])
        self.assertIn("not open", self.client.refusal("toy/passes", buffer.params())["message"])

    def test_bytes_that_are_not_utf8_never_come_back(self):
        buffer = self.open("")
        message = buffer.change_message({"text": "# ???\ndef f() {}"})
        self.client.write(message.replace(b"???", b"\xff\xe2\x80"))
        hover = buffer.ask("hover", position={"line": 1, "character": 4})
        self.assertIn("\ufffd" * 3, hover["contents"]["value"])

    def test_uris_match_however_they_are_encoded(self):
        client = self.connect()
        buffer = Buffer(client, PROGRAM, uri="file:///c%3A/my%20%C3%A9.toy")
        other_spelling = {"uri": "file:///c:/my %c3%a9.toy"}
        params = buffer.params(PROGRAM.index("a);"), textDocument=other_spelling)
        self.assertEqual(client.request("textDocument/definition", params)[0]["uri"], buffer.uri)

    def test_the_language_id_counts_and_then_the_extension(self):
        client = self.connect()
        for language, uri in (("mlir", "untitled:Untitled-1"), ("mlir", "file:///a.toy"),
                              ("plaintext", "file:///a.mlir")):
            self.assertEqual(Buffer(client, "module {}", language, uri).diagnostics(), [])

    def test_closing_clears_diagnostics(self):
        buffer = self.open("oops")
        self.assertTrue(self.diagnostics)
        self.client.notify("textDocument/didClose", buffer.params())
        self.assertEqual(self.client.expect(PUBLISH)["diagnostics"], [])

    def test_a_file_past_the_limit_is_refused_until_it_shrinks(self):
        buffer = self.open(PROGRAM + "#" * ((16 << 20) + 1 - len(PROGRAM)))
        self.assertEqual(["16 MiB" in d["message"] for d in self.diagnostics], [True])
        self.assertIsNone(buffer.ask("hover", 4))
        buffer.splice(len(PROGRAM), len(PROGRAM) + 1, "")
        self.assertEqual(buffer.diagnostics(), [])


class PlainClient(ServerTest):
    """One that declares no capabilities."""

    def setUp(self):
        self.client = self.connect({})

    def test_hover_is_plain_text(self):
        self.assertEqual(self.ask("hover", "# *a*\ndef |f() {}")["contents"],
                         {"kind": "plaintext", "value": "def f()\n\n*a*"})

    def test_notes_join_the_message_and_there_are_no_tags(self):
        self.open("def f(a) { var b = 1; return a + [1]; }\ndef main() { f([1, 2]); }")
        self.assertRegex(self.diagnostics[1]["message"], "\nline 2: .*call")
        self.assertNotRegex(json.dumps(self.diagnostics), "relatedInformation|tags")

    def test_no_snippets(self):
        items = self.ask("completion", "|")["items"]
        self.assertEqual([item["textEdit"]["newText"] for item in items], ["def", "struct"])

    def test_parameters_are_named_by_their_text(self):
        (signature,) = self.ask("signatureHelp", "def f() { matmul(|")["signatures"]
        self.assertEqual(signature["parameters"], [{"label": "a"}, {"label": "b"}])

    def test_symbols_are_flat(self):
        symbols = self.ask("documentSymbol", "«struct P { var x; }»")
        self.assertEqual([(s["name"], s.get("containerName")) for s in symbols],
                         [("P", None), ("x", "P")])
        self.assert_marked([symbols[0]["location"]])

    def test_actions_are_bare_commands(self):
        self.assertEqual(self.actions("def main() { print(1)| }")[0],
                         {"title": "Run", **self.buffer.command("toy.run")})
        self.assertIs(self.client.capabilities["codeActionProvider"], True)
        self.assertIs(self.client.capabilities["renameProvider"], True)

    def test_a_limit_on_folds(self):
        client = self.connect({"textDocument": {"foldingRange": {"rangeLimit": 2}}})
        self.assertEqual(len(self.open(PROGRAM * 3, client).ask("foldingRange")), 2)


class Preferences(ServerTest):
    def open_with(self, fixture, **text_capabilities):
        return self.open(fixture, self.connect({"textDocument": text_capabilities}))

    def test_the_first_known_format_is_used(self):
        for formats in (["plaintext", "markdown"], ["html", 1, "markdown", "plaintext"]):
            buffer = self.open_with("def |f() {}", hover={"contentFormat": formats})
            self.assertEqual(buffer.ask("hover", self.cursor)["contents"]["kind"], formats[-2])

    def test_the_first_known_encoding_is_used(self):
        for encodings in (["utf-16", "utf-8"], ["utf-32", "utf-8", "utf-16"]):
            client = self.connect({"general": {"positionEncodings": encodings}})
            self.assertEqual(client.capabilities["positionEncoding"], encodings[-2])

    def test_only_the_tags_that_are_listed(self):
        for listed, tags in (([1], [1]), ([2, -1, 65, "1"], None), ([], None)):
            self.open_with("def main() { var unused = 1; }",
                           publishDiagnostics={"tagSupport": {"valueSet": listed}})
            self.assertEqual([d.get("tags") for d in self.diagnostics], [tags])

    def test_a_struct_is_a_class_where_its_kind_is_not_known(self):
        knows = {"symbolKind": {"valueSet": [23]}}
        for document, workspace, kinds in (
            ({}, knows, [5, 23]), (knows, {}, [23, 5]),
            ({"hierarchicalDocumentSymbolSupport": True}, {"symbolKind": {"valueSet": []}}, [5, 5]),
        ):
            client = self.connect({"textDocument": {"documentSymbol": document},
                                   "workspace": {"symbol": workspace}})
            found = (self.open("struct P { var x; }", client).ask("documentSymbol"),
                     client.request("workspace/symbol", {"query": "P"}))
            self.assertEqual([symbols[0]["kind"] for symbols in found], kinds)

    def test_the_same_for_a_completion(self):
        for completion, kind in (({}, 7), ({"completionItemKind": {"valueSet": [22]}}, 22)):
            buffer = self.open_with("struct Duo { var x; }\ndef f() { Du| }", completion=completion)
            items = buffer.ask("completion", self.cursor)["items"]
            self.assertEqual([item["kind"] for item in items if item["label"] == "Duo"], [kind])

    def test_only_the_kinds_of_fold_that_are_listed(self):
        for listed, kind in ((["comment"], "comment"), (["region"], None)):
            buffer = self.open_with("# a\n# b\n# c\n",
                                    foldingRange={"foldingRangeKind": {"valueSet": listed}})
            self.assertEqual([fold.get("kind") for fold in buffer.ask("foldingRange")], [kind])


class Settings(ServerTest):
    def hint_kinds(self):
        text = self.with_hints()
        return "‹<" in text, "‹=" in text

    def test_given_at_the_start_and_pushed_later(self):
        client = self.connect(initializationOptions={"hints": {"values": False}})
        self.open(PROGRAM, client)
        self.assertEqual(self.hint_kinds(), (True, False))
        settings = {"toy": {"hints": {"shapes": False, "values": True}}}
        client.notify("workspace/didChangeConfiguration", {"settings": settings})
        client.expect("workspace/inlayHint/refresh")
        self.assertEqual(self.hint_kinds(), (False, True))

    def test_asked_for_at_the_start_and_after_a_change(self):
        client = self.connect({"workspace": {
            "configuration": True, "didChangeConfiguration": {"dynamicRegistration": True}}})
        for shapes in (False, True):
            client.answers["workspace/configuration"] = [{"hints": {"shapes": shapes}}]
            self.assertEqual(client.expect("workspace/configuration"),
                             {"items": [{"section": "toy"}]})
            self.open(PROGRAM, client)
            self.assertEqual(self.hint_kinds(), (shapes, True))
            client.notify("workspace/didChangeConfiguration", {"settings": None})
        self.assertEqual(len(client.sent_so_far("client/registerCapability")), 1)
        self.assertEqual(client.sent_so_far("workspace/inlayHint/refresh"), [])

    def test_a_removed_setting_goes_back_to_its_initial_value(self):
        client = self.connect(initializationOptions={"hints": {"values": False}})
        self.open(PROGRAM, client)
        for without in ({"toy": {"hints": {}}}, {"toy": {}}, {"toy": None}, {"other": {}}, {},
                        {"hints": {"shapes": None, "values": "wrong"}}):
            for settings, kinds in (({"hints": {"shapes": False, "values": True}}, (False, True)),
                                    (without, (True, False))):
                client.notify("workspace/didChangeConfiguration", {"settings": settings})
                self.assertEqual(self.hint_kinds(), kinds, without)

    def test_the_same_for_a_client_that_is_asked(self):
        client = self.connect({"workspace": {"configuration": True}})
        for section, kinds in (({"hints": {"shapes": False}}, (False, True)), (None, (True, True))):
            client.answers["workspace/configuration"] = [section]
            client.expect("workspace/configuration")
            self.open(PROGRAM, client)
            self.assertEqual(self.hint_kinds(), kinds)
            client.notify("workspace/didChangeConfiguration", {"settings": {"other": {}}})

    def test_a_late_answer_does_not_undo_what_was_pushed_meanwhile(self):
        client = self.connect({"workspace": {"configuration": True}})
        client.answers["workspace/configuration"] = [None]
        settings = {"hints": {"shapes": False}}
        client.notify("workspace/didChangeConfiguration", {"settings": settings})
        client.expect("workspace/configuration")
        self.open(PROGRAM, client)
        self.assertEqual(self.hint_kinds(), (False, True))

    def test_a_wrong_value_is_named_and_ignored(self):
        options = {"hints": {"shapes": "no"}, "run": {"timeoutSeconds": -1}}
        client = self.connect(initializationOptions=options)
        self.assertRegex(client.expect("window/showMessage")["message"],
                         r"toy.hints.shapes .*\n.*toy.run.timeoutSeconds")
        self.open(PROGRAM, client)
        self.assertEqual(self.hint_kinds(), (True, True))
