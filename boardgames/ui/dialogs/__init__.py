"""The dialogs that open over a scene."""
