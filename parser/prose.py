"""The deeds that narration declares."""

from collections.abc import Sequence

from parser.clauses import Clause, Sentence
from parser.evocation import find_evoked, find_follow_up, find_forgoing, find_passing
from parser.scene import Deed, Findings, Rank, Scene
from parser.selection import select
from parser.sequence import combine, fills_round
from parser.subjects import analyse
from parser.telling import Candidate, Finder
from parser.unread import chatty_paragraphs, find_unread
from parser.wavering import find_undecided

# Beyond this many words, a post retells too much for its reading to go unchecked.
_SHORT_POST = 60


def read_prose(scene: Scene, text: str) -> Findings:
    words = scene.words(text, terse=False)
    sentences = analyse(scene, words)
    findings = Findings(words=words)
    finder = Finder(scene)
    candidates = [(sentence, deed) for sentence in sentences for deed in finder.deeds(sentence)]
    if undecided := find_undecided(sentences, candidates):
        findings.questions.append(scene.question("undecided", scene.author, undecided.words))
        return findings
    findings.deeds = combine(scene, select(scene, candidates), narrated=True)
    found = [deed for _, deed in candidates]
    unread = list(find_unread(scene, sentences, found, finder.matcher.unknown))
    if findings.deeds and unread and _is_outdone(findings.deeds[-1], candidates, unread[-1]):
        findings.deeds = []
    findings.deeds += find_follow_up(scene, sentences, findings.deeds, finder.matcher.unknown)
    findings.deeds = find_forgoing(scene, sentences, findings.deeds) or findings.deeds
    if not findings.deeds and (passed := find_passing(sentences)):
        findings.deeds = [passed]
    findings.deeds = findings.deeds or find_evoked(scene, sentences, unread)
    if not findings.deeds and unread:
        findings.questions.append(scene.question("unread", scene.author, unread[-1].words))
    has_room = not fills_round(scene, findings.deeds)
    if len(words) > _SHORT_POST or (has_room and (unread or _leaves_a_deed(scene, findings))):
        for deed in findings.deeds:
            deed.sure = False
    chatty = chatty_paragraphs(sentences)
    story = [s for s in sentences if not (s.is_question or s.paragraph in chatty)]
    findings.tells_story = bool(story) or any(map(_is_attempt, finder.matcher.unknown))
    return findings


def _leaves_a_deed(scene: Scene, findings: Findings) -> bool:
    """Words left over evoke another action, or name an enemy when no blow was read."""
    deeds = findings.deeds
    told = {word for deed in deeds for word in deed.words}
    evoked = scene.vocabulary.evoked_by([word for word in findings.words if word not in told])
    if evoked and not scene.vocabulary.kinds[evoked.kind].is_hostile:
        return all(deed.kind != evoked.kind for deed in deeds)
    if not deeds or any(scene.vocabulary.kinds[deed.kind].is_hostile for deed in deeds):
        return False
    end = deeds[-1].end
    return any(word.start > end and word.mention and word.has("foe") for word in findings.words)


def _is_attempt(clause: Clause) -> bool:
    """« je tente un truc, MJ » is more than chat."""
    return any(word.text.startswith(("tent", "essa")) for word in clause.words)


def _is_outdone(deed: Deed, candidates: Sequence[Candidate], unread: Sentence) -> bool:
    """A mere hint in the recap is no reading of a closing paragraph that was not understood."""
    paragraph = next(sentence.paragraph for sentence, found in candidates if found is deed)
    return deed.rank <= Rank.HINT and paragraph < unread.paragraph
