# The versions of Node that test/e2e/install.test.ts installs the package on, each with its own npm.
HEAL_NODES=
for node_version in 20.20.2 24.16.0 22.22.3; do
  node_prefix="$HEAL_CI_TOOLS/node-$node_version"
  [[ -x "$node_prefix/bin/node" ]] ||
    micromamba create --yes --quiet --prefix "$node_prefix" -c conda-forge "nodejs=$node_version"
  HEAL_NODES+="${HEAL_NODES:+:}$node_prefix/bin"
done
export HEAL_NODES
