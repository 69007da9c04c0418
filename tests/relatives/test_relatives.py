import json

from relatives import problems


def test_every_relative_gives_its_published_answers(data_dir):
    lines = (data_dir / "cases" / "relatives.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for case in map(json.loads, lines):
        solve, given = getattr(problems, case["problem"].replace("-", "_")), case["input"]
        answer = str(solve(given)) if isinstance(given, str) else solve(**given)
        assert answer == case["expected"], (case["judge"], given)
