import json
import shutil
import subprocess
import sys

import pytest

from rocwise.text.shell import joined, uncoded

WORDS = [
    *("Cost ($)", "US$", "$HOME", "$(echo x)", "${x}", "`echo x`", "yes!", "it's", 'a "b" & c'),
    *("“b”", "%PATH%", "%CD:~0,1%", "95%", "1,5", "@a", "a;b", "a|b", "<0.01", "^", "*", "~", "#"),
    *("data\\a.csv", "a\\", "\\\\b", "a\\$)", "a\\!", "\\u{24}", "two\nlines", "降钙素原（ng/mL）"),
]


def test_usual_words_are_written_as_they_are():
    words = ["a.csv", "降钙素原", "Cost ($)", "95%", "data\\u0024.csv"]
    assert joined(words) == 'a.csv 降钙素原 "Cost ($)" "95%" "data\\u0024.csv"'
    assert [uncoded(word) for word in words] == words


def test_nothing_that_cmd_acts_on_between_quotes_is_left():
    for word in ('a" & b', "%PATH%", "%CD:~0,1%", "!x!", "a\nb", "a\\"):
        inside = joined([word])[1:-1]
        assert not set(inside) & set('"!\n')
        assert inside.count("%") < 2
        assert not inside.endswith("\\")


@pytest.mark.parametrize("shell", ["sh", "bash", "pwsh"])
def test_a_shell_passes_every_word_on_unchanged(shell, tmp_path):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    (tmp_path / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = joined([sys.executable, "echo.py", *WORDS])
    printed = subprocess.check_output([shell, "-c", line], cwd=tmp_path)
    assert [uncoded(word) for word in json.loads(printed)] == WORDS
