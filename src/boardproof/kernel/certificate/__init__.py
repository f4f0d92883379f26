"""From a certificate to a verdict: its claims, the answers that the evidence gives, the report."""
