"""The files of the large model, which `discourse_plugins.load("large")` finds here."""
