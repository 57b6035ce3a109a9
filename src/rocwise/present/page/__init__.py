"""The report: one HTML file that holds its own figures, styles and script."""
