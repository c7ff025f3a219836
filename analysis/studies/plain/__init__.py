"""The questions that plain games answer, with no experiment. One a file."""
