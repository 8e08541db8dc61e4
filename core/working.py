"""The worked solution of any problem that has one, whole or with its end faded out."""

import ast
from contextlib import suppress
from dataclasses import replace

from core.physics.expression import names, partial_results
from core.physics.notation import Notation
from core.physics.steps import Line, Step, worked_steps
from core.problem import Problem

_OPERATIONS = {ast.Add: "Add", ast.Sub: "Subtract", ast.Mult: "Multiply", ast.Div: "Divide"}


def working_of(problem: Problem, notation: Notation) -> list[Step]:
    if problem.solution:
        return worked_steps(problem.solution, notation)
    if problem.equation and problem.answer is not None:
        with suppress(ArithmeticError, ValueError):
            return _arithmetic_steps(problem.equation, problem.answer, notation)
    return []


def faded(steps: list[Step]) -> list[Step]:
    """The last calculation is left to the student, with a prompt for the principle behind it."""
    *given, last, answer = steps
    is_physics = bool(last.text)
    prompt = (
        "Which equation fits, and why? Write it, then put the numbers in." if is_physics else ""
    )
    return [*given, replace(last, text=prompt or "Work this out.", lines=()), Step(answer.title)]


def _arithmetic_steps(equation: str, answer: float, notation: Notation) -> list[Step]:
    steps = [Step("Write the equation", lines=(Line(notation.write(equation)),))]
    expression = equation.rpartition("=")[2].strip()
    left = equation.partition("=")[0].strip()
    if left.isidentifier() and not names(expression):
        results = partial_results(expression)
        values = {node: value for node, _, value in results}
        for node, _, value in results:
            if isinstance(node, ast.BinOp) and type(node.op) in _OPERATIONS:
                operands = (ast.Constant(values[side]) for side in (node.left, node.right))
                bare = ast.unparse(ast.BinOp(next(operands), node.op, next(operands)))
                maths = notation.equal(notation.write(bare), notation.number(value, 10))
                steps.append(Step(_OPERATIONS[type(node.op)], lines=(Line(maths),)))
    return [*steps, Step("Answer", lines=(Line(notation.number(answer, 10)),))]
