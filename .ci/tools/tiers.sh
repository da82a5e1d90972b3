# What the integration and e2e tiers are tested against. The tests start the servers themselves, through services.up.
debian redis-server redis-server
debian chromium chromium
compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || debian postgres postgresql
for programs in /usr/lib/postgresql/*/bin; do export PATH="$programs:$PATH"; done

export HEAL_PLAYWRIGHT="$HEAL_CI_TOOLS/tiers-1"
if [ ! -e "$HEAL_PLAYWRIGHT/node_modules/@playwright/test" ]; then
  mkdir -p "$HEAL_PLAYWRIGHT"
  npm install --prefix "$HEAL_PLAYWRIGHT" --ignore-scripts --no-audit --no-fund --silent @playwright/test@1.64.1
fi
