"""A role says which variable a printed quantity is, and whether its sign is turned."""

from dataclasses import replace

from core.physics.motion import Fact
from core.physics.system import Sign, Variable
from core.physics.units import Dimension
from core.reading.quantities import Quantity

NO_ROLE = "_"


def fact_for(quantity: Quantity, variable: Variable, negated: bool) -> Fact:
    """Books print g as 9.8 or −9.8, so a variable whose sign is settled takes that sign."""
    number = quantity.measure.number
    if variable.sign is Sign.NOT_POSITIVE or (negated and variable.sign is Sign.ANY):
        number = -abs(number)
    elif variable.sign is not Sign.ANY and variable.dimension is not Dimension.TIME:
        number = abs(number)
    measure = replace(quantity.measure, number=number + 0.0)
    return Fact(variable.name, measure, (quantity.start, quantity.end))
