"""What the rules let one seat work out about the cards that it cannot see. It assumes nothing about how people play.

A *place* is somewhere that cards have been, such as the kitty or a seat's *starting hand*: its cards after the pass.
A *layout* says which cards were in each place, as a list of masks. The *viewer* is the seat that is reasoning.

- `knowledge` replays the record, to find which cards each place can have held.
- `possible` uses that to refuse a view that no game can show.
- `counting` counts the layouts that fit, and draws them uniformly. Where it cannot, `layout_finder` searches for one.
- `sampler` turns a layout into every seat's secrets (a determinisation), with a pass made up by `pass_history`.
- `odds` gives the chance that each seat holds each card.
"""
