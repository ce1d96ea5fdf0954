"""Pages, the JSON API and the sockets. Flask appears only here."""
