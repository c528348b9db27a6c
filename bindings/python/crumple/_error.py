class Error(Exception):
    """A call was refused, and has changed nothing."""

    code: str
    """As commands report it, such as `E_RANGE`."""
    path: str
    """The field at fault, such as `components.Body.mass`. Empty when there is none."""
    message: str
    """The cause and, where there is one, the remedy."""

    def __init__(self, code: str, path: str, message: str) -> None:
        super().__init__(code, path, message)
        self.code, self.path, self.message = code, path, message

    def __str__(self) -> str:
        return f"{self.path}{': ' if self.path else ''}{self.message} [{self.code}]"
