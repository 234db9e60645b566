"""What the site's downloaded files import. Readers hold those, so it never moves."""
