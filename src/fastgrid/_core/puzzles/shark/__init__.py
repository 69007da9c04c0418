"""The shark's searches."""
