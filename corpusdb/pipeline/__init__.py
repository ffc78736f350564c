"""Steps that read SQL, compute and write SQL, one docset a transaction."""
