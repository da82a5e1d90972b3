// jasmine's own command reads the configuration and the helpers. Its reporters learn neither a spec's file nor what
// was thrown, and one file that does not load ends the run, so the specs are loaded from here.
import path from 'node:path';
import { openReport } from '../events.ts';
import { importFile, launch } from '../javascript/launcher.ts';
import { reportError } from '../javascript/report-error.ts';
import type { TestIdentity } from '../result.ts';
import { type FailedExpectation, errorOf } from './failure.ts';

interface Declared {
  id: string;
  description: string;
  children?: Declared[];
}

interface Result {
  id?: string;
  status?: string;
  failedExpectations: FailedExpectation[];
}

type Callback = (...args: unknown[]) => unknown;

interface Internals {
  Spec?: { prototype: { addExpectationResult(this: Declared, passed: boolean, data: { error?: unknown }): void } };
}

interface Jasmine {
  specFiles: string[];
  jasmine: Internals & { private?: Internals };
  env: {
    topSuite(): Declared;
    configure(settings: object): void;
    addReporter(reporter: object): void;
  };
  execute(this: Jasmine, ...args: unknown[]): Promise<unknown>;
  loadSpecs(this: Jasmine): Promise<void>;
}

const { orders, emit } = openReport();
const identities = new Map<string | undefined, TestIdentity>();
const firstFailures = new Map<string | undefined, { thrown: unknown; inHook: boolean }>();
let inHook = false;

launch(async (folder) => {
  const { prototype } = (await importFile<{ default: { prototype: Jasmine } }>(path.join(folder, 'lib/jasmine.js')))
    .default;
  const { execute, loadSpecs } = prototype;
  prototype.execute = function (...args) {
    watchFailures(this);
    return execute.apply(this, args);
  };
  prototype.loadSpecs = async function () {
    for (const file of orders.files ?? this.specFiles) {
      const known = this.env.topSuite().children?.length;
      this.specFiles = [file];
      await loadSpecs.call(this).catch((thrown) => emit({ kind: 'load_error', file, error: reportError(thrown) }));
      for (const child of this.env.topSuite().children?.slice(known) ?? []) identify(child, file, []);
    }
    arrange(this);
  };
});

function identify({ id, description, children = [] }: Declared, file: string, suite: string[]): void {
  identities.set(id, { file, name: description, suite });
  for (const child of children) identify(child, file, [...suite, description]);
}

function runHook(callback: Callback, self: unknown, args: unknown[]): unknown {
  inHook = true;
  return callback.apply(self, args);
}

function runBody(callback: Callback, self: unknown, args: unknown[]): unknown {
  inHook = false;
  return callback.apply(self, args);
}

/** Notes each spec's first failure, and whether a hook was running. A proxy keeps the length that asks for `done`. */
function watchFailures({ jasmine }: Jasmine): void {
  const globals = globalThis as unknown as Record<string, Callback | undefined>;
  for (const [word, apply] of Object.entries({ it: runBody, fit: runBody, beforeEach: runHook, afterEach: runHook })) {
    const declare = globals[word];
    const watched = (arg: unknown): unknown =>
      typeof arg === 'function' ? new Proxy(arg as Callback, { apply }) : arg;
    if (declare) Reflect.set(globals, word, (...args: unknown[]) => declare(...args.map(watched)));
  }
  const spec = (jasmine.private ?? jasmine).Spec?.prototype;
  const add = spec?.addExpectationResult;
  if (!spec || !add) return;
  Reflect.set(spec, 'addExpectationResult', function (this: Declared, ...args: Parameters<typeof add>) {
    if (!args[0] && !firstFailures.has(this.id)) firstFailures.set(this.id, { thrown: args[1].error, inHook });
    add.apply(this, args);
  });
}

/** It comes after the helpers, which may configure jasmine and clear its reporters. */
function arrange({ env }: Jasmine): void {
  const { names, shuffleSeed, bail = false } = orders;
  const specFilter = ({ id }: Declared): boolean => {
    const { suite = [], name = '' } = identities.get(id) ?? {};
    return [...suite, name].some((title) => names?.includes(title));
  };
  env.configure({
    stopOnSpecFailure: bail,
    random: shuffleSeed !== undefined,
    ...(shuffleSeed !== undefined && { seed: String(shuffleSeed) }),
    ...(names && { specFilter }),
  });
  env.addReporter({
    specDone: reportSpec,
    suiteDone: reportSuite,
    jasmineDone(result: Result) {
      reportSuite(result);
      emit({ kind: 'end' });
    },
  });
}

function reportSpec({ id, status, failedExpectations: [failure] }: Result): void {
  const identity = identities.get(id) ?? { file: '', name: id ?? '', suite: [] };
  if (status !== 'failed') return emit({ kind: 'test', ...identity, status: status === 'passed' ? status : 'skipped' });
  const first = firstFailures.get(id);
  const error = failure ? errorOf(failure, first?.thrown) : { message: 'The spec has no expectations.' };
  // jasmine 7 keeps its specs to itself, so there only the stack shows a hook.
  const fromHook = first?.inHook ?? failure?.stack?.includes(runHook.name);
  emit({ kind: 'test', ...identity, status, error: { ...error, inHook: fromHook } });
}

function reportSuite({ id, failedExpectations: [failure] }: Result): void {
  if (failure) emit({ kind: 'load_error', file: identities.get(id)?.file ?? '', error: errorOf(failure) });
}
