"""What only a puzzle's board needs: the way into the parser, lists, arrays and cells of several numbers."""
