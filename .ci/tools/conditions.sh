# What the counts of conditions are held to: gcc has masking MC/DC from version 14.
gcc_14="$HEAL_CI_TOOLS/gcc-14"
export HEAL_GCC_PREFIX="$gcc_14/bin/$(uname -m)-conda-linux-gnu-"
if [[ ! -x "${HEAL_GCC_PREFIX}gcov" ]]; then
  micromamba create --yes --quiet --prefix "$gcc_14" -c conda-forge "gcc_impl_linux-$(uname -m | sed s/x86_//)=14"
fi

# Two loaders that check types while the tests run.
export HEAL_TYPE_CHECKERS="$HEAL_CI_TOOLS/type-checkers-1"
if [[ ! -d "$HEAL_TYPE_CHECKERS/node_modules/.bin" ]]; then
  mkdir -p "$HEAL_TYPE_CHECKERS"
  npm install --prefix "$HEAL_TYPE_CHECKERS" --no-audit --no-fund --silent \
    jest@29.7.0 ts-jest@29.2.5 mocha@10.8.2 ts-node@10.9.2 typescript@5.6.3
fi
