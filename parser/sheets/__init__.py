"""A character sheet as people type it in, a fighter's figures out. Knows no game."""

from parser.sheets.description import DescriptionError
from parser.sheets.findings import Problem
from parser.sheets.reading import SheetReading, Understood, read_sheet

__all__ = ["DescriptionError", "Problem", "SheetReading", "Understood", "read_sheet"]
