"""What `dtcourse export` writes: each notebook as a page and as a deck, and the front page."""
