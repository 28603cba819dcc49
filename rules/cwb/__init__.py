"""The Civil War Brigade series, on the adapted NBS charts. Bracketed numbers are sections of the v3.2 rules."""
