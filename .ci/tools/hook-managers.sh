# The hook managers that test/e2e/hook-managers.test.ts installs into.
export HEAL_HOOK_MANAGERS="$HEAL_CI_TOOLS/hook-managers-1"
if [ ! -e "$HEAL_HOOK_MANAGERS/complete" ]; then
  mkdir -p "$HEAL_HOOK_MANAGERS"
  # Their install scripts would write hooks into whatever repository is around.
  npm install --prefix "$HEAL_HOOK_MANAGERS" --ignore-scripts --no-audit --no-fund --silent \
    lefthook@2.3.3 simple-git-hooks@2.14.0 husky8@npm:husky@8.0.3
  python3 -c 'import ensurepip' 2>/dev/null || debian python3-venv python3 python3-venv
  python3 -m venv "$HEAL_HOOK_MANAGERS/python"
  "$HEAL_HOOK_MANAGERS/python/bin/pip" install --quiet --disable-pip-version-check pre-commit==4.3.0
  touch "$HEAL_HOOK_MANAGERS/complete"
fi
