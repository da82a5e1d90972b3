#!/usr/bin/env bash
# The first step of action.yml: builds heal in the runner's temporary folder, and puts it alone on PATH.
set -euo pipefail

folder="$RUNNER_TEMP/heal-$(cksum <<<"$GITHUB_ACTION_PATH" | cut -d ' ' -f 1)"

# Prints the real path of the first Node that is at least 20.$1 or 22.$2: the job's own, or else one that the runner
# keeps. The real path, as a version manager's shim would choose another Node in another folder.
node_from() {
  local script='const [major, minor] = process.versions.node.split(".").map(Number);
    const least = { 20: process.argv[1], 21: process.argv[2] > 0 ? 99 : 0, 22: process.argv[2] }[major] || 0;
    if (major >= 20 && minor >= least) console.log(process.execPath); else process.exit(1);'
  for node in node "${RUNNER_TOOL_CACHE:-}"/node/*/*/bin/node; do
    if NODE_OPTIONS='' "$node" -e "$script" "$1" "$2" 2>/dev/null; then return; fi
  done
  echo '::error title=heal::Building heal needs Node 20.19, 22.12 or later. Add actions/setup-node before this step.' >&2
  return 1
}

if [[ ! -e "$folder/bin/heal" ]]; then
  builder="$(node_from 19 12)"
  mkdir -p "$folder/bin"
  cp -R "$GITHUB_ACTION_PATH"/{package.json,package-lock.json,rolldown.config.mjs,tsconfig.json,heal.toml.example} \
    "$GITHUB_ACTION_PATH"/{src,scripts,parsers,hooks,skills,docs} "$folder"
  (
    cd "$folder"
    # What the job has set is meant for its own project.
    export PATH="${builder%/*}:$PATH" NODE_OPTIONS='' npm_config_engine_strict=false
    npm ci --include=dev --include=optional --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
    npm run --silent build >/dev/null
  )
  # shellcheck disable=SC2016
  printf '#!/usr/bin/env bash\nexec %q %q "$@"\n' "$folder/node" "$folder/dist/heal.cjs" >"$folder/bin/heal"
  chmod +x "$folder/bin/heal"
fi

# heal runs JavaScript tests with the Node that runs heal, so that is the job's own wherever it can be.
ln -sf "$(node_from 0 0)" "$folder/node"
echo "$folder/bin" >>"$GITHUB_PATH"
echo "folder=$folder" >>"$GITHUB_OUTPUT"
