# `debian PROGRAM PACKAGE…` installs the packages unless the program is already on PATH.
debian() {
  command -v "$1" >/dev/null && return
  shift
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# What the installers download stays here between runs.
export HEAL_CI_TOOLS="${HEAL_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/heal-ci}"
mkdir -p "$HEAL_CI_TOOLS"
