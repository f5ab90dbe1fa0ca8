"""A table of Hearts in the browser, under any house rules. Start it with ``python -m examples.web_table``.

- ``table.py`` runs one match. Read it first.
- ``messages.py`` reads what a client sends, and lists the protocol. ``frames.py`` writes what it is sent.
- ``seats.py`` knows who sits where, and who is away.
- ``bots.py`` plays the empty seats. ``advice.py`` gives hints, and reviews a finished hand.
- ``store.py`` keeps the tables in SQLite, and ``lobby.py`` those in use in memory.
- ``forms.py`` describes the house-rules form.
- ``app.py`` puts them on HTTP and WebSockets, and ``guard.py`` keeps other sites out.
- ``static/`` is the page, which starts at ``table.js``. It draws views and events, and holds no rule of Hearts.
- ``static/labels.json`` translates the page's own labels. Every sentence about the game is the narrator's.
"""
