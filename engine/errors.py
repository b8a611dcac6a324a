class Refused(ValueError):
    """Something that the rules or the deck do not allow.

    It carries a code and the figures behind it; wording them is the caller's job.
    """

    def __init__(self, code: str, **figures: int) -> None:
        super().__init__(code, figures)
        self.code = code
        self.figures = figures
