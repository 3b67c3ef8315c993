"""From question images to text."""
