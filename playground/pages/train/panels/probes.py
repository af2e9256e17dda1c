"""What a visitor is looking at under the stage, and the inputs that they are trying."""

from dataclasses import dataclass, field
from typing import Any, Self

from playground.ui.kept import kept


@dataclass
class Probes:
    panel: str = ""
    layer: int = 0
    typed: dict[str, Any] = field(default_factory=dict)  # by the name of the input
    typed_for: str = ""  # a digest of the data that has those inputs

    @classmethod
    def restored(cls, value: dict[str, Any] | None) -> Self:
        return cls(**value or {})

    def to_kept(self) -> dict[str, Any]:
        return vars(self) | {"typed": dict(self.typed)}


def current_probes() -> Probes:
    return kept("probes", Probes.restored)
