"""`discourse experiment`: configs trained over seeds and folds, and compared."""
