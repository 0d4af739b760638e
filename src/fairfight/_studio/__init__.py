"""The studio's server: a private layer between the page, whose source is in web/src, and the rest of fairfight."""
