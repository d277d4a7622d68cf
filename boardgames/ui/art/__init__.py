"""The boards and pieces as pictures, painted by code at whatever size is asked for."""
