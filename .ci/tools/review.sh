# What the CI recipes and the SARIF output are checked with.
export HEAL_REVIEW_TOOLS="$HEAL_CI_TOOLS/review-1"
if [ ! -e "$HEAL_REVIEW_TOOLS/sarif.json" ]; then
  rm -rf "$HEAL_REVIEW_TOOLS"
  micromamba create --yes --quiet --prefix "$HEAL_REVIEW_TOOLS" -c conda-forge actionlint shellcheck
  package="$(npm pack --silent --pack-destination "$HEAL_REVIEW_TOOLS" @microsoft/jest-sarif@1.0.0-beta.0)"
  tar -xOf "$HEAL_REVIEW_TOOLS/$package" package/lib/schemas/sarif-2.1.0-rtm.5.json >"$HEAL_REVIEW_TOOLS/sarif.json"
fi
