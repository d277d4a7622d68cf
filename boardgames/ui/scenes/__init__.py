"""The screens of the app. A game's scene lives in the module named like its rules file."""
