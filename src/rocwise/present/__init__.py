"""Results as tables, figures, pages and spreadsheets. Computes no statistic."""
