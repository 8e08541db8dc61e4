"""What the reader chooses among: setups, roles, conditions and what is asked.

A label's score is the sum of its atoms' scores. "-2.a" in a phases problem has the atoms "a",
"2." and "-" among others, so a rare label learns from all of its relatives.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from core.physics.setups import blank_system
from core.physics.system import Sign, Variable
from core.physics.units import Dimension
from core.reading.roles import NO_ROLE
from core.reading.scope import DECLINE_REASONS

DIMENSIONS = list(Dimension)


@dataclass(frozen=True)
class LabelSet:
    """`allowed[s]` are the labels that setup number s has."""

    labels: list[str]
    allowed: list[list[int]]

    def number(self, setup_number: int, name: str) -> int:
        return next(n for n in self.allowed[setup_number] if self.name(n) == name)

    def name(self, number: int) -> str:
        return self.labels[number].partition("/")[2]


@dataclass(frozen=True)
class Labels:
    """Stored in the checkpoint, so that setups can gain variables without breaking it."""

    setups: list[str]
    roles: LabelSet
    asked: LabelSet
    conditions: LabelSet
    # The dimension of each role; the empty string fits any quantity.
    role_dimensions: list[str]


def labels_for(motions: Sequence[str]) -> Labels:
    setups = [*motions, *(f"decline {reason}" for reason in DECLINE_REASONS)]
    variables = [_public(setup) for setup in setups]
    roles = [{NO_ROLE: ""} | _roles(group) for group in variables]
    conditions = [list(blank_system(s).offered) if s in motions else [] for s in setups]
    role_set = _label_set(setups, [list(group) for group in roles])
    dimension = {
        role_set.number(number, role): dimension
        for number, group in enumerate(roles)
        for role, dimension in group.items()
    }
    return Labels(
        setups,
        role_set,
        _label_set(setups, [[variable.name for variable in group] for group in variables]),
        _label_set(setups, conditions),
        [dimension[number] for number in range(len(role_set.labels))],
    )


def atom_matrix(labels: Sequence[str]) -> Tensor:
    """(atoms, labels), with a one where a label has an atom."""
    of_label = [_atoms(label) for label in labels]
    return torch.tensor([[float(atom in own) for own in of_label] for atom in atoms_of(labels)])


def atoms_of(labels: Sequence[str]) -> list[str]:
    return sorted(set().union(*map(_atoms, labels)))


def _atoms(label: str) -> set[str]:
    if "/" not in label:
        family, *details = label.split()
        placed = {f"{position} {word}" for position, word in enumerate(details)}
        return {label, family, f"{family} of {len(details)}", *placed}
    name = label.partition("/")[2]
    owner, _, variable = name.removeprefix("-").rpartition(".")
    sign = {"-"} if name.startswith("-") else set()
    return {label, name.removeprefix("-"), f".{variable}", f"{owner}.", *sign}


def _public(setup: str) -> list[Variable]:
    if setup.startswith("decline"):
        return []
    return [variable for variable in blank_system(setup).variables.values() if variable.public]


def _roles(variables: list[Variable]) -> dict[str, str]:
    return {
        sign + variable.name: variable.dimension.value
        for variable in variables
        for sign in (("", "-") if variable.sign is Sign.ANY else ("",))
    }


def _label_set(setups: list[str], names: list[list[str]]) -> LabelSet:
    groups = [
        [f"{setup.split()[0]}/{name}" for name in group]
        for setup, group in zip(setups, names, strict=True)
    ]
    labels = sorted({label for group in groups for label in group})
    return LabelSet(labels, [[labels.index(label) for label in group] for group in groups])
