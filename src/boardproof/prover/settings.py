"""How a question is to be answered. No setting can change the answer."""

from dataclasses import dataclass, field

from ..kernel.limits import DEFAULT_LIMITS, Limits
from ..runtime.machine import cores
from .plans import Plan


@dataclass(frozen=True)
class Settings:
    timeout: float | None = None
    jobs: int = field(default_factory=cores)
    scheduler: str | None = None
    limits: Limits = DEFAULT_LIMITS
    progress: bool = False  # report on standard error
    evidence: str = "any"  # or "lrat", which ends every proof in a CNF and its refutation
    listed: frozenset[int] = frozenset()  # the parts, from 1, whose solutions must be listed
    plan: Plan | None = None  # to follow in place of the usual one
    force: bool = False  # replace whatever is in the way of the certificate
    seed: int | None = None  # chooses the placement that a find, max or min shows
