"""The app: every workflow in a browser, served on this machine alone.

The server (`server`, `guard`, `routes`) keeps the open `studies` in memory and computes nothing.
It hands each `order` to one of its `workers`, which run the `tasks`. The page builds its forms
from the requests, as `forms` describes them.
"""
