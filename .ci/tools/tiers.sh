# What the integration and e2e tiers are tested against. The tests start the servers themselves, through services.up.
debian redis-server redis-server
debian chromium chromium
compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || debian postgres postgresql
for programs in /usr/lib/postgresql/*/bin; do export PATH="$programs:$PATH"; done
