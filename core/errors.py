"""The error that users are meant to read."""


class StepladderError(Exception):
    """Names a cause and a remedy. Pages and the command line show it without a traceback."""
