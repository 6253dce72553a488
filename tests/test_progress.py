"""The lines of progress in a log."""

from arglogic.cli import terminal
from arglogic.progress import report


def logged(steps, total, monkeypatch, capsys):
    clock = iter(seconds for seconds, _, _ in steps)
    monkeypatch.setattr(terminal, "monotonic", lambda: next(clock))
    with terminal.progress():
        for _, task, done in steps:
            report(task, done, total)
    return capsys.readouterr().err.splitlines()


def test_the_time_left_leaves_out_other_tasks_and_a_wait_for_a_model(monkeypatch, capsys):
    steps = [(0, "Encoding", 900), (90, "Judging", 1), (190, "Judging", 2), (220, "Judging", 102)]
    steps += [(251, "Judging (9 tokens)", 202), (900, "Encoding", 300)]
    assert logged(steps, 1002, monkeypatch, capsys) == [
        "Judging: 2 of 1,002",
        "Judging (9 tokens): 202 of 1,002, about 4 min to go",
    ]


def test_no_time_is_given_for_a_task_of_unknown_length(monkeypatch, capsys):
    steps = [(20 * number, "Choosing points", number) for number in range(5)]
    assert logged(steps, None, monkeypatch, capsys) == ["Choosing points: 4 so far"]
