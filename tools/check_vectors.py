"""Fail unless the installed fastgrid uses vectors of at least so many bits.

A build without them gives the same answers more slowly, so no other test would notice.
"""

import argparse
import sys

import fastgrid


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bits", type=int, choices=[128, 256, 512], help="128 is NEON or SSE4.2, and 256 is AVX2")
    least = parser.parse_args().bits
    in_use = fastgrid.VECTOR_BITS
    print(f"fastgrid.VECTOR_BITS is {in_use}")
    if in_use < least:
        sys.exit(f"{least} bits are missing from the build or the processor, or FASTGRID_VECTOR_BITS forbids them")


if __name__ == "__main__":
    main()
