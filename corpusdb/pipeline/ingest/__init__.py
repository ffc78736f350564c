"""Files to tables: assigns each file to a docset, stores its records, and reconciles them."""
