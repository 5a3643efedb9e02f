"""Games and diagnostics as terminal text, JSON, SVG and HTML."""
