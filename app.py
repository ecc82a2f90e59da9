"""`python app.py` in a checkout is the `companion` command."""

from companion.cli import main

if __name__ == "__main__":
    main()
