"""All that reads or writes the corpus, with a folder for each stage.

The stages share `engine/` and `docset/`. They do not import each other, but meet in SQL.
"""
