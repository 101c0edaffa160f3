"""ask_server.py TOY_LSP: an installed server answers a hover and a pass view, with no PATH."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "lsp"))
from lsp_client import Client  # noqa: E402

document = {"uri": "untitled:installed"}
text = "def main() {\n  var a<2, 3> = 1;\n  print(transpose(a));\n}\n"

client = Client([sys.argv[1]], env={})
client.request("initialize", {"capabilities": {}})
client.notify(
    "textDocument/didOpen",
    {"textDocument": {**document, "languageId": "toy", "version": 1, "text": text}},
)
hover = client.request(
    "textDocument/hover", {"textDocument": document, "position": {"line": 2, "character": 10}}
)
assert "tensor<3x2xf64>" in str(hover), hover
stages = client.request("toy/passes", {"textDocument": document})["stages"]
stage = client.request("toy/stage", {"textDocument": document, "index": len(stages) - 2})
assert stage["name"] == "llvm-ir" and "define" in stage["text"], stage
client.request("shutdown")
client.notify("exit")
assert client.process.wait() == 0
