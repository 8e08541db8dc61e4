"""Stepladder without its dashboard: `from core import generate, solve, embed, similar`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from core.api import embed, generate, similar, solve

__all__ = ["embed", "generate", "similar", "solve"]


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that importing one small module does not import them all."""
    if name not in __all__:
        raise AttributeError(f"module 'core' has no attribute '{name}'")
    from core import api

    return getattr(api, name)
