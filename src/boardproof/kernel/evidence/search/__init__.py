"""The ending that visits every placement which the rows leave open."""
