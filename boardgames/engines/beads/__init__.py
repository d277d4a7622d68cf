"""The Twelve Beads engine. docs/beads-engine.md explains how the parts fit."""
