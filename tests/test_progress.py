"""The lines of progress in a log."""

from arglogic.cli import terminal
from arglogic.progress import report


def test_the_time_left_counts_only_the_task_at_hand(monkeypatch, capsys):
    steps = [(90, "Judging", 1), (120, "Judging", 50), (210, "Judging", 201), (900, "Encoding", 300)]
    clock = iter(seconds for seconds, _, _ in steps)
    monkeypatch.setattr(terminal, "monotonic", lambda: next(clock))
    with terminal.progress():
        for _, task, done in steps:
            report(task, done, 1001)
    assert capsys.readouterr().err == "Judging: 201 of 1,001, about 8 min to go\n"
