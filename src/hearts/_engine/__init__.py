"""Plays a hand. `record` and `secrets` hold its state, and `stages` lists its steps, each of which has a folder."""
