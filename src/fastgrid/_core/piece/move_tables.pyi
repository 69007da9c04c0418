from fastgrid.pieces import Piece

class MoveTables:
    names: tuple[str, ...]
    def __init__(self, piece: Piece, *, still_walls: bool = True, wait: str | None = None) -> None: ...
    @property
    def specialised(self) -> bool: ...
