"""The hash-chained journal: its entries, who sees what of them, and how a record is exported and checked."""
