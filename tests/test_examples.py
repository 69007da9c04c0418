import io
import json
import runpy
from pathlib import Path

import numpy as np
import pytest

from fastgrid import Grid, pieces, solve

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(name, text, *arguments):
        monkeypatch.setattr("sys.argv", [name, *map(str, arguments)])
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        return capsys.readouterr().out.strip()

    return run


def published(data_dir, problem):
    lines = (data_dir / "cases" / "published.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["problem"] == problem]
    assert cases
    return cases


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("snake", "[[0,0,0,0,0,1],[1,1,0,0,1,0],[0,0,0,0,1,1],[0,0,1,0,1,0],[0,1,1,0,0,0],[0,1,1,0,0,0]]", "11"),
        ("snake", "[[0,0,1,1,1,1],[0,0,0,0,1,1],[1,1,0,0,0,1],[1,1,1,0,0,1],[1,1,1,0,0,1],[1,1,1,0,0,0]]", "9"),
        ("bloxorz", "7 7\n#######\n#..X###\n#..##O#\n#....E#\n#....E#\n#.....#\n#######\n0 0\n", "10"),
        ("blizzard", "#.######\n#>>.<^<#\n#.<..<<#\n#>v.><>#\n#<^v^^>#\n######.#\n", "18"),
        ("crucible", "111111111111\n" + "999999999991\n" * 4, "59\n71"),
        ("keys_and_doors", "1 7\nf0.F..1\n", "7"),
        ("breaking_walls", "6 4 2\n0100\n1110\n1000\n0000\n0111\n0000\n", "9"),
        ("sliding", "...D..R\n.D.G...\n....D.D\nD....D.\n..D....\n", "7"),
    ],
)
def test_official_sample(run, name, text, answer):
    assert run(name, text) == answer


def test_snake_with_a_blocked_goal_has_no_way(run):
    assert run("snake", "[[0, 0], [0, 1]]") == "-1"


def test_block_may_lie_on_a_fragile_cell_but_not_stand_on_it(run):
    assert run("bloxorz", "1 4\nXEEO\n1 6\nXXE..O\n1 6\nXX...O\n0 0\n").split() == ["2", "Impossible", "3"]


@pytest.mark.parametrize(("door", "last_line"), [(5, "F 2.450 0.650"), (3, "no route")])
def test_cart_passes_a_door_only_if_it_is_wide_enough(run, tmp_path, door, last_line):
    pytest.importorskip("yaml")
    pytest.importorskip("PIL")
    floor = np.full((13, 30), 254, np.uint8)
    floor[: 6 - door // 2, 15] = floor[7 + door // 2 :, 15] = 0
    (tmp_path / "floor.pgm").write_bytes(b"P5 30 13 255\n" + floor.tobytes())
    (tmp_path / "floor.yaml").write_text(
        "{image: floor.pgm, resolution: 0.1, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, free_thresh: 0.25}"
    )
    assert run("cart", "", tmp_path / "floor.yaml", 0.55, 0.65, 2.45, 0.65).splitlines()[-1] == last_line


def test_three_huts_share_the_land(run, tmp_path):
    pytest.importorskip("matplotlib")
    lines = run("terrain", "", tmp_path / "times.png").splitlines()
    assert sum(int(line.split()[3].rstrip("%")) for line in lines) == pytest.approx(100, abs=1)
    assert (tmp_path / "times.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.filterwarnings("error", "ignore:.*Overriding environment")
def test_the_environment_passes_gymnasiums_checks():
    gymnasium = pytest.importorskip("gymnasium")
    from gymnasium.utils.env_checker import check_env

    runpy.run_path(str(EXAMPLES / "log_environment.py"))
    environment = gymnasium.make("Log-v0", render_mode="ansi")
    check_env(environment.unwrapped)
    for seed in range(10):
        planes, info = environment.reset(seed=seed)
        if not info["action_mask"].all():
            assert np.array_equal(environment.step(info["action_mask"].argmin())[0], planes)
        for left in reversed(range(info["moves_left"])):
            _, _, finished, _, info = environment.step(info["best_actions"].argmax())
            assert (finished, info["moves_left"]) == (left == 0, left)


@pytest.mark.filterwarnings("ignore:.*Overriding environment")
def test_the_expert_ends_on_the_goal(run):
    pytest.importorskip("gymnasium")
    frames = run("log_environment", "").split("\n\n")
    assert (frames[0].count("*"), frames[-1].count("*")) == (3, 0)


def test_a_task_is_in_one_split_whatever_the_seed(run):
    lines = [line for seed in (1, 2) for line in run("reasoning_tasks", "", 300, seed).splitlines()]
    splits = {}
    for task in map(json.loads, lines):
        assert task["board"] in task["prompt"]
        assert splits.setdefault(solve("log", task["board"].split()[:0:-1]).key, task["split"]) == task["split"]
    assert 30 < list(splits.values()).count("test") < 90


@pytest.mark.parametrize(
    ("reply", "reward"),
    [
        ("Answer: T\nNo, wait.\n**Answer:** `D, D`.", 1),
        ("answer: DTTD", 0.5),
        ("Answer: U", 0),
        ("Answer: D", 0),
        ("I give up", 0),
    ],
)
def test_a_reply_earns_its_reward(reply, reward):
    assert runpy.run_path(str(EXAMPLES / "reasoning_tasks.py"))["reward"]("BBB\n000\nEEE", reply) == reward


@pytest.mark.parametrize("name", ["snake", "bloxorz", "blizzard"])
def test_published_answers(run, data_dir, name):
    for case in published(data_dir, name):
        assert run(name, case["input"]) == str(case["expected"]), case["source"]


def test_king_gives_the_published_answers_for_eight_directions(data_dir):
    for case in published(data_dir, "point8"):
        walls = json.loads(case["input"])
        corner = len(walls) - 1, len(walls[0]) - 1
        moves = None if walls[0][0] or walls[-1][-1] else Grid(walls, pieces.KING).distance((0, 0), corner)
        assert (-1 if moves is None else moves + 1) == case["expected"], case["source"]
