"""A post's three tiers weighed against each other: a tag, a summary, then prose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parser import markup
from parser.declarations import (
    Declaration,
    Directive,
    Fighter,
    Question,
    Reading,
    Span,
    Style,
    Tier,
)
from parser.leftovers import leaves_an_order
from parser.orders import Passage, read_orders
from parser.passages import Layers, separate
from parser.prose import read_prose
from parser.scene import Deed, Findings, Rank, Scene
from parser.settlement import Settled, settle
from parser.vocabulary import NOTHING, Vocabulary
from parser.words import Word, any_has, stems

_LONGEST_POST = 200_000
_MOST_ACTIONS = 12
_EXCERPT = 300
_AUTO = Style()


def read(
    text: str,
    roster: Sequence[Fighter],
    commands: Sequence[str],
    vocabulary: Vocabulary,
    *,
    style: Style = _AUTO,
    awaited: Sequence[str] | None = None,
    tags_only: bool = False,
) -> Reading:
    """Read a post's BBCode.

    `commands` are the fighters its author may command. With several, names say who acts, and a
    bare « je » goes to the only one in `awaited`. With `tags_only`, summaries and prose are
    left unread, as suits a GM's narration.
    """

    def scene_of(plain: markup.Plain) -> Scene:
        return Scene(plain, roster, commands, vocabulary, awaited)

    if len(text) > _LONGEST_POST:
        return _refusal("too_long", scene_of(markup.Plain()), text, (0, len(text)))
    scene = scene_of(markup.strip(text))
    try:
        reading = _read(scene, style, tags_only)
        is_tagged = any(declaration.tier == "tag" for declaration in reading.declarations)
        if scene.plain.unclosed and not is_tagged:
            whole = _read(scene_of(markup.strip(text, forgiving=True)), style, tags_only)
            if _gist(whole) != _gist(reading):
                return _swallowed(scene, text, scene.plain.unclosed, whole)
        if scene.plain.closing_box and not (tags_only or is_tagged):
            boxed = _unboxed(text, scene.plain.closing_box)
            return _with_box(reading, _read(scene_of(markup.strip(boxed)), style, False))
    except TimeoutError:
        return _refusal("timeout", scene, text, (0, len(text)))
    return reading


def read_order(
    line: str, roster: Sequence[Fighter], fighter: str, vocabulary: Vocabulary
) -> Reading:
    """Read the inside of a tag, as a GM types it for one fighter."""
    scene = Scene(markup.strip(line[:_LONGEST_POST]), roster, [fighter], vocabulary)
    try:
        tags = separate(scene, _AUTO).tags if line.lstrip()[:1] in "[{" else []
        layers = Layers(tags=tags or [Passage(scene.plain.text, 0, strict=True)])
        reading = _weigh(scene, layers, tags_only=True)
    except TimeoutError:
        return _refusal("timeout", scene, line, (0, len(line)))
    if reading == Reading():
        return _refusal("unknown_action", scene, line, (0, len(line)))
    return reading


def _refusal(code: str, scene: Scene, text: str, span: Span) -> Reading:
    opening = text[span[0] : span[0] + 4 * _EXCERPT]
    words = markup.quotable(markup.strip(opening, forgiving=True).text)
    return Reading(questions=(Question(code, scene.author, span, words),))


def _gist(reading: Reading) -> list[object]:
    actions = [a for declaration in reading.declarations for a in declaration.actions]
    codes = [question.code for question in reading.questions if question.code != "unread"]
    return [*((action.kind, action.target) for action in actions), *codes, *reading.directives]


def _swallowed(scene: Scene, text: str, span: Span, whole: Reading) -> Reading:
    """An unclosed quote hides a declaration that may be the author's own."""
    question = _refusal("unclosed_quote", scene, text, span).questions[0]
    suggestions = tuple(d.actions for d in whole.declarations if d.fighter == scene.author)
    return Reading(questions=(replace(question, suggestions=suggestions),))


def _unboxed(text: str, box: Span) -> str:
    """The inside of a closing quote alone, at its offsets, unless it holds a bracketed tag."""
    inside = text[box[0] : box[1]]
    is_list = (
        any(mark in inside.strip() for mark in ("\n", "½", "1/2"))
        and "[action" not in inside.lower()
    )
    return (
        " " * (box[0] - 1) + "\n" + inside
        if is_list and text[: box[0]].strip() != "[quote]"
        else ""
    )


def _with_box(reading: Reading, box: Reading) -> Reading:
    """Boards without spoilers use a nameless quote as a box for the mechanics.

    It may as well be somebody else's words, so it counts only under prose that acts too.
    """
    if not box.declarations or not (reading.declarations or reading.questions):
        return reading
    tiers = [declaration.tier for declaration in reading.declarations]
    if "summary" in tiers or box.declarations[0].tier == "prose":
        return reading
    return Reading(tuple(replace(d, tier="summary", sure=False) for d in box.declarations))


def _read(scene: Scene, style: Style, tags_only: bool) -> Reading:
    return _weigh(scene, separate(scene, style), tags_only)


def _narration(scene: Scene, layers: Layers) -> Findings:
    """Plain narration first; italics, asterisks and colours when it declares nothing."""
    plain = read_prose(scene, layers.narration)
    if layers.marked == layers.narration:
        return plain
    whole = read_prose(scene, layers.marked)
    if not plain.deeds:
        if any(not word.is_mark for word in plain.words):
            for deed in whole.deeds:
                deed.sure = False
        return whole
    if [deed.kind for deed in whole.deeds] != [deed.kind for deed in plain.deeds]:
        plain.deeds[0].sure = False
    return plain


def _weigh(scene: Scene, layers: Layers, tags_only: bool) -> Reading:
    tiers: dict[Tier, Findings] = {"tag": read_orders(scene, layers.tags)}
    if not tags_only:
        tiers["summary"] = read_orders(scene, layers.asides)
        tiers["prose"] = _narration(scene, layers)
    words = [word for findings in tiers.values() for word in findings.words]
    words += [] if tags_only else scene.words(layers.speech, terse=False)
    story = sorted(words, key=lambda word: word.start)
    declarations, questions = [], list(_unattributed(scene, tiers))
    for actor in scene.commands:
        declaration, asked = _declare(scene, actor, tiers, story)
        declarations += [declaration] if declaration else []
        questions += asked
    directives = [
        Directive(str(kind), scene.plain.span(tag.start, tag.start + len(tag.text)))
        for tag in layers.tags
        if (kind := scene.vocabulary.directives.get(stems(tag.text[:_EXCERPT])))
    ]
    is_story = any(f.tells_story for f in tiers.values()) or bool(layers.speech.strip())
    is_story |= scene.plain.has_code or any(_smacks_of_action(scene, word) for word in words)
    story_only = is_story and not (tags_only or declarations or questions)
    return Reading(tuple(declarations), tuple(questions), tuple(directives), story_only)


def _smacks_of_action(scene: Scene, word: Word) -> bool:
    names = scene.vocabulary.names_starting(word)
    is_name = any(len(rule.phrase.tail) == 1 and rule.kind != NOTHING for rule in names)
    return is_name or word.has("foe", "cost")


def _is_for(scene: Scene, actors: tuple[str, ...], actor: str) -> bool:
    return actor in actors if actors else actor == scene.author


def _unattributed(scene: Scene, tiers: dict[Tier, Findings]) -> Iterator[Question]:
    """The questions of the highest tier that speaks, where they concern no fighter of one's own."""
    for tier, findings in tiers.items():
        if not scene.commands and tier != "tag":
            return
        yield from (q for q in findings.questions if q.fighter not in scene.commands)
        nameless = [deed.words for deed in findings.deeds if not deed.actors]
        nameless += [words for actors, _, _, words in findings.choices if not actors]
        if nameless and scene.author is None:
            code = "which_fighter" if scene.commands else "not_yours"
            yield scene.question(code, None, nameless[0])
        if findings.unexplained and tier == "tag" and scene.author is None:
            yield scene.question("unknown_action", None, findings.unexplained)
        if findings.deeds or findings.questions:
            return


def _declare(
    scene: Scene, actor: str, tiers: dict[Tier, Findings], story: Sequence[Word]
) -> tuple[Declaration | None, list[Question]]:
    readings: list[tuple[Tier, list[Deed], Settled]] = []
    hint = None
    for tier, findings in reversed(tiers.items()):
        deeds = [deed for deed in findings.deeds if _is_for(scene, deed.actors, actor)]
        if len(deeds) > _MOST_ACTIONS:
            settled = Settled(questions=[scene.question("too_long", actor, deeds[-1].words)])
        else:
            settled = settle(scene, actor, deeds, story, hint)
        settled.questions += [q for q in findings.questions if q.fighter == actor]
        outranks = tier == "tag" or not any(lower.actions for _, _, lower in readings)
        if findings.unexplained and outranks and actor == scene.author:
            settled.questions.append(scene.question("unknown_action", actor, findings.unexplained))
        elif findings.unexplained and readings:
            readings[0][2].sure = False
        if settled.actions or settled.questions:
            readings.insert(0, (tier, deeds, settled))
            hint = next(iter(sorted(settled.named)), hint) if len(settled.named) == 1 else hint
    answers = [
        (tier, name, value, words)
        for tier, findings in reversed(tiers.items())
        for actors, name, value, words in findings.choices
        if _is_for(scene, actors, actor)
    ]
    choices = {name: value for _, name, value, _ in answers}
    declaration, questions = _highest(scene, actor, readings) if readings else (None, [])
    if declaration and declaration.sure and _is_partial(scene, declaration.tier, tiers):
        declaration = replace(declaration, sure=False)
    if declaration is None and answers:
        tier, _, _, words = answers[-1]
        declaration = Declaration(
            actor, (), tier, True, scene.plain.span(words[0].start, words[-1].end)
        )
        questions = [question for question in questions if question.code != "unread"]
    return declaration and replace(declaration, choices=choices), questions


def _is_partial(scene: Scene, tier: Tier, tiers: dict[Tier, Findings]) -> bool:
    """Whether the words that this tier's deeds leave over may hold another."""
    terse = tiers["tag" if tier == "tag" else "summary"]
    answers = {word for *_, words in terse.choices for word in words}
    orders = [word for word in terse.words if word not in answers]
    prose = [word for found in tiers.values() if found is not terse for word in found.words]
    return leaves_an_order(scene, tiers[tier].deeds, orders, prose)


def _highest(
    scene: Scene, actor: str, readings: list[tuple[Tier, list[Deed], Settled]]
) -> tuple[Declaration | None, list[Question]]:
    (tier, deeds, top), *lower = readings
    questions = top.questions[:_MOST_ACTIONS]
    if not top.actions or any(question.code != "free_action" for question in questions):
        return None, questions
    sure = top.sure and (tier != "prose" or len(top.actions) < 3)
    kinds = {action.kind for action in top.actions}
    for other_tier, other_deeds, other in lower:
        other_kinds = {action.kind for action in other.actions}
        if top.named and other.named and top.named.isdisjoint(other.named):
            is_retold = all(deed.rank < Rank.FIRM and deed.is_guess for deed in other_deeds)
            if kinds.isdisjoint(other_kinds) and not is_retold:
                words = [word for deed in deeds for word in deed.words]
                both = [top.actions, other.actions]
                return None, [scene.question("contradiction", actor, words, both)]
            sure = False
        if other.actions and other.sure and (other_tier == "summary" or tier == "summary"):
            sure &= other_kinds <= kinds or len(other_kinds) <= len(kinds)
    span = (min(a.span[0] for a in top.actions), max(a.span[1] for a in top.actions))
    standing = any(any_has((*deed.words, *deed.nearby), "standing") for deed in deeds)
    return Declaration(actor, top.actions, tier, sure, span, standing), questions
