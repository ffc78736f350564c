"""Makes `python -m corpusdb` the same as `corpusdb`."""

from corpusdb.commands import main

if __name__ == "__main__":
    main()
