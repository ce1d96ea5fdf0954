# Hands its arguments to run.py under the first Python that is new enough.
scripts=$(dirname -- "$0")
for python in python3 python python3.14 python3.13 python3.12 python3.11 "$scripts/../.venv/bin/python"; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
    exec "$python" "$scripts/run.py" "$@"
  fi
done
echo "Soft 17 needs Python 3.11 or newer. Install it from python.org and try again." >&2
exit 1
