"""The BBCode that a board understands."""

from dataclasses import dataclass

from greffier.config import BoardConfig
from scraper import Engine, message_length

# Forumactif's cap is not published; longer messages than this are reported to fit.
_LIMITS = {"phpbb": 60_000, "forumactif": 30_000}


@dataclass(frozen=True)
class Dialect:
    engine: Engine = "phpbb"
    spoiler: bool | None = None
    max_length: int | None = None

    @classmethod
    def of(cls, board: BoardConfig, detected: str | None) -> "Dialect":
        is_forumactif = (board.engine or detected) == "forumactif"
        return cls("forumactif" if is_forumactif else "phpbb", board.spoiler, board.max_length)

    def small(self, text: str) -> str:
        # phpBB's sizes are in percent, Forumactif's in pixels.
        return f"[size={85 if self.engine == 'phpbb' else 11}]{text}[/size]"

    def folded(self, title: str, text: str) -> str:
        """Small print, in a spoiler where the board has one."""
        is_forumactif = self.engine == "forumactif"
        if not (is_forumactif if self.spoiler is None else self.spoiler):
            return self.small(text)
        # The spoilers that phpBB admins add seldom take a title.
        return f"[spoiler{f'={title}' if is_forumactif else ''}]\n{self.small(text)}\n[/spoiler]"

    @property
    def limit(self) -> int:
        return self.max_length or _LIMITS[self.engine]

    def length(self, text: str) -> int:
        return message_length(text, self.engine)
