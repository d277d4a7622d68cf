"""The toolkit that every scene draws with: theme, text, shapes, widgets and keyboard focus."""
