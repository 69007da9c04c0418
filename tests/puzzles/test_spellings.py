"""Move lists as people and language models write them."""

import pytest

from fastgrid import check, generate_solved

LOG = ["BBB00", "00000", "00E00", "00E00", "00E00"]
OPEN_MAZE = ["...", "...", "..."]


@pytest.mark.parametrize(
    "text",
    [
        *("RDDTD", "rddtd", "RDD TD", "RDDTD.", '"RDDTD"', "R; D; D; T; D;", "[R, D, D, T, D].\n"),
        *("R -> D -> D -> T -> D.", "R=>D=>D=>T=>D", "R → D → D → T → D", "R→D→D→T→D"),
        *("R ➡ D ➡ D ➡ T ➡ D", "R ➡\ufe0f D ➡\ufe0f D ➡\ufe0f T ➡\ufe0f D", "RDD → TD", "→ -> ↓ -> ↓ -> T -> ↓"),
        *("→ ↓ ↓ T ↓", "→↓↓T↓", "➡\ufe0f ⬇\ufe0f ⬇\ufe0f T ⬇\ufe0f", ["→", "↓", "d", "T", "⬇\ufe0f"]),
    ],
)
def test_every_spelling_is_the_same_five_moves(text):
    verdict = check("log", LOG, text)
    assert (verdict.optimal, verdict.played) == (True, 5)


@pytest.mark.parametrize("puzzle", ["log", "robot", "shark"])
def test_moves_may_run_together(puzzle):
    for solution in generate_solved(puzzle, 20, seed=1, solvable=True, workers=1):
        verdict = check(puzzle, solution.board, "".join(solution.moves))
        assert (verdict.optimal, verdict.played) == (True, len(solution.moves))


@pytest.mark.parametrize(("text", "played"), [("UR UR", 2), ("↗↗", 2), ("↑→↑→", 4), ("RRUU", 4), ("↑ → ↗", 3)])
def test_the_maze_takes_what_has_one_meaning(text, played):
    verdict = check("maze", OPEN_MAZE, text)
    assert (verdict.valid, verdict.played) == (True, played)


@pytest.mark.parametrize(("text", "played"), [("URUR", 0), ("W UURR", 1), ("UR RU", 1)])
def test_the_maze_does_not_guess_at_a_diagonal(text, played):
    verdict = check("maze", OPEN_MAZE, text)
    assert (verdict.valid, verdict.played) == (False, played)
    assert "more than one reading" in verdict.reason


@pytest.mark.parametrize(
    ("moves", "played"),
    [("R D RIGHT", 2), ("R. D", 0), ("RDUUR", 3), ("R D", 2), ("", 0), (None, 0), ("RLRDDTD", 7), (["RD"], 0)],
)
def test_played_counts_the_moves_before_the_first_illegal_one(moves, played):
    verdict = check("log", LOG, moves)
    assert (verdict.optimal, verdict.played) == (False, played)


@pytest.mark.parametrize(
    ("puzzle", "board", "text"),
    [
        ("log", ["0000", "BBB0", "0EEE"], "T→T"),
        ("log", LOG, "R → D, D → T → D"),
        ("log", LOG, "R → D → D → T → D →"),
        ("log", LOG, "→ D D T D"),
        ("maze", OPEN_MAZE, "W → W"),
        ("robot", ["000"] * 3, "PLD → PUR"),
    ],
)
def test_a_right_arrow_that_may_be_a_move_or_a_link_is_not_guessed_at(puzzle, board, text):
    verdict = check(puzzle, board, text)
    assert (verdict.valid, verdict.played) == (False, 0)
    assert 'a right arrow may mean R or "then"' in verdict.reason


def test_a_right_arrow_is_a_move_where_the_other_directions_are_arrows():
    assert check("log", ["0000", "BBB0", "0EEE"], "T→T↓").achieved == 4


def test_a_right_arrow_is_a_link_for_the_shark():
    for solution in generate_solved("shark", 20, seed=1, min_moves=2, workers=1):
        assert check("shark", solution.board, " → ".join(solution.moves)).optimal


def test_a_chain_of_unknown_words_is_told_the_names():
    assert check("log", LOG, "right → down").reason.endswith("use one of U D L R T")
