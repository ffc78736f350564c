"""Does the work of the commands on a corpus, with a folder for each stage.

The stages share `engine/` and `docset/`. They do not import each other: each reads from the
database what the others have stored.
"""
