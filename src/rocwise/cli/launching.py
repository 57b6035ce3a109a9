"""`rocwise app`: start the app, or put a shortcut to it on the desktop."""

import threading
import webbrowser
from contextlib import suppress

from rocwise.app.address import Address, listen
from rocwise.cli import console
from rocwise.cli.own import AppRequest
from rocwise.text import Message


def launch(request: AppRequest, lang_is_stated: bool) -> None:
    """Print the app's address, and serve until Ctrl-C."""
    lang = request.lang
    if request.shortcut:
        from rocwise.app.shortcut import make_shortcut

        console.show(Message("cli.shortcut_made", path=make_shortcut(lang)).text(lang))
        return
    query = f"?lang={lang}" if lang_is_stated else ""
    with listen(request.port or 0) as listener, suppress(KeyboardInterrupt):
        address = Address(listener.getsockname()[1])
        console.show(address.url + query)
        console.complain(Message("cli.serving").text(lang))
        if request.browser:  # on a thread, since opening some browsers waits for them to close
            page = address.url_for_one_visit + query
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        from rocwise.app.server import serve

        serve(listener, address)
