"""The public faces of the engine: states, views, events and saves."""
