"""A declaration laid out over the temps: hasty actions in pairs, and the last one repeated."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from resolver import Action
from resolver.systems.tempetes.turn import DEFEND

Step = tuple[Action, ...]
"""One action, or two hasty ones."""


@dataclass(slots=True)
class Plan:
    """`encore` follows once the steps run out; `told` keeps a reason from being repeated."""

    steps: list[Step]
    encore: Step = (DEFEND,)
    repeating: bool = False
    told: set[tuple[str, str, str]] = field(default_factory=set)

    def current(self) -> Step:
        """Only spending a temps earns another encore: one that took no time would never end."""
        if not self.steps:
            self.steps, self.encore, self.repeating = [self.encore], (DEFEND,), True
        return self.steps[0]

    def coming(self) -> Step:
        """The next step that takes time."""
        return next((step for step in self.steps if not is_instant(step[0])), self.encore)

    def replace_current(self, actions: Sequence[Action]) -> None:
        self.steps[:1] = steps_of(actions)


def is_instant(action: Action) -> bool:
    return not action.terms.cost if action.terms else action.kind == "draw"


def steps_of(actions: Sequence[Action]) -> list[Step]:
    """A hasty action shares its temps with the next one or, if it is the last, the one before."""
    steps: list[Step] = []
    timed = [index for index, action in enumerate(actions) if not is_instant(action)]
    waiting: Action | None = None
    for index, action in enumerate(actions):
        if index not in timed:
            steps.append((action,))
        elif waiting:
            steps.append((waiting, action))
            waiting = None
        elif index != timed[-1] and (
            "haste" in action.args or (index == timed[-2] and "haste" in actions[timed[-1]].args)
        ):
            waiting = action
        else:
            steps.append((action,))
    return steps
