"""A board's characters and creatures, and what a character carries from fight to fight."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from greffier.errors import Refusal
from greffier.fights.docket import Docket
from greffier.office import Office
from greffier.rulebook import singular
from greffier.store.tables import RUNNING, Character, Fight, Round, SheetChange
from resolver import ResolverError, Sheet
from resolver.enlisting import Entry, read_sheet
from resolver.mistakes import unknown
from resolver.names import slug
from resolver.state import AnyState
from resolver.system import AnySystem
from resolver.wording import merged


@dataclass(frozen=True)
class Register:
    """One board's characters and creatures in one rule system. `by` signs their history."""

    office: Office
    session: Session
    board: str
    rules: str
    by: str | None = None

    @classmethod
    def of(cls, docket: Docket) -> "Register":
        return cls(docket.office, docket.session, docket.fight.board, docket.fight.rules, docket.gm)

    @property
    def system(self) -> AnySystem:
        return self.office.rulebook(self.session, self.board, self.rules).system

    def find(self, name: str) -> Character | None:
        query = select(Character).filter_by(board=self.board, rules=self.rules, slug=slug(name))
        return self.session.scalar(query.with_for_update())

    def create(
        self, name: str, table: Mapping[str, Any], player: str | None, creature: bool = False
    ) -> Character:
        if not slug(name) or len(name) > 80:
            raise ResolverError("invalid", "name", value=name[:80])
        if self.find(name):
            raise Refusal("character_exists", name=name)
        sheet = _stored(read_sheet(self.system, table))
        character = Character(
            board=self.board,
            rules=self.rules,
            slug=slug(name),
            name=name,
            creature=creature,
            player=player,
            sheet={},
        )
        self.session.add(character)
        self.session.flush()
        self._change(character, "edit", sheet)
        return character

    def edit(
        self, character: Character, table: Mapping[str, Any], edition: int | None = None
    ) -> None:
        """Replace the sheet; with `edition`, only if nobody has changed it since."""
        if edition is not None and edition != character.edition:
            raise Refusal("character_changed", name=character.name)
        sheet = _stored(read_sheet(self.system, table))
        if sheet != character.sheet:
            self._change(character, "edit", sheet)

    def save(self, table: Mapping[str, Any], creature: bool = False) -> Character:
        """Create or replace the character that a table with a `name` describes."""
        if "name" not in table:
            raise ResolverError("missing", "name")
        name, player = str(table["name"]), table.get("player")
        if not (character := self.find(name)):
            return self.create(name, table, player and str(player), creature)
        self.edit(character, table)
        character.player = str(player) if player else character.player
        return character

    def rest(self, character: Character, days: int) -> None:
        self._change(character, "rest", _stored(self.system.rested(self.sheet(character), days)))

    def heal(self, character: Character, wounds: int) -> None:
        self._change(character, "heal", _stored(self.system.healed(self.sheet(character), wounds)))

    def repair(self, character: Character) -> None:
        self._change(character, "repair", _stored(self.system.repaired(self.sheet(character))))

    def sheet(self, character: Character) -> Sheet:
        sheet: Sheet = self.system.sheet_model.model_validate(character.sheet)
        return sheet

    def history(self, character: Character) -> list[SheetChange]:
        query = select(SheetChange).filter_by(character_id=character.id)
        return list(self.session.scalars(query.order_by(SheetChange.id)))

    def fights(self, character: Character) -> list[Fight]:
        """The running fights that the character is in."""
        rows = self.session.execute(
            select(Fight, Round.state)
            .join(Round, Round.id == Fight.round_id)
            .where(Fight.board == self.board, Fight.rules == self.rules, Fight.status.in_(RUNNING))
        )
        return [
            fight
            for fight, state in rows
            if any(
                slug(each["character"] or "") == character.slug
                for each in state["fighters"].values()
            )
        ]

    def table_for(self, name: str) -> dict[str, Any]:
        """The start of a [[fighter]] table for a character, or a creature named in any number."""
        character = self.find(name)
        if character and not character.creature:
            return {"character": character.name}
        for creature in self.system.bestiary:
            if singular(creature) == singular(name):
                return {"bestiary": creature}
        own = select(Character.name).filter_by(board=self.board, rules=self.rules, creature=False)
        raise unknown("member", name, [*self.session.scalars(own), *self.system.bestiary])

    def enrol(self, table: Mapping[str, Any]) -> dict[str, Any]:
        """Complete a [[fighter]] table from the character that it names, and keep what it adds."""
        name = str(table.get("character") or table.get("name", ""))
        own = {key: value for key, value in table.items() if key not in Entry.model_fields}
        once = {key: own.pop(key) for key in self.system.sheet_model.for_one_fight if key in own}
        character = self.find(name)
        if character and character.creature:
            return dict(table) if own else {"bestiary": name, **table}
        if "bestiary" in table or not (character or table.get("player")):
            if "character" in table and not character:
                raise Refusal("unknown_character", name=name)
            return dict(table)
        if character is None:
            character = self.create(name, own, str(table["player"]))
        elif own and not (table.get("player") or "character" in table):
            return dict(table)
        else:
            self.edit(character, merged(character.sheet, own))
            character.player = table.get("player") or character.player
        known = {"name": character.name, "player": character.player, "character": character.name}
        return {**known, **table, **character.sheet, **once}

    def add_changes(
        self, character: Character, kind: str, before: Sheet, after: Sheet, fight_id: int
    ) -> None:
        """Add to the stored sheet the difference between two others, so no fight undoes another."""
        sheets = [self._whole(each) for each in (self.sheet(character), before, after)]
        result = _with_difference(*sheets)
        limit = self.system.max_wounds(self.sheet(character))
        result["wounds"] = max(0, min(limit, result["wounds"]))
        try:
            sheet = self.system.sheet_model.model_validate(result)
        except ValueError:
            # The two fights together took more than there was: armour cannot be worse than gone.
            sheet = after.model_copy(update={"wounds": result["wounds"]})
        self._change(character, kind, _stored(sheet), fight_id)

    def _whole(self, sheet: Sheet) -> dict[str, Any]:
        wounds = self.system.max_wounds(sheet) if sheet.wounds is None else sheet.wounds
        return {**sheet.model_dump(mode="json", by_alias=True), "wounds": wounds}

    def _change(
        self, character: Character, kind: str, sheet: dict[str, Any], fight_id: int | None = None
    ) -> None:
        self.session.add(
            SheetChange(
                character_id=character.id,
                fight_id=fight_id,
                kind=kind,
                before=character.sheet,
                after=sheet,
                by=self.by,
                at=self.office.now(),
            )
        )
        character.sheet, character.edition = sheet, character.edition + 1


def character_named(session: Session, board: str, name: str, rules: str | None) -> Character:
    query = select(Character).filter_by(board=board, slug=slug(name)).with_for_update()
    found = list(session.scalars(query.filter_by(rules=rules) if rules else query))
    if len(found) != 1:
        raise Refusal("which_rules" if found else "unknown_character", name=name)
    return found[0]


def differences(before: Any, after: Any, key: str = "") -> list[tuple[str, Any, Any]]:
    """Each dotted key whose value differs between two stored sheets, with both values."""
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return [] if before == after else [(key, before, after)]
    return [
        difference
        for each in dict.fromkeys([*before, *after])
        for difference in differences(before.get(each), after.get(each), f"{key}.{each}".strip("."))
    ]


def carry_over(docket: Docket, state: AnyState) -> None:
    """Write the end of a fight into its characters' sheets."""
    register = Register.of(docket)
    for fighter in state.fighters.values() if state.options.lasting_harm else ():
        if fighter.character and (character := register.find(fighter.character)):
            dies = fighter.out == "dead" and not character.dead
            after = register.system.sheet_after(fighter)
            kind = "death" if dies else "fight"
            register.add_changes(character, kind, fighter.sheet, after, docket.fight.id)
            character.dead = character.dead or dies


def take_back(docket: Docket) -> None:
    """Undo `carry_over`, when a correction replaces the round that ended the fight."""
    register, session = Register.of(docket), docket.session
    query = select(SheetChange).filter_by(fight_id=docket.fight.id).order_by(SheetChange.id)
    for change in {each.character_id: each for each in session.scalars(query)}.values():
        if change.kind != "undo":
            character = session.get_one(Character, change.character_id, with_for_update=True)
            after, before = map(
                register.system.sheet_model.model_validate, (change.after, change.before)
            )
            register.add_changes(character, "undo", after, before, docket.fight.id)
            character.dead = character.dead and change.kind != "death"


def warn_of_other_fights(docket: Docket, state: AnyState, names: list[str]) -> None:
    register = Register.of(docket)
    for fighter in (state.fighters[name] for name in names):
        if fighter.character and (character := register.find(fighter.character)):
            if character.dead:
                who = docket.rulebook.wording.name(fighter)
                docket.alert("dead_character", fighter.id, name=fighter.name, who=who)
            for other in register.fights(character):
                if other.id != docket.fight.id:
                    docket.alert(
                        "two_fights", (fighter.id, other.id), name=fighter.name, other=other.title
                    )


def _stored(sheet: Sheet) -> dict[str, Any]:
    return sheet.model_dump(mode="json", by_alias=True, exclude_none=True)


def _with_difference(current: Any, before: Any, after: Any) -> Any:
    if before == after:
        return current
    if all(isinstance(each, dict) for each in (current, before, after)):
        keys = dict.fromkeys([*current, *after])
        return {
            key: _with_difference(*(d.get(key) for d in (current, before, after)))
            for key in keys
            if key in after or key not in before
        }
    if all(isinstance(each, list) for each in (current, before, after)):
        kept = [item for item in current if item in after or item not in before]
        return kept + [item for item in after if item not in before and item not in kept]
    if type(after) is int and all(type(each) is int or each is None for each in (current, before)):
        return (current or 0) + after - (before or 0)
    return after
