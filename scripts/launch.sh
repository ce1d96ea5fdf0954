# Hands its arguments to run.py under the first Python that Soft 17 can be installed on.
scripts=$(dirname -- "$0")
advice="Soft 17 needs Python 3.11 or newer. Install it from python.org and try again."
for python in python3 python python3.14 python3.13 python3.12 python3.11 "$scripts/../.venv/bin/python"; do
  if said=$("$python" "$scripts/check_python.py" 2>&1); then
    exec "$python" "$scripts/run.py" "$@"
  fi
  # Anything else comes from a Python that is missing or broken.
  case $said in *"Soft 17 needs"*) advice=$said ;; esac
done
echo "$advice" >&2
exit 1
