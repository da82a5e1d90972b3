# jasmine, ava, two generations of tap, and the jest before the project's own.
export HEAL_JAVASCRIPT_RUNNERS="$HEAL_CI_TOOLS/javascript-runners-1"

install_runners() {
  local folder="$HEAL_JAVASCRIPT_RUNNERS/$1"
  shift
  [[ -d "$folder/node_modules/.bin" ]] && return
  mkdir -p "$folder"
  npm install --prefix "$folder" --no-audit --no-fund --silent "$@"
}

install_runners jasmine-ava jasmine@5.13.0 ava@6.4.1
install_runners jest-29 jest@29.7.0
install_runners tap-16 tap@16.3.10
install_runners tap-21 tap@21.8.0
