# No list yet.
