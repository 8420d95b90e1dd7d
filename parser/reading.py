"""From a post's BBCode to what it declares, asks and directs."""

from collections.abc import Sequence
from dataclasses import replace

from parser import markup
from parser.declarations import (
    Directive,
    Fighter,
    Question,
    Reading,
    Span,
    Style,
    Tier,
)
from parser.orders import Passage, read_orders
from parser.passages import Layers, separate
from parser.prose import read_prose
from parser.scene import Findings, Rank, Scene
from parser.tiers import declare, unattributed
from parser.vocabulary import NOTHING, Vocabulary
from parser.words import Word, any_has, stems

_LONGEST_POST = 200_000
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
        if scene.plain.closing_box and scene.plain.text.strip() and not (tags_only or is_tagged):
            boxed = _unboxed(text, scene.plain.closing_box)
            box = _read(scene_of(markup.strip(boxed)), style, False)
            return _with_box(reading, box)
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
    """The inside of a closing box alone, at its offsets, unless it only shows how to tag."""
    inside = text[box[0] : box[1]]
    is_nameless_quote = text[: box[0]].lower().endswith("[quote]")
    # What cannot be a quotation is read as a spoiler would be.
    opening = "\n" if is_nameless_quote else "[hide]"
    return "" if "[action" in inside.lower() else opening.rjust(box[0]) + inside


def _with_box(reading: Reading, box: Reading) -> Reading:
    """Boards without spoilers close a story with a nameless quote, or code, for the mechanics.

    It may as well be somebody else's words, so it is never sure.
    """
    tiers = [declaration.tier for declaration in reading.declarations]
    if not box.declarations or "summary" in tiers or box.declarations[0].tier == "prose":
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
    later = [deed for deed in whole.deeds if deed.start > plain.deeds[-1].end]
    is_aimed = any(deed.rank is Rank.FIRM and any_has(deed.words, "fighter") for deed in later)
    if is_aimed and not any(any_has(deed.words, "fighter") for deed in plain.deeds):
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
    if "prose" in tiers and any_has(words, "farewell"):
        _drop_faint(tiers["prose"])
    story = sorted(words, key=lambda word: word.start)
    declarations, questions = [], list(unattributed(scene, tiers))
    for actor in scene.commands:
        declaration, asked = declare(scene, actor, tiers, story)
        declarations += [declaration] if declaration else []
        questions += asked
    directives = [
        Directive(str(kind), scene.plain.span(tag.start, tag.start + len(tag.text)))
        for tag in layers.tags
        if (kind := scene.vocabulary.directives.get(stems(tag.text[:_EXCERPT])))
    ]
    is_story = scene.plain.has_code or any(findings.tells_story for findings in tiers.values())
    # A question about the rules names actions too, and is plainly no declaration.
    is_story |= "?" not in scene.plain.text and any(_smacks_of_action(scene, w) for w in words)
    story_only = is_story and not (tags_only or declarations or questions)
    return Reading(tuple(declarations), tuple(questions), tuple(directives), story_only)


def _drop_faint(prose: Findings) -> None:
    """Once the fight is said to be over, what is retold or not understood declares nothing."""
    prose.deeds = [deed for deed in prose.deeds if deed.rank is Rank.FIRM and not deed.is_guess]
    prose.questions = [question for question in prose.questions if question.code != "unread"]


def _smacks_of_action(scene: Scene, word: Word) -> bool:
    names = scene.vocabulary.names_starting(word)
    is_name = any(len(rule.phrase.tail) == 1 and rule.kind != NOTHING for rule in names)
    return is_name or word.has("foe", "cost")
