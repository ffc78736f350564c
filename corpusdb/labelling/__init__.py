"""Model-made units, their grouping into SCUs, and the links from claims to source sentences."""
