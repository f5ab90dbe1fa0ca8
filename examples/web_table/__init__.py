"""A table of Hearts in the browser, under any house rules. Start it with ``python -m examples.web_table``.

- ``table.py`` holds one match and decides who is told what. Read it first.
- ``messages.py`` reads what a client sends, and lists the protocol.
- ``lobby.py`` holds the tables and the house-rules form.
- ``bots.py`` plays the empty seats, and gives hints.
- ``app.py`` puts them on HTTP and WebSockets.
- ``static/`` is the page. It draws views and events, and holds no rule of Hearts.
"""
