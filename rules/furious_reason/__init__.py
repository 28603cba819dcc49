"""Furious Reason, Charles Sharp's 18th-century rules."""
