"""`greffier parse`: how a post, or a file of posts, is read."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from greffier.errors import GreffierError
from greffier.textfile import read_text
from parser import Action, Fighter, Reading, Vocabulary, read

_QUESTIONS = {
    "unknown_action": "this names no action of the game",
    "unknown_target": "this names nobody in the fight",
    "ambiguous_target": "several fighters could be the target",
    "which_fighter": "it does not say which fighter acts",
    "not_yours": "the author does not command this fighter",
    "contradiction": "another part of the post says otherwise",
    "undecided": "the author has not chosen",
    "unclosed_quote": "an unclosed quote hides what may be a declaration",
    "free_action": "this fits no rule, and is for the GM to price",
    "unread": "this looks like a deed and could not be read",
    "timeout": "a pattern of the vocabulary took too long",
    "too_long": "the post is too long, or declares too much",
}


class _RosterEntry(BaseModel):
    name: str
    side: str | int
    aliases: list[str] = []
    sex: str | None = None


class BatchPost(BaseModel):
    """One line of a batch file."""

    id: str | int
    author: str
    roster: list[_RosterEntry]
    text: str

    def read(self, vocabulary: Vocabulary) -> Reading:
        roster = [
            Fighter(entry.name, entry.name, str(entry.side), tuple(entry.aliases), entry.sex)
            for entry in self.roster
        ]
        return read(self.text, roster, [self.author], vocabulary)


def verdict(reading: Reading) -> dict[str, Any]:
    """A reading in the terms of the batch output."""
    actions = [action for declaration in reading.declarations for action in declaration.actions]
    # Without a fight's map and wounds, « le plus proche » names nobody.
    ask = bool(reading.questions) or any(
        "pick" in action.args and "direction" not in action.args for action in actions
    )
    done = [] if ask else [action for action in actions if action.kind != "wait"]
    return {
        "actions": [{"action": action.kind, "target": action.target} for action in done],
        "ask": ask,
        "sure": not (ask or reading.story_only) and all(d.sure for d in reading.declarations),
    }


def parse_batch(vocabulary: Vocabulary, path: Path, as_json: bool) -> int:
    """Read each post of a JSON Lines file. A bad line is reported, and the others still read."""
    try:
        lines = read_text(path).split("\n")
    except GreffierError as error:
        print(error, file=sys.stderr)
        return 1
    status = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            post = _post(line)
        except GreffierError as error:
            print(f"{path}, line {number}: {error}", file=sys.stderr)
            status = 1
            continue
        reading = post.read(vocabulary)
        if as_json:
            print(json.dumps({"id": post.id, **verdict(reading)}, ensure_ascii=False))
        else:
            print(f"{post.id}: {_outline(reading)}")
    return status


def explain(
    vocabulary: Vocabulary, text: str, author: str, others: list[str], as_json: bool
) -> int:
    """Read one text as `author`'s against `others`, and show the words and rule of each action."""
    roster = [Fighter(author, author, "author")]
    roster += [Fighter(name, name, "others") for name in others if name != author]
    reading = read(text, roster, [author], vocabulary)
    if as_json:
        print(json.dumps(verdict(reading) | asdict(reading), ensure_ascii=False))
    else:
        print("\n".join(_explanation(reading, text)) or "Nothing is declared.")
    return 0


def _post(line: str) -> BatchPost:
    try:
        post = BatchPost.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        problem = f"{key}: {first['msg']}" if key else first["msg"]
        raise GreffierError(
            f"{problem}. Each line is a JSON object with id, author, text and roster, "
            "a list of objects with name and side."
        ) from error
    names = [entry.name for entry in post.roster]
    if post.author not in names:
        raise GreffierError(f"the author “{post.author}” is not in the roster: {', '.join(names)}.")
    return post


def _describe(actions: Sequence[Action]) -> str:
    parts = []
    for action in actions:
        details = ", ".join(f"{name}: {value}" for name, value in action.args.items())
        target = f" → {action.target}" if action.target else ""
        parts.append(action.kind + target + (f" ({details})" if details else ""))
    return " + ".join(parts)


def _outline(reading: Reading) -> str:
    if reading.questions:
        return "; ".join(f"question: {_QUESTIONS[q.code]}" for q in reading.questions)
    parts = [_describe(d.actions) + ("" if d.sure else " [unsure]") for d in reading.declarations]
    return "; ".join(filter(None, parts)) or "nothing"


def _explanation(reading: Reading, text: str) -> Iterator[str]:
    for declaration in reading.declarations:
        notes = [declaration.tier, "sure" if declaration.sure else "to be confirmed"]
        notes += ["standing order"] * declaration.standing
        yield f"{declaration.fighter} ({', '.join(notes)})"
        for action in declaration.actions:
            start, end = action.span
            yield f"  {_describe([action])}"
            yield f"    words {start}-{end}: {' '.join(text[start:end].split())}"
            yield f"    rule: {action.rule}"
            if action.fallback:
                yield f"    otherwise: {_describe(action.fallback)}"
        yield from (f"  {name}: {value}" for name, value in declaration.choices.items())
    for question in reading.questions:
        yield f"Question ({question.code}): {_QUESTIONS[question.code]}"
        yield f"    words {question.span[0]}-{question.span[1]}: {question.words}"
        yield from (f"    perhaps: {_describe(actions)}" for actions in question.suggestions)
    yield from (f"Directive: {directive.kind}" for directive in reading.directives)
