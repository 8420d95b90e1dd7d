"""Stories whose author has not chosen: alternatives, bare conditions, a choice left to the GM."""

from collections.abc import Sequence
from itertools import pairwise

from parser.clauses import Sentence
from parser.scene import Rank
from parser.telling import Candidate
from parser.words import Word, any_has


def find_undecided(
    sentences: Sequence[Sentence], candidates: Sequence[Candidate]
) -> Sentence | None:
    firm = [(sentence, deed) for sentence, deed in candidates if deed.rank > Rank.HINT]
    told = {word for _, deed in firm if not deed.is_fallback for word in deed.words}
    for sentence in dict.fromkeys(sentence for sentence, _ in firm):
        if _offers_two(sentence, told):
            return sentence
    conditions = sum(clause.link == "if" for sentence in sentences for clause in sentence.clauses)
    if firm and conditions > 1 and all(deed.is_fallback for _, deed in firm):
        return firm[0][0]
    acted = max((sentence.number for sentence, _ in firm), default=-1)
    if acted > 0 and sentences[acted].clauses[0].link == "if":
        # « Ça dépend. Si oui je frappe, sinon je fuis. »
        acted = -1 if any_has(sentences[acted - 1].words, "hesitation") else acted
    return next((sentence for sentence in sentences if _wavers(sentence, acted)), None)


def _offers_two(sentence: Sentence, told: set[Word]) -> bool:
    """« Soit je charge, soit je fuis », « je frappe le chef ou l’archer »."""
    links = [clause.link for clause in sentence.clauses]
    if "if" in links or "else" in links or any_has(sentence.words, "advice"):
        return False
    if links[0] == "or" and "or" in links[1:]:
        return True
    for first, second in pairwise(sentence.clauses):
        if second.link == "or" and first.words and first.words[-1] in told:
            is_other_foe = first.words[-1].in_name and len(second.words) < 4
            is_other_course = second.has_subject and second.subject.own and len(second.words) > 4
            if is_other_foe or is_other_course or not told.isdisjoint(second.words):
                return True
    return False


def _wavers(sentence: Sentence, acted: int) -> bool:
    """The author leaves the choice to the GM, or weighs two courses and takes neither.

    `acted` is the number of the last sentence that holds a deed.
    """
    links = {clause.link for clause in sentence.clauses}
    hesitates = any_has(sentence.words, "hesitation")
    if sentence.number <= acted:
        is_torn = "or" in links or any(word.text == "entre" for word in sentence.words)
        is_open = hesitates and is_torn and not any_has(sentence.words, "settling")
        is_open |= any_has(sentence.words, "whichever")
        return sentence.number == acted and is_open
    if any_has(sentence.words, "delegation"):
        return True
    foes = sum(word.has("foe") for word in sentence.words)
    is_choice = sentence.is_question and "or" in links and foes > 1
    weighs = hesitates or {"if", "else"} <= links or is_choice
    return weighs and acted < 0 and not any_has(sentence.words, "absence")
