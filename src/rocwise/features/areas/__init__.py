"""What is measured along a whole curve: partial areas, bands, and precision against recall."""
