"""The HTML report: plain rows in, one page out."""
