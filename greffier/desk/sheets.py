"""A board's characters and bestiary. Their forms come from the rule system's sheet model."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field
from sqlalchemy import select

from greffier.desk.forms import Form, labelled, labels_of
from greffier.desk.games import usual_rules
from greffier.desk.visit import MAX_ID, board_at, gm, number, office, refused_on, tell
from greffier.desk.words import capital, mistake, say
from greffier.errors import Refusal
from greffier.fights.characters import Register, differences
from greffier.importing import post_at, sheet_in_text
from greffier.store.tables import Character, SheetChange
from resolver import Record, validate
from resolver.names import slug
from resolver.system import AnySystem

pages = Blueprint("sheets", __name__)

MAX_PASTED = 100_000
CHANGES_A_PAGE = 20


class Identity(Record):
    name: str = Field(max_length=80)
    player: str | None = Field(default=None, max_length=80)
    creature: bool = False


class Owner(Record):
    player: str | None = Field(default=None, max_length=80)
    dead: bool = False


class Care(Record):
    days: int | None = Field(default=None, ge=1, le=10_000)
    healed: int | None = Field(default=None, ge=0, le=10_000)
    repair: bool = False


@pages.get("/fiches")
def home() -> ResponseReturnValue:
    board = next(iter(g.boards), None) or abort(404)
    if rules := usual_rules([board]):
        return redirect(url_for(".listing", board=board, rules=rules))
    return render_template("sheets/game.html", board=board)


@pages.get("/forums/<path:board>/<rules>/fiches")
def listing(board: str, rules: str) -> ResponseReturnValue:
    query = select(Character).filter_by(board=board, rules=rules).order_by(Character.slug)
    with _register(board, rules) as register:
        system, rows = register.system, list(register.session.scalars(query))
        sheets = [(each, register.sheet(each)) for each in rows]
    own = {each.slug for each in rows if each.creature}
    return render_template(
        "sheets/listing.html",
        board=board,
        rules=rules,
        sheets=[(each, sheet, system.max_wounds(sheet)) for each, sheet in sheets],
        bestiary=sorted((name for name in system.bestiary if slug(name) not in own), key=slug),
    )


@pages.get("/forums/<path:board>/<rules>/fiches/nouvelle")
def blank(board: str, rules: str) -> ResponseReturnValue:
    """Empty, or a copy of a character or of a creature."""
    with _register(board, rules) as register:
        system, model = register.system, request.args.get("modele", "")
        values: dict[str, Any] = {"creature": "creature" in request.args}
        if original := register.find(model):
            values = {**original.sheet, "player": original.player, "creature": original.creature}
            values["name"] = say("unit", "copy", name=original.name)
        elif model in system.bestiary:
            values = {**system.bestiary[model], "name": capital(model), "creature": True}
        existing = register.find(request.form.get("name", ""))
    return render_template(
        "sheets/new.html",
        board=board,
        rules=rules,
        identity=Form(Identity).shown(values),
        sheet=_form(system).shown(values),
        existing=existing,
    )


@pages.post("/forums/<path:board>/<rules>/fiches/nouvelle")
@refused_on(blank)
def create(board: str, rules: str) -> ResponseReturnValue:
    with _register(board, rules) as register, labelled(register.system):
        who = validate(Identity, Form(Identity).read(request.form))
        table, player = (
            _form(register.system).read(request.form),
            None if who.creature else who.player,
        )
        if "replace" in request.form:
            character = register.save({**table, "name": who.name, "player": player}, who.creature)
        else:
            character = register.create(who.name, table, player, who.creature)
    return _saved(character.id)


@pages.get("/forums/<path:board>/<rules>/fiches/import")
def importing(board: str, rules: str) -> ResponseReturnValue:
    return render_template("sheets/import.html", board=board, rules=rules, limit=MAX_PASTED)


@pages.post("/forums/<path:board>/<rules>/fiches/import")
@refused_on(importing)
def read(board: str, rules: str) -> ResponseReturnValue:
    """Nothing is stored yet: what was understood fills a form for the GM to check."""
    text, player = request.form["text"], request.args.get("joueur")
    if len(text) > MAX_PASTED:
        raise Refusal("too_long", limit=MAX_PASTED)
    if url := request.form["url"].strip():
        board_at(url, among=[board])
        post = post_at(office(), url)
        text, player = post.text, player or (None if post.guest else post.author)
    if not text.strip():
        raise mistake("nothing_to_import")
    with office().database.transaction() as session:
        rulebook = office().rulebook(session, board, rules)
    reading, labels = sheet_in_text(rulebook, text), labels_of(rulebook.system)
    with _register(board, rules) as register:
        existing = register.find(reading.name or "")
    return render_template(
        "sheets/new.html",
        board=board,
        rules=rules,
        identity=Form(Identity).fields({"name": reading.name, "player": player}),
        sheet=_form(rulebook.system).fields(reading.values),
        problems=reading.problems,
        understood=[(_label(labels, each.key), each) for each in reading.understood],
        existing=existing,
    )


@pages.get("/fiches/<int:character_id>")
def page(character_id: int) -> ResponseReturnValue:
    query = select(SheetChange).filter_by(character_id=character_id).order_by(SheetChange.id.desc())
    query = query.where(SheetChange.id < (number("avant") or MAX_ID)).limit(CHANGES_A_PAGE + 1)
    with _opened(character_id) as (register, character):
        system, changes = register.system, list(register.session.scalars(query))
        fights, sheet = register.fights(character), register.sheet(character)
    # After a clash with another change, the page shows the sheet that won.
    is_typed = request.endpoint == "sheets.edit" and number("edition") == character.edition
    fill = Form.shown if is_typed else Form.fields
    return render_template(
        "sheets/page.html",
        character=character,
        zone=office().config.board(character.board).zone,
        left=sheet.wounds,
        full=system.max_wounds(sheet),
        fights=fights,
        owner=fill(Form(Owner), {"player": character.player, "dead": character.dead}),
        sheet=fill(_form(system), character.sheet),
        care=Form(Care).fields({}),
        changes=[(each, _changed(system, each)) for each in changes[:CHANGES_A_PAGE]],
        older=changes[-2].id if len(changes) > CHANGES_A_PAGE else None,
    )


@pages.post("/fiches/<int:character_id>")
@refused_on(page)
def edit(character_id: int) -> ResponseReturnValue:
    with _opened(character_id) as (register, character), labelled(register.system):
        owner = validate(Owner, Form(Owner).read(request.form))
        register.edit(character, _form(register.system).read(request.form), number("edition") or 0)
        register.hand_over(character, owner.player)
        register.set_dead(character, owner.dead)
    return _saved(character_id)


@pages.post("/fiches/<int:character_id>/soins")
@refused_on(page)
def tend(character_id: int) -> ResponseReturnValue:
    with _opened(character_id) as (register, character), labelled():
        # A second tap on the button must not heal twice.
        _require_unchanged(character)
        care = validate(Care, Form(Care).read(request.form))
        if care == Care():
            raise mistake("no_care")
        if care.healed is not None:
            register.heal(character, care.healed)
        if care.days:
            register.rest(character, care.days)
        if care.repair:
            register.repair(character)
    return _saved(character_id)


@pages.post("/fiches/<int:character_id>/renommer")
@refused_on(page)
def rename(character_id: int) -> ResponseReturnValue:
    with _opened(character_id) as (register, character), labelled():
        _require_unchanged(character)
        register.rename(character, validate(Identity, Form(Identity).read(request.form)).name)
    return _saved(character_id)


@pages.post("/fiches/<int:character_id>/supprimer")
@refused_on(page)
def delete(character_id: int) -> ResponseReturnValue:
    if "sure" not in request.form:
        raise mistake("unconfirmed")
    with _opened(character_id) as (register, character):
        _require_unchanged(character)
        register.delete(character)
    tell("deleted", name=character.name)
    return redirect(url_for(".listing", board=character.board, rules=character.rules), 303)


def _require_unchanged(character: Character) -> None:
    if number("edition") != character.edition:
        raise Refusal("character_changed", name=character.name)


@contextmanager
def _register(board: str, rules: str) -> Iterator[Register]:
    with office().database.transaction() as session:
        yield Register(office(), session, board, rules, gm())


@contextmanager
def _opened(character_id: int) -> Iterator[tuple[Register, Character]]:
    with office().database.transaction() as session:
        character = session.get_one(Character, character_id, with_for_update=True)
        yield Register(office(), session, character.board, character.rules, gm()), character


def _form(system: AnySystem) -> Form:
    return Form.of_system(system, system.sheet_model, "sheet.")


def _saved(character_id: int) -> ResponseReturnValue:
    tell("saved")
    return redirect(url_for(".page", character_id=character_id), 303)


def _label(labels: Mapping[str, str], key: str) -> str:
    return " › ".join(labels.get(step, step) for step in key.split("."))


def _changed(system: AnySystem, change: SheetChange) -> list[tuple[str, str, str]]:
    labels = {key: say("label", key) for key in ("name", "player")} | labels_of(system)
    ends = [change.before, change.after]
    if change.before and change.kind not in ("rename", "player"):
        # An unhurt sheet stores no wounds.
        full = (system.max_wounds(system.sheet_model.model_validate(each)) for each in ends)
        ends = [{"wounds": most} | each for most, each in zip(full, ends, strict=True)]
    found = differences(ends[0], ends[1]) if change.before else []
    return [
        (_label(labels, key), _value(labels, old), _value(labels, new)) for key, old, new in found
    ]


def _value(labels: Mapping[str, str], value: Any) -> str:
    if isinstance(value, bool):
        return say("unit", "yes" if value else "no")
    if value in (None, "", [], {}):
        return say("unit", "nothing")
    if isinstance(value, dict):
        return " ".join(_value(labels, each) for each in value.values() if each)
    if isinstance(value, list):
        return ", ".join(_value(labels, each) for each in value)
    return labels.get(str(value), str(value))
