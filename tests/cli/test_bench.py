import json
from dataclasses import replace

from boardgames.cli import bench, main


def test_the_signature_is_the_total_of_the_nodes_and_repeats(capsys, monkeypatch):
    monkeypatch.setattr(bench, "_CASES", [replace(c, depth=c.interpreted_depth) for c in bench._CASES])
    main(["bench", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert set(result["games"]) == {"beads", "tictactoe", "2048"}
    assert result["signature"] == sum(game["nodes"] for game in result["games"].values()) > 10_000
    main(["bench"])
    assert capsys.readouterr().out.endswith(f"Signature {result['signature']}\n")
