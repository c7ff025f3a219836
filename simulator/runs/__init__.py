"""Shares games among threads and clusters, and keeps them in folders."""
