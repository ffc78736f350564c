"""File formats, in and out. Nothing here touches the database."""
