"""Furious Reason commands."""
