"""The benchmark. Run `python -m bench --help` in a checkout; docs/benchmarks.md explains the method."""
