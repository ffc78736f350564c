"""Labels source sentences from annotations, from files or by a model, and makes pyramids."""
