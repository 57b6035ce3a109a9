"""The ROC curve of one marker."""
