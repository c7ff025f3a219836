"""`play --browser`: a page on which people play, and the server behind it."""
