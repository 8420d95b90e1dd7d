"""The form of each kind of ruling, and a ruling read back in a line."""

import re
from collections.abc import Mapping
from typing import Any, Literal, get_args

from pydantic import Field

from greffier.desk.forms import Choices, Form
from greffier.desk.words import capital, catalogue, say
from resolver import Record, rulings
from resolver.enlisting import MAX_FIGHTERS
from resolver.narration import Narrator
from resolver.orders import FreeTerms
from resolver.scene import SHARED_PURPOSES
from resolver.state import AnyState
from resolver.system import AnySystem

MODELS: dict[str, type[rulings.Ruling]] = {
    model.model_fields["kind"].default: model for model in get_args(get_args(rulings.Ruling)[0])
}


class Reinforcement(Record):
    """`member` is one of the board's characters, or a creature."""

    member: str
    side: str = Field(max_length=80)
    count: int = Field(default=1, ge=1, le=MAX_FIGHTERS)
    player: str | None = Field(default=None, max_length=80)
    at: str | None = None
    arrives: int | None = Field(default=None, ge=1)
    reason: str = Field(default="", max_length=200)
    when: Literal["before", "after"] = "before"


def kinds_for(system: AnySystem, state: AnyState) -> list[str]:
    """The rulings that mean something in this fight. Orders have a page of their own."""
    needs = {
        "declare": False,
        "place": state.grid,
        "obstacle": state.grid,
        "choose": system.choices,
        "effect": system.effects,
        "lift": system.effects,
    }
    return [kind for kind in MODELS if needs.get(kind, True)]


def subjects(state: AnyState) -> Choices:
    """Whom an order or a ruling may name: each fighter, then each group and side of NPCs."""
    extras = [each for each in state.present() if not each.player]
    groups = [each.group for each in extras if each.group]
    sides = [each.side for each in extras]
    return [
        *((each.id, each.name) for each in state.fighters.values()),
        *(
            (name, say("plan", kind, name=name))
            for kind, names in (("group", groups), ("side", sides))
            for name in dict.fromkeys(names)
            if names.count(name) > 1
        ),
    ]


def ruling_form(system: AnySystem, state: AnyState, kind: str, members: Choices = ()) -> Form:
    closed = {**_vocabulary(system), "fighter": subjects(state), "member": members}
    offered = {"side": list(dict.fromkeys(each.side for each in state.fighters.values()))}
    skip = ["kind", "late", *(["value"] if kind == "choose" else [])]
    skip += [] if state.grid else ["at"]
    skip += [] if closed["part"] else ["part"]
    own = catalogue()["ruling"][kind]
    return Form(
        Reinforcement if kind == "reinforce" else MODELS[kind],
        catalogue()["label"] | own.get("label", {}),
        catalogue()["hint"] | own.get("hint", {}),
        closed,
        offered,
        skip,
    )


def free_form(system: AnySystem, state: AnyState) -> Form:
    words = _vocabulary(system)
    costs = range(system.budget + 1)
    closed = {
        "cost": [(str(n), system.wording.word("cost", str(n))) for n in costs],
        "test": words["test"],
        "opposition": words["test"],
        "targets": [(each.id, each.name) for each in state.present()],
        "success.effect": words["effect"],
        "failure.effect": words["effect"],
    }
    hints = catalogue()["hint"] | catalogue()["ruling"]["declare"]["hint"]
    skip = [] if state.grid else ["success.move", "failure.move"]
    return Form(FreeTerms, hints=hints, closed=closed, skip=skip)


def summary(narrator: Narrator, ruling: rulings.Ruling) -> str:
    facts: dict[str, Any] = ruling.model_dump(
        exclude={"kind", "late", "actions"}, exclude_defaults=True
    )
    if isinstance(ruling, rulings.Declare):
        facts |= {"order": narrator.describe(ruling.actions)}
    elif isinstance(ruling, rulings.Choose):
        facts["choice"] += f".{facts.pop('value')}"
    elif isinstance(ruling, rulings.Reinforce):
        entry = facts.pop("entry")
        facts["member"] = entry.get("name") or entry.get("bestiary")
        facts |= {key: entry[key] for key in Reinforcement.model_fields if key in entry}
    own = catalogue()["ruling"][ruling.kind]
    labels = catalogue()["label"] | own.get("label", {})
    known = {key: dict(choices) for key, choices in _vocabulary(narrator.system).items()}
    known["fighter"] = {name: each.name for name, each in narrator.state.fighters.items()}
    ordered = sorted(facts.items(), key=lambda fact: fact[0] in ("when", "reason"))
    return " · ".join([own["title"], *(_fact(labels, known, *fact) for fact in ordered)])


def _fact(
    labels: Mapping[str, str], known: Mapping[str, Mapping[str, str]], key: str, value: Any
) -> str:
    if worded := known.get(key, {}).get(value) or labels.get(f"{key}.{value}"):
        return worded
    if key in ("order", "member", "reason"):
        return str(value)
    return labels[key] if value is True else say("unit", "fact", label=labels[key], value=value)


def _vocabulary(system: AnySystem) -> dict[str, Choices]:
    word = system.wording.word
    purposes = {**system.purposes, **SHARED_PURPOSES}
    spelt = catalogue()["purpose"]
    return {
        "test": [(each, word("label", each)) for each in system.tests],
        "effect": [(each, word("effect", each)) for each in system.effects],
        "tactic": [(each, word("tactic", each)) for each in system.tactics],
        "purpose": [
            (key, capital(spelt.get(each, each.replace("-", " "))))
            for key, each in purposes.items()
        ],
        "part": _parts(system),
        "choice": [
            (f"{key}.{value}", word("choice", f"{key}.{value}"))
            for key, values in system.choices.items()
            for value in values
        ],
    }


def _parts(system: AnySystem) -> Choices:
    """What an effect can bear on, such as a limb: the tables that word its `part`."""
    wording, parts = system.wording, dict[str, str]()
    for key in (f"condition.{effect}" for effect in system.effects):
        if key in wording and (found := re.search(r"\{part:(\w+)\}", wording.template(key))):
            parts = wording.tables["words"].get(found[1], {}) | parts
    first = {words: key for key, words in reversed(parts.items())}
    return [
        (key, words) for key, words in parts.items() if first[words] == key and "{" not in words
    ]
