"""Runs and pass views when toyc is missing, slow, noisy or killed."""

import contextlib
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

from harness import ServerTest
from lsp_client import BIN, EVERYTHING, PATIENCE_SECONDS, Buffer

CANCELLED, FAILED = -32800, -32803
EXECUTE = "workspace/executeCommand"
CREATE, SHOW = "window/workDoneProgress/create", "window/showDocument"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()[0] != "Z"
    except OSError:
        return False


def end_if_running(pid):
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


class ChildTest(ServerTest):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.home)
        # A copy, since a real toyc beside the server would be preferred.
        cls.server = shutil.copy(BIN / "toy-lsp", cls.home)
        (cls.home / "path").mkdir()
        fake = cls.home / "path/toyc"
        source = Path(__file__).with_name("fake_toyc.py").read_text()
        fake.write_text(f"#!{sys.executable}\n{source}")
        fake.chmod(0o755)

    def start(self, order, capabilities=EVERYTHING, path=None, server=None, **options):
        self.temporary = Path(tempfile.mkdtemp(dir=self.home))
        self.report = self.temporary.with_suffix(".pids")
        self.report.touch()
        environment = {**os.environ, "TMPDIR": str(self.temporary),
                       "PATH": path or f"{self.home}/path:{os.environ['PATH']}",
                       "FAKE_TOYC_REPORT": str(self.report)}
        self.client = self.spawn([server or self.server], env=environment, cwd=self.home / "path")
        self.client.initialize(capabilities, initializationOptions=options)
        self.run_params = self.open(f"# {order}\ndef main() {{}}").command("toy.run")

    def hanging_processes(self, count=1):
        """Each fake compiler's id, and that of the process that it started."""
        wait_until(lambda: self.report.read_text().count("\n") >= count)
        return [int(pid) for pid in self.report.read_text().split()]

    def assert_all_end(self, pids):
        wait_until(lambda: not any(map(is_running, pids)))


class Limits(ChildTest):
    def tearDown(self):
        self.assertEqual(self.client.finish(), 0)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_missing_toyc_is_named_and_the_current_folder_is_not_searched(self):
        self.start("arguments", path=".::../path")
        for method, params in ((EXECUTE, self.run_params), ("toy/passes", self.buffer.params())):
            error = self.client.refusal(method, params)
            self.assertEqual(error["code"], FAILED)
            self.assertIn("toyc was not found", error["message"])
        self.assertIn("cse", [p["name"] for p in self.client.request("toy/passCatalog")["passes"]])

    def test_a_server_started_by_its_bare_name_through_a_link_finds_the_toyc_beside_it(self):
        links = Path(tempfile.mkdtemp(dir=self.home))
        (links / "linked").symlink_to(BIN / "toy-lsp")
        self.start("the real toyc", path=f"{self.home}/path:{links}", server="linked")
        self.assertEqual(self.client.request(EXECUTE, self.run_params),
                         {"exitCode": 0, "output": ""})

    def test_finished_jobs_leave_no_process_or_descriptor(self):
        def held():
            process = Path(f"/proc/{self.client.process.pid}")
            children = process / "task" / process.name / "children"
            return os.listdir(process / "fd"), children.read_text()

        self.start("arguments", showsRunOutput=True)
        before = held()
        self.client.request(EXECUTE, self.run_params)
        self.client.refusal("toy/stage", self.buffer.params(index=0, alignedWith=1))
        self.assertEqual(held(), before)

    def test_a_files_name_is_one_argument_and_no_shell_sees_it(self):
        self.start("arguments", optimize=False)
        buffer = Buffer(self.client, self.buffer.text, uri="file:///x/-o%20$(a);b.toy")
        self.assertEqual(self.client.request(EXECUTE, buffer.command("toy.run"))["output"],
                         "run\n--gathered-dialects=/dev/null\n"
                         "--stdin-name=-o $(a);b.toy\n-x\ntoy\n-\n")

    def test_the_time_limit(self):
        self.start("hang", run={"timeoutSeconds": 0.2})
        result = self.client.request(EXECUTE, self.run_params)
        self.assertEqual(result["exitCode"], 137)
        self.assertIn("time limit of 0.2 s", result["output"])
        error = self.client.refusal("toy/passes", self.buffer.params())
        self.assertIn("time limit", error["message"])
        self.assert_all_end(self.hanging_processes(0))

    def test_a_stopped_run_keeps_what_it_had_printed(self):
        self.start("buffer")
        result = {"exitCode": 137, "output": "started\nheld back\ntoy-lsp: stopped on request\n"}
        id = self.client.start(EXECUTE, {**self.run_params, "workDoneToken": 7})
        self.hanging_processes()
        self.client.notify("window/workDoneProgress/cancel", {"token": 7})
        self.assertEqual(self.client.reply(id)["result"], result)
        self.assertEqual(len(self.client.sent_so_far(SHOW)), 1)

        id = self.client.start(EXECUTE, self.run_params)
        pids = self.hanging_processes(2)
        self.client.notify("$/cancelRequest", {"id": id})
        error = self.client.reply(id)["error"]
        self.assertEqual((error["code"], error["data"]), (CANCELLED, result))
        self.assertEqual(self.client.sent_so_far(SHOW), [])
        self.assert_all_end(pids)

    def test_a_run_past_the_output_limit_is_asked_to_end_too(self):
        self.start("chatty", run={"maxOutputBytes": 5})
        result = self.client.request(EXECUTE, self.run_params)
        self.assertEqual((result["exitCode"], self.report.read_text()), (137, "asked"))

    def test_a_run_that_will_not_end_is_killed(self):
        self.start("stubborn")
        id = self.client.start(EXECUTE, self.run_params)
        pids = self.hanging_processes()
        self.client.notify("$/cancelRequest", {"id": id})
        self.assertEqual(self.client.reply(id)["error"]["data"]["exitCode"], 137)
        self.assert_all_end(pids)

    def test_a_limit_on_file_sizes_fails_only_the_request(self):
        self.start("flood", run={"maxOutputBytes": 5000})
        resource.prlimit(self.client.process.pid, resource.RLIMIT_FSIZE, (1000, 1000))
        self.assertRegex(self.client.refusal(EXECUTE, self.run_params)["message"],
                         "cannot write .*File too large")
        self.buffer.replace("{}", "{}" + " " * 1000)
        self.assertRegex(self.client.refusal(EXECUTE, self.run_params)["message"],
                         "cannot start .*File too large")

    def test_the_output_limit_may_cut_a_character(self):
        self.start("flood", run={"maxOutputBytes": 5})
        result = self.client.request(EXECUTE, self.run_params)
        self.assertEqual(result["exitCode"], 137)
        self.assertRegex(result["output"], "^éé\ufffd\ntoy-lsp: .*limit of 5 bytes")

    def test_the_default_output_limit(self):
        self.start("flood")
        output = self.client.request(EXECUTE, self.run_params)["output"]
        self.assertIn("limit of 1048576 bytes", output[-100:])
        self.assertLess(len(output.encode()), (1 << 20) + 100)

    def test_a_killed_child(self):
        self.start("die")
        result = self.client.request(EXECUTE, self.run_params)
        self.assertEqual(result["exitCode"], 137)
        self.assertRegex(result["output"], "^partial\n.*signal 9")
        error = self.client.refusal("toy/passes", self.buffer.params())
        self.assertIn("signal 9", error["message"])

    def test_an_answer_that_is_not_json(self):
        self.start("arguments")
        error = self.client.refusal("toy/stage", self.buffer.params(index=0))
        self.assertIn("same version", error["message"])

    def test_typing_goes_on_during_a_run_which_can_be_cancelled(self):
        self.start("hang")
        id = self.client.start(EXECUTE, self.run_params)
        pids = self.hanging_processes()
        self.buffer.replace("{}", "{ oops; }")
        self.assertEqual(len(self.buffer.diagnostics()), 1)
        self.buffer.close()
        self.client.notify("$/cancelRequest", {"id": id})
        self.assertEqual(self.client.reply(id)["error"]["code"], CANCELLED)
        self.assertFalse(Path(f"/proc/{pids[0]}").exists(), "it was not reaped")
        self.assert_all_end(pids)

    def test_progress_is_reported_and_its_button_cancels(self):
        self.start("hang")
        id = self.client.start(EXECUTE, self.run_params)
        token = self.client.expect(CREATE)["token"]
        begin = self.client.expect("$/progress")
        self.assertEqual((begin["token"], begin["value"]["cancellable"]), (token, True))
        self.client.notify("window/workDoneProgress/cancel", {"token": token})
        self.assertEqual(self.client.reply(id)["result"]["exitCode"], 137)
        self.assertEqual(self.client.expect("$/progress"),
                         {"token": token, "value": {"kind": "end"}})

    def test_progress_waits_for_the_clients_consent(self):
        self.start("hang")
        self.client.left_to_the_test.add(CREATE)
        for outcome, kinds in (({"result": None}, ["begin", "end"]), (None, []),
                               ({"error": {"code": FAILED, "message": "no"}}, [])):
            id = self.client.start(EXECUTE, self.run_params)
            create = self.client.take(lambda message: message.get("method") == CREATE)
            self.assertEqual(self.client.sent_so_far("$/progress"), [])
            if outcome:
                self.client.respond(create, **outcome)
            self.client.notify("$/cancelRequest", {"id": id})
            self.client.reply(id)
            if not outcome:  # too late
                self.client.respond(create, result=None)
            self.assertEqual([p["value"]["kind"] for p in self.client.sent_so_far("$/progress")],
                             kinds)

    def test_a_file_that_the_editor_fails_to_open_is_named(self):
        self.start("arguments")
        self.client.left_to_the_test.add(SHOW)
        for outcome, count in (({"result": {"success": True}}, 0),
                               ({"result": {"success": False}}, 1),
                               ({"error": {"code": FAILED, "message": "no"}}, 1)):
            self.client.request(EXECUTE, self.run_params)
            self.client.respond(self.client.take(lambda m: m.get("method") == SHOW), **outcome)
            messages = [p["message"] for p in self.client.sent_so_far("window/showMessage")]
            self.assertEqual([m.endswith("/a.toy.output.txt") for m in messages], [True] * count)

    def test_progress_only_with_the_capability_or_a_token(self):
        self.start("arguments", {})
        self.client.request(EXECUTE, self.run_params)
        self.client.request(EXECUTE, {**self.run_params, "workDoneToken": 7})
        self.assertEqual([p["token"] for p in self.client.sent_so_far("$/progress")], [7, 7])

    def test_a_burst_starts_few_children_at_a_time(self):
        self.start("hang")
        ids = [self.client.start(EXECUTE, self.run_params) for _ in range(257)]
        self.assertIn("256 runs", self.client.reply(ids.pop())["error"]["message"])
        self.assertEqual(len(self.hanging_processes(4)), 8)
        for id in reversed(ids):
            self.client.notify("$/cancelRequest", {"id": id})
        self.assertEqual({self.client.reply(id)["error"]["code"] for id in ids}, {CANCELLED})
        self.assertEqual(len(self.hanging_processes(4)), 8)


class Endings(ChildTest):
    def assert_leaves_nothing(self, end):
        self.start("arguments")
        self.client.request(EXECUTE, self.run_params)
        self.assertTrue(list(self.temporary.iterdir()), "the output was to be shown as a file")
        self.buffer.replace("arguments", "hang")
        self.id = self.client.start(EXECUTE, self.run_params)
        pids = self.hanging_processes()
        end()
        self.client.wait()
        self.assert_all_end(pids)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_shutdown_answers_the_run(self):
        self.assert_leaves_nothing(lambda: self.client.finish())
        self.assertEqual(self.client.reply(self.id)["error"]["code"], CANCELLED)

    def test_exit(self):
        self.assert_leaves_nothing(lambda: self.client.notify("exit"))

    def test_the_client_vanishes(self):
        self.assert_leaves_nothing(lambda: self.client.close())

    def test_signals(self):
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            self.assert_leaves_nothing(lambda: self.client.process.send_signal(number))

    def test_even_sigkill_takes_the_child_along(self):
        self.start("hang")
        self.client.start(EXECUTE, self.run_params)
        compiler, its_helper = self.hanging_processes()
        self.addCleanup(end_if_running, its_helper)
        self.client.process.kill()
        self.assert_all_end([compiler])
