"""What only a puzzle's board needs: the entry to the parser, lists, arrays and cells of several numbers."""
