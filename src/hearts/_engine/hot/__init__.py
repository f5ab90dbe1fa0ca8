"""The hot path, on plain integers. mypyc compiles these files unchanged.

A set of cards is a mask with bit `card.index` set, and a card is a set of one. To mypyc an `i64` is a machine
integer, and to everything else it is an int.
"""
