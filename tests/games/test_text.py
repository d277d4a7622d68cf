import pytest

from boardgames.games.errors import LimitError, MalformedError
from boardgames.games.text import MAX_FILE_BYTES, decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_decode_whatever_saved_them(encoding):
    assert decode("“Zoë” b3×d3\r\nend\r".encode(encoding)) == "“Zoë” b3×d3\nend\n"


def test_binary_and_huge_files_are_refused():
    with pytest.raises(MalformedError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR and the rest of a picture")
    with pytest.raises(LimitError, match="16 MB"):
        decode(b" " * (MAX_FILE_BYTES + 1))
