"""The remedies that gevent and flask-sock need to be safe. Only this package touches their internals."""
