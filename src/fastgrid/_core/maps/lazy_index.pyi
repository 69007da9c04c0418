from fastgrid._core.maps.planes import Planes

class LazyIndex:
    def __init__(self, planes: Planes) -> None: ...
