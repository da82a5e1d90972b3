// The assertions of pytest and unittest that both the gate and `heal vet` know by name.

const OF_PYTEST = 'raises|warns|deprecated_call';
const OF_UNITTEST = 'Raises|Warns';
const ON_MOCK = 'assert_(any_|not_|has_)?(call|await)';

/** Matches a call's path once imports are followed. */
export const EXPECTS_ERROR = new RegExp(
  String.raw`^pytest\.(${OF_PYTEST}|RaisesGroup)\(\)$|\.assert(${OF_UNITTEST})\w*\(\)$`,
);
/** Matches a method's name. */
export const CHECKS_CALLS = new RegExp(`^${ON_MOCK}`);

/** These match a callee as it is written. */
export const WRITTEN = {
  expectsError: new RegExp(String.raw`^(pytest\.)?(${OF_PYTEST})$|(^|\.)assert(${OF_UNITTEST}|Logs)\w*$`),
  checksCalls: new RegExp(String.raw`\.${ON_MOCK}\w*$`),
  compares: /\.assert_?[A-Za-z]\w*$|^assert_\w*(equals?|close)$/,
};
