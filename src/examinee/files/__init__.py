"""Reading the tables that people bring and writing the ones that we publish."""
