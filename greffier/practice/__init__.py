"""A small local forum that behaves like phpBB 3.3 or Forumactif, to try Greffier and to test it."""

from greffier.practice.board import PracticeBoard
from greffier.practice.records import PRACTICE_PASSWORD, Post, PrivateMessage

__all__ = ["PRACTICE_PASSWORD", "Post", "PracticeBoard", "PrivateMessage"]
