"""Calls a robot `solution` as its judge does. The arguments are the source file and the label for the answer."""

import ast
import os
import sys
import traceback
import types


def is_test_call(statement: ast.stmt) -> bool:
    """A leftover `print(solution(...))` could fill a global table before the real call."""
    return isinstance(statement, ast.Expr | ast.Assert) and any(
        isinstance(node, ast.Name) and node.id == "solution" for node in ast.walk(statement)
    )


def main(path: str, label: str) -> None:
    with open(0, closefd=False) as stdin:
        board = [list(map(int, line.split())) for line in stdin.readlines()[1:]]
    os.lseek(0, 0, os.SEEK_SET)  # The file may read the board too.
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    tree.body = [statement for statement in tree.body if not is_test_call(statement)]
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    try:
        exec(compile(tree, path, "exec"), vars(module))
        answer = module.solution(board)
    except Exception as error:
        traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
        sys.exit(1)
    if isinstance(answer, float) and answer.is_integer():
        answer = int(answer)
    elif isinstance(answer, str):
        answer = repr(answer)  # The judge does not take "7" for 7.
    print(f"\n{label}{answer}", file=sys.__stdout__)


if __name__ == "__main__":
    main(*sys.argv[1:])
