"""Checks any file that users write, without playing."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence

from attrs import frozen

from zasady.check.warnings import warnings
from zasady.errors import Finding, Report
from zasady.merge import RuleFile, gather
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
    lang: str | None = None,
) -> Verdict:
    """`texts` stands in for files by their paths, for text that an editor has not saved.

    `lang` asks for every text in that language, even in a file that does not use it yet.
    """
    report = Report()
    files = gather(path, expansions, report, texts)
    if not files:
        return Verdict(report.findings, Analysis())
    analysis = analyse(files, options or {}, report)
    for finding in _own_warnings(files, analysis, lang):
        report.add(finding)
    return Verdict(report.findings, analysis)


def _own_warnings(files: Sequence[RuleFile], analysis: Analysis, lang: str | None) -> list[Finding]:
    """Those about the files that were asked for, but not what an expansion leaves unused in its game."""
    asked = {file.source for file in files if file.asked_for}
    found = [finding for finding in _warnings(analysis, lang) if finding.span.source in asked]
    game = files[0]
    if len(files) > 1 and any(finding.span.source is game.source for finding in found):
        alone = _warnings(analyse([game], {}, Report()), lang)
        found = [finding for finding in found if finding.span.source is not game.source or finding in alone]
    return found


def _warnings(analysis: Analysis, lang: str | None) -> list[Finding]:
    """None while there are errors, since a faulty step may be the very one that uses a name."""
    if analysis.merged and analysis.context and analysis.program:
        return warnings(analysis.context, analysis.program.rules, analysis.merged, lang)
    return []
