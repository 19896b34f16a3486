import io
import json
import sys
from typing import NamedTuple

import pytest

from bot.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    def refused(self, *causes):
        assert self.code == 2 and "Traceback" not in self.err, self
        assert all(cause in self.err for cause in causes), self.err


@pytest.fixture
def groupfight(monkeypatch, capsys, tmp_path):
    """Runs the program in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["groupfight", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as exit_:
            main()
        return Ran(exit_.value.code, *capsys.readouterr())

    return run
