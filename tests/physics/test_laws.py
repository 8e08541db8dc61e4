"""Each rearrangement against its equation, by SymPy and not by our own evaluator."""

from random import Random

import pytest
import sympy

from core.physics import laws
from core.physics.expression import names

LAWS = {name: law for name, law in vars(laws).items() if isinstance(law, laws.Law)}
LAWS |= {f"without {missing}": law for missing, law in laws.CONSTANT_ACCELERATION.items()}
LAWS["signed sum"] = laws.signed_sum((1, -1, 1))
DEGREE = sympy.pi / 180
FUNCTIONS = {
    **{f: lambda x, f=f: getattr(sympy, f)(x * DEGREE) for f in ("sin", "cos", "tan")},
    **{f: lambda x, f=f: getattr(sympy, f)(x) / DEGREE for f in ("asin", "acos", "atan")},
}


def value(text, values):
    return complex(sympy.sympify(text, FUNCTIONS | values, convert_xor=True).evalf())


@pytest.mark.parametrize(
    ("name", "symbol"), [(name, symbol) for name, law in LAWS.items() for symbol in law.forms]
)
def test_every_root_satisfies_its_equation(name, symbol):
    law, rng, checked = LAWS[name], Random(name), 0
    left, right = law.equation.split("=")
    for _ in range(40):
        values = {n: sympy.Float(rng.uniform(1, 30)) for n in names(left) + names(right)}
        for sign in "+-":
            root = value(law.forms[symbol].replace("±", sign), values)
            if abs(root.imag) < 1e-12:
                solved = values | {symbol: sympy.Float(root.real)}
                assert value(left, solved) == pytest.approx(value(right, solved), rel=1e-7)
                checked += 1
        if checked >= 4:
            break
    assert checked
