"""Checks any file that users write, without playing."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence

from attrs import frozen

from zasady.errors import Finding, Report
from zasady.merge import gather
from zasady.pipeline import Analysis, analyse


@frozen
class Verdict:
    findings: list[Finding]
    analysis: Analysis


def validate(
    path: str | os.PathLike[str],
    expansions: Sequence[str] = (),
    options: Mapping[str, object] | None = None,
    texts: Mapping[str, str] | None = None,
) -> Verdict:
    """`texts` stands in for files by their paths, for text that an editor has not saved."""
    report = Report()
    files = gather(path, expansions, report, texts)
    analysis = analyse(files, options or {}, report) if files else Analysis()
    return Verdict(report.findings, analysis)
