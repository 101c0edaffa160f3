"""Runs with checks, and the diagnostic that a fault leaves."""

from harness import ServerTest
from lsp_client import call, frame

EXECUTE = "workspace/executeCommand"
FAULTY = """\
llvm.mlir.global constant @word("no line end\\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
func.func @read(%m: memref<i32>) {
  «%x = memref.load %m[] : memref<i32>»
  vector.print %x : i32
  return
}
func.func @main() {
  %word = llvm.mlir.addressof @word : !llvm.ptr
  // PRINT
  «%m = memref.alloc() : memref<i32>»
  «call @read(%m) : (memref<i32>) -> ()»
  return
}
"""
PRINT = "%n = llvm.call @printf(%word) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32"


class CheckedRuns(ServerTest):
    language = "mlir"

    def run_with_checks(self):
        return self.client.request(EXECUTE, self.buffer.command("toy.run", {"interpret": True}))

    def assert_fault_is_shown(self):
        (fault,) = self.buffer.diagnostics()
        self.assertEqual((fault["code"], fault["severity"], fault["message"]),
                         ("run-fault", 1, "this reads memory that was never written"))
        called, allocated = fault["relatedInformation"]
        self.assert_marked([fault, allocated["location"], called["location"]])
        self.assertIn("allocated", allocated["message"])

    def test_a_fault_stands_on_its_line_with_its_notes_until_an_edit(self):
        self.open(FAULTY)
        result = self.run_with_checks()
        self.assertEqual(result["exitCode"], 1)
        self.assertRegex(result["output"], r"^a.mlir:4:\d+: error: ")
        self.assert_fault_is_shown()
        self.buffer.splice(0, 0, " ")
        self.assertEqual(self.buffer.diagnostics(), [])

    def test_output_that_ends_within_a_line_does_not_hide_it(self):
        self.open(FAULTY.replace("// PRINT", PRINT))
        self.assertRegex(self.run_with_checks()["output"], "^no line end")
        self.assert_fault_is_shown()

    def test_a_second_run_replaces_it(self):
        self.open(FAULTY)
        for _ in range(2):
            self.run_with_checks()
            self.assert_fault_is_shown()

    def test_a_text_that_has_changed_meanwhile_gets_none(self):
        buffer = self.open(FAULTY)
        run = frame(call(EXECUTE, buffer.command("toy.run", {"interpret": True}), id="run"))
        self.client.write(run + buffer.change_message(buffer.change(0, 0, "\n")))
        self.assertEqual(self.client.reply("run")["result"]["exitCode"], 1)
        published = self.client.sent_so_far("textDocument/publishDiagnostics")
        self.assertEqual([each["diagnostics"] for each in published], [[]])
