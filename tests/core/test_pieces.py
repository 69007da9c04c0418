import pickle

import pytest

from fastgrid import BoardError, Grid, Move, Piece, pieces
from fastgrid._core.piece.move_tables import MoveTables

CELL = [[(0, 0)]]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Move(""), "name"),
        (lambda: Move("A", shift=1), r"\(row, col\) pair"),
        (lambda: Move("A", shift={1, 0}), r"\(row, col\) pair"),
        (lambda: Move("A", shift=(0.5, 0)), "whole number"),
        (lambda: Move("A", shift=(0, 256)), "from -255 to 255"),
        (lambda: Move("A", from_pose=-1), "from_pose"),
        (lambda: Move("A", sweep=(1, 1)), "a cell of the sweep"),
        (lambda: Piece([], []), "number of poses"),
        (lambda: Piece(CELL * 65, []), "number of poses"),
        (lambda: Piece([[]], []), "pose 0 covers no cell"),
        (lambda: Piece([(0, 0)], []), "a cell of pose 0"),
        (lambda: Piece(CELL, Move("A")), "moves must be a list"),
        (lambda: Piece(CELL, [(0, 1)]), "must be a Move"),
        (lambda: Piece(CELL, [Move("A", to_pose=1)]), "a pose of move 'A'"),
        (lambda: Piece(CELL, [Move("A"), Move("A", from_pose=0)]), "two moves named 'A'"),
        (lambda: Piece(CELL * 64, [Move(str(number)) for number in range(17)]), "number of moves"),
        (lambda: pieces.log(4), "odd"),
        (lambda: pieces.log(1), "length"),
        (lambda: pieces.rectangle(0, 1), "height"),
        (lambda: pieces.rectangle(1, 10**9), "width"),
    ],
)
def test_a_bad_piece_is_refused_when_made(make, message):
    with pytest.raises(BoardError, match=message):
        make()


def test_pieces_are_values():
    cells = [(0, 0)]
    piece = Piece([cells], [Move("R", shift=[0, 1], sweep=cells)])
    cells.append((1, 1))
    assert {piece, pickle.loads(pickle.dumps(piece))} == {Piece(CELL, [Move("R", shift=(0, 1), sweep=[(0, 0)])])}
    with pytest.raises(AttributeError, match="cannot be changed"):
        piece.poses = ()
    with pytest.raises(AttributeError, match="cannot be changed"):
        del piece.moves[0].shift


def test_pieces_that_differ_only_in_a_move_are_not_mixed_up():
    by_one, by_two = (Piece(CELL, [Move("R", shift=(0, step))]) for step in (1, 2))
    assert by_one != by_two
    assert [Grid([[0, 0, 0]], piece).distance((0, 0), (0, 2)) for piece in (by_one, by_two)] == [2, 1]


@pytest.mark.parametrize("piece", [pieces.POINT, pieces.ROBOT, pieces.log(3), pieces.log(7), pieces.rectangle(2, 5)])
def test_built_ins_and_their_copies_run_specialised_code(piece):
    assert MoveTables(piece).specialised
    assert MoveTables(Piece(piece.poses, reversed(piece.moves))).specialised
    assert not MoveTables(Piece(piece.poses, piece.moves[1:])).specialised
