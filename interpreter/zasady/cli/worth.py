"""`zasady worth`"""

from __future__ import annotations

import argparse

from zasady import Error
from zasady.cli import appraising
from zasady.lab.speech import speaking
from zasady.lab.worth import output
from zasady.lab.worth.appraisal import Appraisal
from zasady.lab.worth.findings import Findings
from zasady.stopping import stoppable


def configure(parser: argparse.ArgumentParser) -> None:
    ids = "the cards to measure (default: those that expansions add or change, or else all)"
    appraising.configure(parser, ids, "the most to play")


def run(args: argparse.Namespace) -> int:
    with speaking(args.lang), stoppable():
        session = appraising.Session("worth", args)
        appraisal = Appraisal(session.loaded, session.setting, session.asked, session.new)

        def put_out(*, complete: bool) -> int:
            findings = Findings.of(appraisal, session.workshop, session.command, complete=complete)
            return session.put_out(findings, findings.as_data(), list(output.lines(findings)))

        with session.resumable():
            appraisal.prepare(session.workshop)
            try:
                with session.bar(args.games):
                    appraisal.measure(session.workshop)
            except (KeyboardInterrupt, Error):
                if appraisal.games:
                    put_out(complete=False)
                raise
            return put_out(complete=True)
