# The toolchains that the runners are tested against.
debian go golang-go
debian cargo cargo
debian cmake cmake
debian gcc build-essential

[[ -x "$HEAL_CI_TOOLS/runners-python/bin/pip" ]] || python3 -m venv "$HEAL_CI_TOOLS/runners-python"
"$HEAL_CI_TOOLS/runners-python/bin/pip" install --quiet --disable-pip-version-check \
  pytest==9.2.0 coverage==7.18.0 gcovr==8.9 pytest-rerunfailures==16.7
export PATH="$HEAL_CI_TOOLS/runners-python/bin:$PATH"

# The project's own vitest is version 4, and the workers of version 5 are kept in another way.
export HEAL_VITEST_5="$HEAL_CI_TOOLS/vitest-5.1.2"
if [[ ! -x "$HEAL_VITEST_5/node_modules/.bin/vitest" ]]; then
  mkdir -p "$HEAL_VITEST_5"
  npm install --prefix "$HEAL_VITEST_5" --no-audit --no-fund --silent vitest@5.1.2 vite@8.4.6
fi

# A profile can be read only by the major version of LLVM that rustc was built with.
llvm_major="$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')"
llvm="$HEAL_CI_TOOLS/llvm-$llvm_major"
[[ -x "$llvm/bin/llvm-cov" ]] || micromamba create --yes --quiet --prefix "$llvm" -c conda-forge "llvm-tools=$llvm_major"
export PATH="$PATH:$llvm/bin"

# For Plug'n'Play.
export HEAL_YARN="$HEAL_CI_TOOLS/yarn-4.19.0/node_modules/.bin/yarn"
[[ -x "$HEAL_YARN" ]] || npm install --prefix "$HEAL_CI_TOOLS/yarn-4.19.0" --no-audit --no-fund --silent @yarnpkg/cli-dist@4.19.0
