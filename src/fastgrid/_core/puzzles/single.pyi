PUZZLE_NAMES: tuple[str, ...]
