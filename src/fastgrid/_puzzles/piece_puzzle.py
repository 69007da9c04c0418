"""The puzzles that are a piece on a Grid, whose fields answer for every state at once."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fastgrid._base.scene import REACHED_LYING, REACHED_UPRIGHT, Scene, wall_array
from fastgrid._puzzles.oracles import Oracle
from fastgrid._puzzles.walls import WallsPuzzle
from fastgrid._rules.walls import LYING, UPRIGHT, PieceGame, PieceState
from fastgrid.pieces import Piece

if TYPE_CHECKING:
    from fastgrid._grids.grid import Grid


class PiecePuzzle(WallsPuzzle):
    """A puzzle whose game has the states and the moves of `piece`. NumPy loads only when one of these is called."""

    game: type[PieceGame]
    piece: Piece

    def oracle(self, game: PieceGame) -> Oracle:
        grid = self._grid(game)
        goals = [goal for goal, fits in zip(game.goals, grid.fits(game.goals), strict=True) if fits]
        if not goals:
            return lambda state: None
        distances = grid.distances(goals, reverse=True)

        def moves_left(state: PieceState) -> int | None:
            distance: int = distances.item(state)
            return None if distance < 0 else distance

        return moves_left

    def scenes_with_no_way(self, rows: list[str]) -> Iterator[Scene]:
        """Yield the start, with every cell that the piece can get to cover."""
        import numpy as np

        game = self.game(rows)
        reached = self._grid(game).distances(game.start) >= 0
        reach = np.zeros(reached.shape[:2], np.uint8)
        for pose, bit in ((LYING, REACHED_LYING), (UPRIGHT, REACHED_UPRIGHT)):
            for offset in self.piece.poses[pose]:
                # A state that is reached lies wholly on the board, so nothing rolls over an edge.
                reach[np.roll(reached[..., pose], offset, axis=(0, 1))] |= bit
        yield game.scene(game.start, None)._replace(reach=reach)

    def _grid(self, game: PieceGame) -> "Grid":
        from fastgrid._grids.grid import Grid

        return Grid(wall_array(game.walls), self.piece)
