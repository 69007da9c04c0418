"""Child processes that end with all that they start: a `tree` runs any program, and a `child` serves messages."""
