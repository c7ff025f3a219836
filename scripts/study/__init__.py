"""The published study: each part plays its games with villagesim's commands, and keeps tables."""
