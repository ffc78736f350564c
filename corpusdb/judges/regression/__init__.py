"""The judges that weigh features by logistic regressions, and the fitting of those."""
