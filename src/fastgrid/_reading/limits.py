"""The limits on what is read. Those on the boards themselves are in `fastgrid._limits`."""

MAX_FILE_BYTES = 1 << 30  # Holds the largest board as JSON, at three bytes a cell. Also the limit on a text's length.
MAX_NESTING = 3  # A board, its rows, and the shark's pairs.
MAX_TITLE_LINES = 100
MAX_TITLE_LENGTH = 1000
MAX_YAML_BYTES = 1 << 16
MAX_YAML_NESTING = 16
MAX_SCENARIO_ROWS = 1 << 22
