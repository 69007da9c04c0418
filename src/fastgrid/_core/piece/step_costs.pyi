from fastgrid._core.piece.tariff import Tariff

class StepCosts:
    tariff: Tariff
    @property
    def is_octile(self) -> bool: ...
    def __init__(self, tariff: Tariff, *, octile: bool = False) -> None: ...
