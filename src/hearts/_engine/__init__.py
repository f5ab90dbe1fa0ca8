"""Plays a hand. `record` and `secrets` say what is kept, and `stages` lists what happens, a folder to each."""
