"""From tables to the HTML report."""
