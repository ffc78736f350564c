"""Defines the database's tables, and handles connections, migrations and users' queries."""
