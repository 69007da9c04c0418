from fastgrid._core.maps.prepared_map import PreparedMap
from fastgrid._core.maps.states import StateList

def patch(prepared: PreparedMap, cells: StateList, walls: bytes | None, prices: bytes | None) -> bool: ...
