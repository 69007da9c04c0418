from fastgrid._core.piece.tariff import Tariff

class StepCosts:
    tariff: Tariff
    def __init__(self, tariff: Tariff, *, octile: bool = False) -> None: ...
