import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "new-game.md"


def test_the_example_prints_what_the_page_says(capsys):
    code, output = re.findall(r"```\w+\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    exec(code, {"__name__": "example"})
    assert capsys.readouterr().out == output
