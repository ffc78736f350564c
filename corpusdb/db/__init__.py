"""The schema, connections, migrations and read-only queries."""
