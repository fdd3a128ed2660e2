"""Documents as HTML and SVG."""
