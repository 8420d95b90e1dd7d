"""A small fight that the parser's tests write posts for."""

from importlib.resources import files

from parser import Fighter, Vocabulary, read

HAMMERSTADT = (
    "hammerstadt",
    (files("resolver") / "systems/hammerstadt/vocabulary.toml").read_text(encoding="utf-8"),
)
VOCABULARY = Vocabulary.load(HAMMERSTADT)

GUNTHER = Fighter("gunther", "Gunther", "Milice", sex="m")
ELSA = Fighter("elsa", "Elsa", "Milice", sex="f")
GRUNT = Fighter("grunt", "Grunt", "Horde", aliases=("orque",))
GOBLINS = [Fighter(f"g{n}", f"Gobelin {n}", "Horde", group="gobelin") for n in (1, 2)]
BRAWL = [GUNTHER, ELSA, GRUNT, *GOBLINS]
DUEL = [GUNTHER, ELSA, GRUNT]


def reading(text, roster=BRAWL, commands=("gunther",), vocabulary=VOCABULARY, **options):
    return read(text, roster, commands, vocabulary, **options)


def spell_out(actions):
    return " ".join(a.kind + (f">{a.target}" if a.target else "") for a in actions)


def said(*arguments, **options):
    """A reading in short: "move attack>grunt", or "?code" for a question."""
    found = reading(*arguments, **options)
    parts = [spell_out(declaration.actions) for declaration in found.declarations]
    return " ".join([*parts, *(f"?{question.code}" for question in found.questions)])


def declaration(*arguments, **options):
    (only,) = reading(*arguments, **options).declarations
    return only


def question(*arguments, **options):
    (only,) = reading(*arguments, **options).questions
    return only
