"""Certified answers about pieces on boards."""
