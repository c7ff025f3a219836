"""One question a file: what to play, and the table that answers it. No sentences, no charts."""
