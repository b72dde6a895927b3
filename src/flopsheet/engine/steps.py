"""What a plan's model is written against: steps and checks, each declared beside its arithmetic.

A model calls `step` for each figure. In Python that keeps a value, and in a workbook it writes a
formula, so a model is written once for both.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from flopsheet.values.errors import OUT_OF_RANGE, InputError
from flopsheet.values.kinds import DATE_FORMAT

WHOLE, DECIMAL, PRICE, PERCENT = "#,##0", "#,##0.0", "#,##0.00", "0.0%"
FACTOR, DATE, WORDS = "0.00", DATE_FORMAT, "General"
SIZE = '[>=1000000000000]0.0#,,,,"T";[>=1000000000]0.0#,,,"B";#,##0'
#: Whole units, or two decimals for a small sum.
AMOUNT = "[=0]0;[<100]#,##0.00;#,##0"
#: These show nothing for 0.
SPARSE, DATE_OR_NOT = "#,##0;-#,##0;", f"{DATE};;"

#: A check's levels, as a sheet shows them. An error withholds the results.
OK, WARNING, ERROR = "OK", "Warning", "Error"

#: A condition, and what to say when it holds.
Finding: TypeAlias = tuple[Any, Any]


@dataclass(frozen=True)
class Step:
    label: str
    number_format: str = WHOLE
    unit: str = ""
    note: str = ""
    #: Whether a reader came for it. The rest are workings.
    is_result: bool = False


@dataclass(frozen=True)
class Check:
    label: str
    #: The first that holds is shown.
    findings: Sequence[Finding]
    #: What to say when none holds.
    otherwise: Any = ""
    level: str = WARNING
    #: Where there is room for only one finding, the lowest rank is shown.
    rank: int = 1


class Steps(ABC):
    """A step is read back as `steps["days"]` or `steps.days`. It is a number, a word or a cell."""

    def __init__(self) -> None:
        self.declared: dict[str, Step] = {}
        self.checks: dict[str, Check] = {}

    def __getattr__(self, key: str) -> Any:
        if key not in vars(self).get("declared", ()):
            raise AttributeError(f"There is no step {key} yet.")
        return self[key]

    def step(
        self,
        key: str,
        label: str,
        value: Any,
        number_format: str = WHOLE,
        unit: str = "",
        note: str = "",
        *,
        is_result: bool = False,
    ) -> Any:
        """A new figure. Use what this returns, so that a sheet refers to its cell."""
        assert key not in self.declared, key
        self.declared[key] = Step(label, number_format, unit, note, is_result)
        self._keep(key, value)
        return self[key]

    def warn(self, label: str, holds: Any, advice: Any, *, rank: int = 1) -> None:
        """Something that deserves a second look. `label` says what should be so."""
        key = f"check_{len(self.checks) + 1}"
        self.checks[key] = Check(label, [(holds, advice)], rank=rank)
        self._keep_check(key)

    def key_of_check(self, label: str) -> str:
        return next(key for key, check in self.checks.items() if check.label == label)

    def section(self, title: str) -> None:  # noqa: B027  (only a sheet has headings)
        """A heading for the steps that follow."""

    @abstractmethod
    def refuse(self, *findings: Finding) -> None:
        """Inputs that cannot give an answer. What follows is not worked out from them."""

    @abstractmethod
    def __getitem__(self, key: str) -> Any: ...

    @abstractmethod
    def _keep(self, key: str, value: Any) -> None: ...

    def _keep_check(self, key: str) -> None:  # noqa: B027  (only a table has a column for it)
        pass


class Values(Steps):
    """One case in Python. Its words are single, and its numbers may be arrays."""

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, Any] = {}

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def refuse(self, *findings: Finding) -> None:
        for holds, message in findings:
            if np.any(holds):
                raise InputError(message, OUT_OF_RANGE)

    def _keep(self, key: str, value: Any) -> None:
        self.values[key] = value
