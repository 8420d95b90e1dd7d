"""A board's characters and creatures, and what a character carries from fight to fight."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, aliased

from greffier.errors import Refusal
from greffier.fights.docket import Docket
from greffier.fights.merging import with_changes
from greffier.office import Office
from greffier.rulebook import singular
from greffier.store.tables import RUNNING, Character, Fight, Round, SheetChange
from resolver import ResolverError, Sheet
from resolver.enlisting import Entry, read_sheet
from resolver.mistakes import unknown
from resolver.names import slug
from resolver.state import AnyFighter, AnyState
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
        self._require_free(name)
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
        if player:
            self.hand_over(character, str(player))
        return character

    def rename(self, character: Character, name: str) -> None:
        if name == character.name:
            return
        self._require_free(name, character)
        self._require_idle(character)
        self._record(character, "rename", {"name": character.name}, {"name": name})
        character.name, character.slug = name, slug(name)

    def hand_over(self, character: Character, player: str | None) -> None:
        if player != character.player:
            self._record(character, "player", {"player": character.player}, {"player": player})
            character.player = player

    def set_dead(self, character: Character, dead: bool) -> None:
        """By a GM's word, outside any fight. Wounds and injuries stay as they are."""
        if dead != character.dead:
            self._record(character, "kill" if dead else "revive", {}, {})
            character.dead = dead

    def delete(self, character: Character) -> None:
        """Its history goes with it. Finished fights keep their own copy of its sheet."""
        self._require_idle(character)
        self.session.execute(delete(SheetChange).filter_by(character_id=character.id))
        self.session.delete(character)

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
        """The running fights that it is in: on the field, in reserve, or by a ruling to come."""
        rows = self.session.execute(
            select(Fight, Round.state, Round.rulings)
            .join(Round, Round.id == Fight.round_id)
            .where(Fight.board == self.board, Fight.rules == self.rules, Fight.status.in_(RUNNING))
        )
        keys = ("bestiary", "group", "name") if character.creature else ("character",)
        found = []
        for fight, state, rulings in rows:
            coming = (each["ruling"].get("entry", {}) for each in rulings)
            cast = [*state["fighters"].values(), *state["reserve"], *coming]
            if any(slug(each.get(key) or "") == character.slug for each in cast for key in keys):
                found.append(fight)
        return found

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
            if player := table.get("player"):
                self.hand_over(character, str(player))
        known = {"name": character.name, "player": character.player, "character": character.name}
        return {**known, **table, **character.sheet, **once}

    def add_changes(
        self, character: Character, kind: str, before: Sheet, after: Sheet, fight_id: int
    ) -> None:
        """Add to the stored sheet the difference between two others, so no fight undoes another."""
        sheet = with_changes(self.system, self.sheet(character), before, after)
        self._change(character, kind, _stored(sheet), fight_id)

    def known_in(self, fight_id: int, name: str) -> Character | None:
        """The character that a fight calls `name`, even if renamed since that fight ended."""
        ending = aliased(SheetChange)
        renames = (
            select(SheetChange)
            .join(ending, ending.character_id == SheetChange.character_id)
            .where(ending.fight_id == fight_id, ending.id < SheetChange.id)
            .where(SheetChange.kind == "rename")
        )
        for each in self.session.scalars(renames.order_by(SheetChange.id)).all():
            if slug(each.before["name"]) == slug(name):
                return self.session.get(Character, each.character_id, with_for_update=True)
        return self.find(name)

    def _require_free(self, name: str, holder: Character | None = None) -> None:
        if not slug(name) or len(name) > 80:
            raise ResolverError("invalid", "name", value=name[:80])
        if self.find(name) not in (None, holder):
            raise Refusal("character_exists", name=name)

    def _require_idle(self, character: Character) -> None:
        """A running fight finds it by name."""
        if fights := self.fights(character):
            raise Refusal("character_fighting", name=character.name, title=fights[0].title)

    def _change(
        self, character: Character, kind: str, sheet: dict[str, Any], fight_id: int | None = None
    ) -> None:
        self._record(character, kind, character.sheet, sheet, fight_id)
        character.sheet = sheet

    def _record(
        self,
        character: Character,
        kind: str,
        before: dict[str, Any],
        after: dict[str, Any],
        fight_id: int | None = None,
    ) -> None:
        self.session.add(
            SheetChange(
                character_id=character.id,
                fight_id=fight_id,
                kind=kind,
                before=before,
                after=after,
                by=self.by,
                at=self.office.now(),
            )
        )
        character.edition += 1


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


def carry_over(docket: Docket, state: AnyState, replaced: AnyState | None = None) -> None:
    """Write the end of a fight into its characters' sheets, or how it differs from `replaced`."""
    register, earlier = Register.of(docket), replaced.fighters if replaced else {}
    for name, fighter in (earlier | state.fighters).items() if state.options.lasting_harm else ():
        own = fighter.character
        character = register.known_in(docket.fight.id, own) if own else None
        if character is None or character.creature:
            continue
        ends = (earlier.get(name), state.fighters.get(name))
        before, after = (register.system.sheet_after(f) if f else fighter.sheet for f in ends)
        was_dead, is_dead = (bool(each and each.out == "dead") for each in ends)
        if replaced and (before, was_dead) == (after, is_dead):
            continue
        dies = is_dead and not character.dead
        register.add_changes(
            character, "death" if dies else "fight", before, after, docket.fight.id
        )
        character.dead = is_dead or (character.dead and not was_dead)
        for other in register.fights(character) if dies else ():
            _tell_of_death(Docket(docket.office, docket.session, other), fighter)


def take_back(docket: Docket) -> None:
    """Undo `carry_over`, when a correction has the fight go on after all."""
    register, session = Register.of(docket), docket.session
    query = select(SheetChange).filter_by(fight_id=docket.fight.id).order_by(SheetChange.id.desc())
    for change in takewhile(lambda each: each.kind != "undo", session.scalars(query).all()):
        character = session.get_one(Character, change.character_id, with_for_update=True)
        sheet_of = register.system.sheet_model.model_validate
        after, before = sheet_of(change.after), sheet_of(change.before)
        register.add_changes(character, "undo", after, before, docket.fight.id)
        character.dead = character.dead and change.kind != "death"


def _tell_of_death(docket: Docket, fighter: AnyFighter) -> None:
    who = docket.rulebook.wording.name(fighter)
    docket.alert("dead_character", fighter.id, name=fighter.name, who=who)


def cast_of(state: AnyState) -> dict[str, AnyFighter]:
    """Everyone by their id, the reserve included."""
    return state.fighters | {each.id: each for each in state.reserve}


def warn_of_other_fights(docket: Docket, newcomers: Iterable[AnyFighter]) -> None:
    register = Register.of(docket)
    for fighter in newcomers:
        if fighter.character and (character := register.find(fighter.character)):
            if character.dead:
                _tell_of_death(docket, fighter)
            for other in register.fights(character):
                if other.id != docket.fight.id:
                    docket.alert(
                        "two_fights", (fighter.id, other.id), name=fighter.name, other=other.title
                    )


def _stored(sheet: Sheet) -> dict[str, Any]:
    return sheet.model_dump(mode="json", by_alias=True, exclude_none=True)
