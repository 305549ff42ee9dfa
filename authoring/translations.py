"""Notice when a lesson's English has changed and its Chinese has not.

Beside each source, the build keeps a fingerprint of every English passage and of its Chinese.
"""

from hashlib import sha256
from pathlib import Path

from authoring.editions import Edition
from authoring.source import translated_pairs


def _fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]


def record_path(lesson: str) -> Path:
    return Edition(lesson).source.parent / "translated" / f"{lesson}.txt"


def record(lesson: str) -> str:
    """The fingerprints of the source as it stands."""
    pairs = translated_pairs(lesson)
    return "".join(f"{_fingerprint(en)} {_fingerprint(zh)}\n" for en, zh in pairs)


def outdated(pairs: list[tuple[str, str]], recorded: str) -> list[str]:
    """The new English passages whose Chinese was written for English that is now gone."""
    before = {tuple(line.split()) for line in recorded.splitlines()}
    now = {(_fingerprint(en), _fingerprint(zh)): en for en, zh in pairs}
    left_behind = {pair[1] for pair in before if pair not in now}
    return [en for pair, en in now.items() if pair not in before and pair[1] in left_behind]
