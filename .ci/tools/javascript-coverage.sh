# The oldest vitest that heal runs, and the tools whose hints and exclusions it reads as they do.
export HEAL_COVERAGE_TOOLS="$HEAL_CI_TOOLS/javascript-coverage-1"
if [[ ! -x "$HEAL_COVERAGE_TOOLS/node_modules/.bin/nyc" ]]; then
  mkdir -p "$HEAL_COVERAGE_TOOLS"
  npm install --prefix "$HEAL_COVERAGE_TOOLS" --no-audit --no-fund --silent \
    vitest@0.34.6 @vitest/coverage-v8@0.34.6 vite@4.5.14 nyc@18.0.0 c8@12.0.0
fi
