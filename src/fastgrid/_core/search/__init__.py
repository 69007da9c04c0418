"""The searches. `registry` lists them, and `plan` tries them in that order."""
