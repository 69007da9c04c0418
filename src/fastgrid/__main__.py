"""`python -m fastgrid` is the `fastgrid` command."""

from fastgrid._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
