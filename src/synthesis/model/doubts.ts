/** What usually stops the search for a call from nothing, as clauses. Unlike a side effect, none of them keeps a drain from trying. */
export const DOUBTS = {
  request: 'it needs a request or a running application',
  database: 'it needs a database',
  network: 'it reaches the network',
  unbuildable: 'it takes a value of a type that the generator cannot build',
  hidden: 'no public function of its file leads to it',
  unsteady: 'it depends on time, chance or the environment',
  unloadable: 'its file needs a bundler or top-level await to load',
  decorated: 'it is a decorated method',
};

/** The rest is a setting, which the tests of a function's file are likely to bring along. */
export const LASTING_DOUBTS = new Set([DOUBTS.network, 'it reaches other processes', DOUBTS.hidden, DOUBTS.unsteady]);
