"""From earlier results, in other people's layouts, to replies."""
