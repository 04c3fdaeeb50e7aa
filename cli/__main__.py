"""`python -m knights_trial.cli`, for where the script is not on the path."""

from knights_trial.cli.main import main

if __name__ == "__main__":
    main()
