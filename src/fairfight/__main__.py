"""`python -m fairfight` is the `fairfight` command."""

from fairfight._cli import main

if __name__ == "__main__":
    main()
