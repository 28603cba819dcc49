"""Charts and procedures. Pure: no Discord, no database, no clock and no global random."""
