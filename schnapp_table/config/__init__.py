"""Every setting of a table, and the TOML file that holds them."""
