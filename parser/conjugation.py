"""The forms of French verbs, without accents and without regard to person.

Players' wrong endings (« je prend », « je le frappa ») are other persons' right ones.
"""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache

from parser.words import sound


class Tense(Enum):
    NOW = "présent or passé simple"
    IMPERFECT = "imparfait"
    FUTURE = "futur"
    CONDITIONAL = "conditionnel"
    INFINITIVE = "infinitif"
    GERUND = "participe présent"
    PARTICIPLE = "participe passé"
    CLIPPED = "an ending left off: « il tir »"


# Ending: présent singular, plural stem, passé simple stem, futur stem, past participle.
_IRREGULAR = {
    "aller": ("vais vai vas va vont", "all", "alla", "ir", "alle"),
    "envoyer": ("envoie envoies envoi envoye envoit envois", "envoy", "envoya", "enverr", "envoye"),
    "faire": ("fais fait font", "fais", "fi", "fer", "fait"),
    "prendre": ("prends prend prennent", "pren", "pri", "prendr", "pris"),
    "mettre": ("mets met", "mett", "mi", "mettr", "mis"),
    "battre": ("bats bat", "batt", "batti", "battr", "battu"),
    "rompre": ("romps rompt romp", "romp", "rompi", "rompr", "rompu"),
    "vaincre": ("vaincs vainc", "vainqu", "vainqui", "vaincr", "vaincu"),
    "foutre": ("fous fout", "fout", "fouti", "foutr", "foutu"),
    "clure": ("clus clut clue", "clu", "clu", "clur", "clu"),
    "courir": ("cours court coure", "cour", "couru", "courr", "couru"),
    "enir": ("iens ient iennent", "en", "in", "iendr", "enu"),
    "ouvrir": ("ouvre ouvres", "ouvr", "ouvri", "ouvrir", "ouvert"),
    "offrir": ("offre offres", "offr", "offri", "offrir", "offert"),
    "cueillir": ("cueille cueilles", "cueill", "cueilli", "cueiller", "cueilli"),
    "assaillir": ("assaille assailles", "assaill", "assailli", "assaillir", "assailli"),
    "sortir": ("sors sort", "sort", "sorti", "sortir", "sorti"),
    "partir": ("pars part", "part", "parti", "partir", "parti"),
    "sentir": ("sens sent", "sent", "senti", "sentir", "senti"),
    "servir": ("sers sert", "serv", "servi", "servir", "servi"),
    "fuir": ("fuis fuit fuient", "fuy", "fui", "fuir", "fui"),
    "suivre": ("suit", "suiv", "suivi", "suivr", "suivi"),
    "pouvoir": ("peux peut peuvent", "pouv", "pu", "pourr", "pu"),
    "vouloir": ("veux veut veulent", "voul", "voulu", "voudr", "voulu"),
    "pleuvoir": ("pleut", "pleuv", "plu", "pleuvr", "plu"),
    "devoir": ("dois doit doivent", "dev", "du", "devr", "du"),
    "savoir": ("sais sait", "sav", "su", "saur", "su"),
    "cevoir": ("cois coit coivent", "cev", "cu", "cevr", "cu"),
    "voir": ("vois voit voient", "voy", "vi", "verr", "vu"),
    "croire": ("crois croit croient", "croy", "cru", "croir", "cru"),
    "boire": ("bois boit boivent", "buv", "bu", "boir", "bu"),
    "traire": ("trais trait traient", "tray", "traya", "trair", "trait"),
    "crire": ("cris crit", "criv", "crivi", "crir", "crit"),
    "rire": ("ris rit", "ri", "ri", "rir", "ri"),
    "uire": ("uis uit", "uis", "uisi", "uir", "uit"),
    "dire": ("dis dit", "dis", "di", "dir", "dit"),
    "lire": ("lis lit", "lis", "lu", "lir", "lu"),
    "aitre": ("ais ait", "aiss", "u", "aitr", "u"),
    "indre": ("ins int ind inds", "ign", "igni", "indr", "int"),
    "dre": ("ds d", "d", "di", "dr", "du"),
    "ir": ("is it", "iss", "i", "ir", "i"),
}
_BY_ENDING = (
    (("erais", "erait", "irais", "irait"), {Tense.CONDITIONAL}),
    (("ais", "ait", "aient"), {Tense.IMPERFECT}),
    (("ant",), {Tense.GERUND}),
    (("er", "ir"), {Tense.INFINITIVE}),
    (("e", "es", "is", "it"), {Tense.NOW, Tense.PARTICIPLE}),
    (("a", "ai", "ut", "d", "ds", "ent"), {Tense.NOW}),
)


@lru_cache(maxsize=4096)
def _parts(verb: str) -> tuple[list[str], str, str, str, str] | None:
    for ending, (present, *others) in _IRREGULAR.items():
        if verb.endswith(ending) and (ending != "aller" or verb == ending):
            root = verb.removesuffix(ending)
            plural, simple, future, participle = (root + other for other in others)
            return [root + form for form in present.split()], plural, simple, future, participle
    if not verb.endswith("er"):
        return None
    root = verb[:-2]
    soft = root + "e" if root.endswith("g") else root
    mute = root[:-1] + "i" if root.endswith("y") else root
    present_forms = [stem + ending for stem in {root, mute} for ending in ("e", "es", "ent")]
    return present_forms, soft, soft + "a", mute + "er", root + "e"


def guess_tenses(word: str) -> set[Tense]:
    """The tenses that an unknown word would have, were it a verb."""
    for endings, tenses in _BY_ENDING:
        if word.endswith(endings):
            return tenses
    return set()


def is_infinitive(word: str) -> bool:
    return _parts(word) is not None


def _forms(verb: str) -> Iterator[tuple[Tense, list[str]]]:
    parts = _parts(verb)
    if parts is None:
        return
    present, plural, simple, future, participle = parts
    if simple.endswith("a"):
        past = [simple, simple + "i", simple + "s", simple + "mes", verb[:-2] + "erent"]
        yield Tense.CLIPPED, [form[:-1] for form in present if form.endswith("e")]
    else:
        past = [simple + ending for ending in ("s", "t", "mes", "rent")]
        short = [form[:-1] for form in present if form.endswith(("ors", "ers"))]
        yield Tense.CLIPPED, [plural, participle, *short]
    yield Tense.NOW, [*present, *past, plural + "ons", plural + "ent"]
    yield Tense.IMPERFECT, [plural + ending for ending in ("ais", "ait", "aient", "ions")]
    yield Tense.FUTURE, [future + ending for ending in ("ai", "as", "a", "ons", "ont")]
    yield Tense.CONDITIONAL, [future + ending for ending in ("ais", "ait", "aient", "ions")]
    yield Tense.INFINITIVE, [verb]
    yield Tense.GERUND, [plural + "ant"]
    yield Tense.PARTICIPLE, [participle + ending for ending in ("", "e", "s", "es")]


@lru_cache(maxsize=4096)
def conjugate(verb: str) -> dict[str, set[Tense]]:
    """Each form of an unaccented infinitive, as `sound` spells it, with its possible tenses."""
    table: dict[str, set[Tense]] = {}
    for tense, forms in _forms(verb):
        for form in forms:
            table.setdefault(sound(form), set()).add(tense)
    return table
