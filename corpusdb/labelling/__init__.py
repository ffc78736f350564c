"""Uses models to make pyramids, and to link SCUs and claims to source sentences."""
