"""An order set as it is to be built, whatever its origin and the file that it goes to."""

from dataclasses import dataclass, field

CAUTION = "Common orders are not always the right ones. This draft needs clinical review."
AS_NEEDED = "/prn"


@dataclass(frozen=True)
class Order:
    """An order, or a group of alternatives, which holds the deeper ones that follow it."""

    item: str
    name: str
    section: str
    depth: int = 0
    is_group: bool = False
    lacks_members: bool = False
    is_prechecked: bool = False
    is_as_needed: bool = False
    rate: float | None = None
    dose: str | None = None
    dose_share: float | None = None
    route: str | None = None
    frequency: str | None = None
    frequency_share: float | None = None
    change: str | None = None

    @property
    def category(self) -> str:
        return self.item.partition(":")[0]

    @property
    def instruction(self) -> str:
        """Such as "650 mg, oral, every 6 h, as needed"."""
        route = "IV" if self.route == "iv" else self.route
        return ", ".join(filter(None, (self.dose, route, self.frequency, "as needed" * self.is_as_needed)))


@dataclass(frozen=True)
class Draft:
    """`key` tells it from every other draft of its build."""

    key: str
    title: str
    orders: list[Order]
    notes: list[str]
    removed: list[Order] = field(default_factory=list)
    order_set_id: str | None = None
    diagnosis: tuple[str, str] | None = None
    is_retired: bool = False


@dataclass(frozen=True)
class Origin:
    """The release that a draft was made from."""

    build: str
    built_on: str
    is_synthetic: bool
    notes: list[str]
