// Preloaded into a worker of vitest or jest. Set after the start, the variable counts only for what the tests start.
const { HEAL_V8_DUMPS: dumps } = process.env;
if (dumps) process.env.NODE_V8_COVERAGE = dumps;
delete process.env.HEAL_V8_DUMPS;

const at = process.execArgv.indexOf(__filename);
if (at > 0) process.execArgv.splice(at - 1, 2);
