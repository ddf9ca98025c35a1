#!/bin/sh
# Collects the tests that these wheels ship. None is run.
set -eu
python3 -m pip install --quiet --upgrade --target lib pytest==8.3.4 hypothesis==6.122.3 networkx==3.4.2 numpy==2.2.1 \
  tornado==6.4.2 toolz==1.0.0 joblib==1.4.2 twisted==24.11.0 pyflakes==3.2.0 jsonschema==4.23.0 >&2
cd lib
PYTHONPATH=".:$(dirname "$0")" PYTHONDONTWRITEBYTECODE=1 python3 -m pytest --collect-only -qq -p listing \
  --continue-on-collection-errors --rootdir . -c /dev/null networkx numpy tornado/test toolz joblib twisted pyflakes \
  jsonschema >../pytest.log || true
cat ../pytest.jsonl
