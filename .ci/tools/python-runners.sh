# An environment with Django and no pytest, one with the plug-ins that change how pytest runs, and one for web routes.
python_runners() {
  [[ -x "$1/bin/pip" ]] || python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}
export HEAL_DJANGO="$HEAL_CI_TOOLS/django-1"
export HEAL_PYTEST_PLUGINS="$HEAL_CI_TOOLS/pytest-plugins-1"
export HEAL_WEB_FRAMEWORKS="$HEAL_CI_TOOLS/web-frameworks-1"
python_runners "$HEAL_DJANGO" django==5.2.8 coverage==7.18.0
python_runners "$HEAL_PYTEST_PLUGINS" pytest==9.2.0 coverage==7.18.0 pytest-cov==7.0.0 pytest-xdist==3.8.0
python_runners "$HEAL_WEB_FRAMEWORKS" pytest==9.2.0 coverage==7.18.0 flask==3.1.2 fastapi==0.116.1 httpx==0.28.1
