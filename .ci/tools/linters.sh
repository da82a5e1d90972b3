# The Python tools that the drain's Check step is tested against. ruff and mypy also check heal's own Python.
if [[ ! -x "$HEAL_CI_TOOLS/linters-1/bin/mypy" ]]; then
  python3 -m venv "$HEAL_CI_TOOLS/linters-1"
  "$HEAL_CI_TOOLS/linters-1/bin/pip" install --quiet black==26.12.0 flake8==7.5.0 ruff==0.17.8 mypy==2.5.0
fi
export PATH="$PATH:$HEAL_CI_TOOLS/linters-1/bin"

cargo clippy --version >/dev/null 2>&1 || debian cargo-clippy rust-clippy
