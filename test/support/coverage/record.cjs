// Preloaded into every Node process that a test starts. It sleeps until one loads a file of dist/, and then
// appends V8's counts for those files to a dump. NODE_V8_COVERAGE would slow every runner and dump all of Node too.
const { openSync, writeSync } = require('node:fs');
const path = require('node:path');
const { fileURLToPath } = require('node:url');
const vm = require('node:vm');

const DIST = path.resolve(__dirname, '../../../dist') + path.sep;
const { HEAL_TEST_DUMPS: dumps, NODE_V8_COVERAGE: measuredAlready } = process.env;
/** How many characters a loader put before each file's own text. */
const wrappers = new Map();
let isRecording = false;

// Taking counts resets them, so a process that heal itself is measuring is left alone.
// The parent process of `node --test` has no inspector.
if (dumps && !measuredAlready && !process.execArgv.includes('--test')) {
  const { _compile } = module.constructor.prototype;
  module.constructor.prototype._compile = function (code, file, ...rest) {
    if (file.startsWith(DIST) && !isRecording) record();
    return _compile.call(this, code, file, ...rest);
  };
}

function record() {
  isRecording = true;
  let dump;
  try {
    dump = openSync(path.join(dumps, `${process.pid}-${process.hrtime.bigint()}.jsonl`), 'a');
  } catch {
    // A background process has outlived the run, or may not write.
    return;
  }
  const session = new (require('node:inspector').Session)();
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  withoutBytecode();

  const flush = () =>
    session.post('Profiler.takePreciseCoverage', (error, taken) => {
      if (!error) writeSync(dump, `${JSON.stringify({ result: taken.result.flatMap(ofBundle) })}\n`);
    });
  // The last moments that a process is sure to see: a warm host is killed after some reply.
  for (const name of ['reallyExit', 'send']) {
    const original = process[name];
    if (original) process[name] = (...args) => (flush(), original.apply(process, args));
  }
  const { emit } = process;
  process.emit = (event, ...args) => {
    const wasHeard = emit.call(process, event, ...args);
    if (event === 'exit') flush();
    return wasHeard;
  };
}

/** Kept bytecode has no counters, and bytecode with counters must not be kept: src/cli/compiled.ts gets neither. */
function withoutBytecode() {
  vm.Script = class extends vm.Script {
    constructor(source, options) {
      const isOfBundle = options?.filename?.startsWith(DIST);
      super(source, isOfBundle ? { ...options, cachedData: undefined } : options);
      if (!isOfBundle) return;
      wrappers.set(options.filename, source.indexOf('{') + 1);
      this.cachedDataRejected = false;
    }
  };
}

function ofBundle({ url, functions }) {
  const file = url.startsWith('file:') ? fileURLToPath(url) : url;
  if (!file.startsWith(DIST)) return [];
  const unwrapped = (offset) => Math.max(0, offset - (wrappers.get(file) ?? 0));
  for (const range of functions.flatMap(({ ranges }) => ranges)) {
    range.startOffset = unwrapped(range.startOffset);
    range.endOffset = unwrapped(range.endOffset);
  }
  return [{ url: file, functions }];
}
