"""Works out how this hand's pass can have gone, so that every sampled layout has a legal history.

`origins` divides the hands by where their cards came from, and `inventing` makes up the pass. The other files are
needed only where a rule bans passing some cards. Such a ban *lifts* for a seat that has too few other cards to pass.
"""
