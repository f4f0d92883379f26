"""The trusted checker. It uses the standard library only and imports nothing else of ours.

`statement/` says what a claim means, `evidence/` checks each kind of evidence, and
`certificate/` turns that into answers and verdicts. The modules here read files strictly.
"""
