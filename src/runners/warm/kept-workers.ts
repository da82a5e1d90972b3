// A pool for vitest 4 and later whose workers outlive a run. Starting one is nearly all that a small run costs, and
// vitest still loads each test file's own modules anew.
type Listener = (value: unknown) => void;

interface WorkerConfig {
  /** A script that sets Vite's `define` constants. From vitest 5, a worker runs it before each run. */
  serializedDefines?: string;
}

interface Message {
  __vitest_worker_request__?: boolean;
  type?: string;
  context?: { config?: WorkerConfig; invalidates?: string[] };
}

export interface PoolWorker {
  name: string;
  cacheFs?: boolean | undefined;
  start(): Promise<void>;
  stop(): Promise<void>;
  send(message: Message): void;
  on(event: string, listener: Listener): void;
  off(event: string, listener: Listener): void;
  deserialize(data: unknown): unknown;
}

export interface WorkerOptions {
  project: { name: string };
  environment: unknown;
}

export type WorkerClass = new (options: WorkerOptions) => PoolWorker;

/** A worker of vitest 5 ignores `invalidates`, and keeps the list of compiled modules that it got in its first run. */
const FORGET_CHANGED_MODULES = `
const worker = globalThis.__vitest_worker__;
const modules = worker.evaluatedModules;
for (const file of worker.ctx.invalidates) {
  for (const module of modules.fileToModulesMap.get(file) ?? []) modules.invalidateModule(module);
}
`;

/** Each call to vitest's main process costs more than a small test. These have a known answer, or one that stays. */
const ANSWER_LOCALLY = `
const { rpc } = worker;
const kept = (globalThis[Symbol.for('heal.answers')] ??= new Map());
const once = (name) => async (...args) => {
  const key = name + JSON.stringify(args);
  if (!kept.get(key)) kept.set(key, await rpc[name](...args));
  return kept.get(key);
};
const nothing = async () => null;
const own = {
  fetchWarmModules: nothing,
  onQueued: nothing,
  onCancel: nothing,
  onUserConsoleLog: nothing,
  snapshotSaved: nothing,
  getCountOfFailedTests: async () => 0,
  resolve: once('resolve'),
  resolveSnapshotPath: once('resolveSnapshotPath'),
};
worker.rpc = new Proxy(rpc, { get: (_, name) => (Object.hasOwn(own, name) ? own[name] : rpc[name]) });
`;

const idle = new Map<string, PoolWorker[]>();

/** Workers of one kind can take each other's place. */
export function kindOf({ project, environment }: WorkerOptions): string {
  return JSON.stringify([project.name, environment]);
}

/** Stands for a new worker. vitest's greeting and farewell are answered here, in place of a worker that is kept. */
export function keptWorker(Worker: WorkerClass, options: WorkerOptions, changed: () => string[]): PoolWorker {
  const kind = kindOf(options);
  const kept = idle.get(kind)?.pop();
  const worker = kept ?? new Worker(options);
  const listeners = new Map<Listener, string>();
  let config: WorkerConfig | undefined;
  let isIdle = false;
  const answer = (type: string): void =>
    queueMicrotask(() => {
      for (const [listener, event] of listeners)
        if (event === 'message') listener({ type, __vitest_worker_response__: true });
    });
  return {
    name: worker.name,
    cacheFs: worker.cacheFs,
    deserialize: (data) => worker.deserialize(data),
    start: async () => (kept ? undefined : worker.start()),
    on(event, listener) {
      listeners.set(listener, event);
      worker.on(event, listener);
    },
    off: (event, listener) => worker.off(event, listener),
    send(message) {
      const type = message.__vitest_worker_request__ ? message.type : undefined;
      if (type === 'start') config = message.context?.config;
      if (type === 'stop') isIdle = true;
      if (type === 'stop' || (type === 'start' && kept)) answer(type === 'stop' ? 'stopped' : 'started');
      else worker.send(type === 'run' ? runAfresh(message, config, changed()) : message);
    },
    async stop() {
      for (const [listener, event] of listeners) worker.off(event, listener);
      if (isIdle) idle.set(kind, [...(idle.get(kind) ?? []), worker]);
      else await worker.stop();
    },
  };
}

/** A kept worker has had no greeting with this run's settings, and has compiled copies of the `changed` files. */
function runAfresh(run: Message, config: WorkerConfig | undefined, changed: string[]): Message {
  const serializedDefines = `{${FORGET_CHANGED_MODULES}${ANSWER_LOCALLY}}${config?.serializedDefines ?? ''}`;
  return { ...run, context: { ...run.context, config: { ...config, serializedDefines }, invalidates: changed } };
}
