"""The compiled rules, with a file for each topic of the rulebook."""
