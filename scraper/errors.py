"""The one error the package raises."""


class ScraperError(Exception):
    """A board or page could not be used. `code` is for programs; the text names cause and remedy.

    `docs/forums.md` lists the codes.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
