# The coding agents' real clients. test/e2e/agents runs them against a scripted server, with no network.
export HEAL_AGENT_CLIENTS="$HEAL_CI_TOOLS/agents-1/bin"
if [ ! -e "$HEAL_AGENT_CLIENTS/codex" ]; then
  clients="$(dirname "$HEAL_AGENT_CLIENTS")"
  mkdir -p "$HEAL_AGENT_CLIENTS"
  npm install --prefix "$clients" --ignore-scripts --no-audit --no-fund --silent \
    @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3
  ln -sf "$clients/node_modules/@anthropic-ai/claude-code-$(node -p 'process.platform + "-" + process.arch')/claude" "$HEAL_AGENT_CLIENTS/claude"
  ln -sf "$clients/node_modules/@openai/codex/bin/codex.js" "$HEAL_AGENT_CLIENTS/codex"
fi
debian ip iproute2
