"""A post's BBCode in, declarations out. Knows French, and no game."""

from parser.declarations import (
    Action,
    Declaration,
    Directive,
    Fighter,
    Question,
    Reading,
    Style,
)
from parser.markup import find_blocks, own_words
from parser.reading import read, read_order
from parser.vocabulary import Vocabulary
from parser.vocabulary_file import VocabularyError

__all__ = [
    "Action",
    "Declaration",
    "Directive",
    "Fighter",
    "Question",
    "Reading",
    "Style",
    "Vocabulary",
    "VocabularyError",
    "find_blocks",
    "own_words",
    "read",
    "read_order",
]
