"""What plain runs show, in sentences, tables and charts."""
