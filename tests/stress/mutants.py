"""Wrong solutions made by program: each is one of the solvers in plain/ with one small change."""

import ast
import hashlib
from functools import cache
from pathlib import Path

from fastgrid._puzzles import PUZZLES

SOLVERS = sorted(Path(__file__).with_name("plain").glob("*.py"))

_COMPARISONS = {
    ast.Lt: [ast.LtE, ast.NotEq],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE, ast.NotEq],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.LtE, ast.GtE],
    ast.NotEq: [ast.Lt, ast.Gt],
}
_CONFUSED_NAMES = {
    "r": ["c", "r - 1", "r + 1"],
    "c": ["r", "c - 1", "c + 1"],
    "nr": ["nc", "r"],
    "nc": ["nr", "c"],
    "dr": ["dc"],
    "dc": ["dr"],
    "r1": ["r2", "c1"],
    "r2": ["r1", "c2"],
    "c1": ["c2", "r1"],
    "c2": ["c1", "r2"],
    "n": ["n - 1", "n + 1"],
    "time": ["time - 1", "time + 1", "time % 2", "min(time, 3)", "min(time, 5)"],
    "max": ["min"],
    "all": ["any"],
}
_COPIES = ("list", "dict", "copied", "sorted")


class Solver:
    """Takes a board as `stress` hands it to a function. A runaway is stopped by counting, so no clock decides."""

    def __init__(self, name, tree):
        self.name = name
        self._code = compile(tree, name, "exec")
        self._names = None

    @property
    def kept_aside(self):
        """One mutant in four has no say in which boards are shipped, and so can measure them."""
        return hashlib.sha256(self.name.encode()).digest()[0] % 4 == 0

    def __call__(self, board):
        if self._names is None:
            exec(self._code, names := {})
            self._names = names
        # No right solver takes a tenth of these steps on a large board, or half of them on a small one.
        self._names["_step"] = iter(range(1000 + 20 * len(board) ** 2)).__next__
        return self._names["solution"](board)


def exposes(puzzle, rows, solutions):
    """Those of the solutions that fail on a board."""
    rules = PUZZLES[puzzle]
    board, answer = rules.argument(rows), rules.answer(rows)

    def fails(solution):
        try:
            return solution(board) != answer
        except Exception:
            return True

    return list(filter(fails, solutions))


def survivors(puzzle, boards, solutions):
    """Those of the solutions that are right on all the boards."""
    for rows in boards:
        if not solutions:
            break
        failed = set(exposes(puzzle, rows, solutions))
        solutions = [solution for solution in solutions if solution not in failed]
    return solutions


def originals(puzzle):
    return [Solver(name, tree) for name, tree in _trees(puzzle)]


@cache
def mutants(puzzle):
    found = []
    for name, tree in _trees(puzzle):
        for number, _ in enumerate(_mutations(tree)):
            found.append(Solver(f"{name} {number}", tree))
    return found


def _trees(puzzle):
    for path in SOLVERS:
        if path.stem.startswith(f"{puzzle}_"):
            tree = ast.parse(path.read_text("utf-8"))
            for node in ast.walk(tree):
                if isinstance(node, ast.While) or (isinstance(node, ast.FunctionDef) and node.name == "hunt"):
                    node.body.insert(0, _parsed("_step()"))
            yield path.stem, tree


def _mutations(parent):
    """Change the tree in place, pause, and put it back, for each change in turn."""
    for field, value in ast.iter_fields(parent):
        holder, keys = (value, range(len(value))) if isinstance(value, list) else (vars(parent), [field])
        for key in keys:
            node = holder[key]
            if not isinstance(node, ast.AST) or _is_scaffolding(node):
                continue
            for changed in _changes(node):
                holder[key] = ast.fix_missing_locations(ast.copy_location(changed, node))
                yield
            holder[key] = node
            yield from _mutations(node)


def _is_scaffolding(node):
    return isinstance(node, ast.Expr) and (isinstance(node.value, ast.Constant) or ast.unparse(node) == "_step()")


def _changes(node):
    match node:
        case ast.Compare(left, ops, rights):
            for index, op in enumerate(ops):
                for other in _COMPARISONS.get(type(op), []):
                    yield ast.Compare(left, [*ops[:index], other(), *ops[index + 1 :]], rights)
            if len(ops) == 2:
                yield ast.Compare(left, ops[:1], rights[:1])
                yield ast.Compare(rights[0], ops[1:], rights[1:])
        case ast.BoolOp(op, values):
            yield ast.BoolOp(ast.Or() if isinstance(op, ast.And) else ast.And(), values)
            for kept in _all_but_one(values):
                yield ast.BoolOp(op, kept) if len(kept) > 1 else kept[0]
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            yield ast.BinOp(left, ast.Sub() if isinstance(op, ast.Add) else ast.Add(), right)
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value - 1), ast.Constant(value + 1))
        case ast.Name(name, ast.Load()):
            yield from (_parsed(other).value for other in _CONFUSED_NAMES.get(name, []))
        case ast.List(items, ast.Load()) | ast.Tuple([ast.Constant(str()), *_] as items) if len(items) > 1:
            yield from (type(node)(kept, ast.Load()) for kept in _all_but_one(items))
        case ast.Assign([ast.Name("key")] as targets, ast.Tuple(items)):
            yield from (ast.Assign(targets, ast.Tuple(kept, ast.Load())) for kept in _all_but_one(items))
        case ast.Attribute(value, "popleft"):
            yield ast.Attribute(value, "pop", ast.Load())
        case ast.Call(ast.Name(name), [argument]) if name in _COPIES:
            yield argument
        case ast.If(_, body, others):
            yield from (ast.If(ast.Constant(value), body, others) for value in (True, False))
        case ast.Continue():
            yield ast.Break()
        case ast.Break() | ast.Return(None) | ast.Expr() | ast.AugAssign() | ast.Assign([ast.Subscript()]):
            yield ast.Pass()


def _all_but_one(items):
    return [items[:index] + items[index + 1 :] for index in range(len(items))]


def _parsed(statement):
    return ast.parse(statement).body[0]
