"""The trusted checker. It uses the standard library only and imports nothing else of ours.

`statement/` says what a claim means, `proof/` says what counts as evidence for it, and the
modules here read certificates and report verdicts.
"""
