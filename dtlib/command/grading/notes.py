"""Remarks on a submission, which the student and the lecturer may read in different languages."""

from typing import Any

from dtlib.language import _


class Note:
    """A message, marked with `N_`, that is translated only when it is shown."""

    def __init__(self, message: str, **details: Any) -> None:
        self.message, self.details = message, details

    def __str__(self) -> str:
        return _(self.message).format(**self.details)
