"""Proofs for Sprouts, and their checking."""

from __future__ import annotations

import json
import math
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from ._command import command_line
from ._errors import BudgetError, InputError
from ._numbers import check_resources, check_time_limit
from ._solution import Winner

_EXIT_BAD_INPUT = 2
_EXIT_OUT_OF_BUDGET = 3


@dataclass(frozen=True)
class Proof:
    """A certificate of who wins a position of Sprouts."""

    data: bytes = field(repr=False)
    """The contents of its file."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file that `verify` and `sprague verify` check."""
        Path(path).write_bytes(self.data)


@dataclass(frozen=True)
class Verdict:
    """What a check found. It is true if the proof is valid."""

    valid: bool
    position: str | None = None
    """The position of a valid proof, without the name of the game."""
    misere: bool | None = None
    winner: Winner | None = None
    claims: int | None = None
    """How many lines were checked."""
    error: str | None = None
    """Where an invalid proof fails, and why."""
    winners: tuple[tuple[str, Winner], ...] = ()
    """Each position of a valid proof, with its winner. The proof of a batch has several, and `position` is the first."""

    def __bool__(self) -> bool:
        return self.valid


def verify(
    proof: Proof | bytes | str | os.PathLike[str],
    *,
    threads: int = 1,
    memory: int = 1 << 30,
    time_limit: float | None = None,
) -> Verdict:
    """Checks a proof, given as itself, its bytes or its path, with code that shares nothing with the solver.

    It raises `BudgetError` if the memory in bytes or the time in seconds runs out, and `InputError` if the proof is of
    a later format or past a limit.
    """
    check_resources(threads, memory)
    check_time_limit(time_limit)
    # The checker has no clock and only estimates its memory. It can be stopped only with its process, so it gets its own.
    command = [*command_line(), "verify", "-", "--json", f"--threads={threads}", f"--memory={memory}"]
    if time_limit is not None and math.isfinite(time_limit):
        command.append(f"--time-limit={math.ceil(time_limit * 1000)}ms")
    if isinstance(proof, Proof):
        proof = proof.data
    if isinstance(proof, bytes):
        check = subprocess.run(command, input=proof, capture_output=True, check=False)
    else:
        with Path(proof).open("rb") as file:
            check = subprocess.run(command, stdin=file, capture_output=True, check=False)
    return _read_verdict(check)


def _read_verdict(check: subprocess.CompletedProcess[bytes]) -> Verdict:
    complaint = check.stderr.decode(errors="replace").strip()
    if check.returncode == _EXIT_BAD_INPUT:
        raise InputError(complaint.removeprefix("error: ").removeprefix("cannot check -: "))
    report = json.loads(check.stdout or "{}")
    if check.returncode == _EXIT_OUT_OF_BUDGET:
        raise BudgetError(report["reason"])
    if report.get("valid") is None:
        raise RuntimeError(f"the checker ended with code {check.returncode} and no verdict. {complaint}".strip())
    if not report["valid"]:
        return Verdict(False, error=f"line {report['line']}: {report['error']}")
    misere = report["convention"] != "normal"
    winners = tuple((shown["position"], shown["winner"]) for shown in report["positions"])
    return Verdict(True, report["position"], misere, report["winner"], report["claims"], winners=winners)
