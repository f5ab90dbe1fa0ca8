"""What users hold: states, views, events, positions, score sheets and saves."""
