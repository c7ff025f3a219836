"""What experiments show, in sentences, tables and charts."""
