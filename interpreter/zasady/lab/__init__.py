"""The balance lab: plays many games and says what they show. Users reach it through `simulate` and `compare`.

study → running (here, in processes or on a cluster) → tally → summary, comparison → text, sheet, report
"""
