"""The Search Lab's model: traces, layouts, comparisons, exercises and exports. It needs no window."""
