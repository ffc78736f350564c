"""Runs corpusdb from a checkout: `python cli.py --help`."""

from corpusdb.commands import main

if __name__ == "__main__":
    main()
