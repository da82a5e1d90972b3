// A small struct that stands in for an interface: fields give its answers, and it notes the calls that only have an effect.
import type { GoSignature, GoVariable } from './messages.ts';
import { camelCase, capitalized, freeName, helper, RESERVED, TYPES } from './source.ts';
import { composite, signatureSource, type Types, typesIn } from './types.ts';

export interface Fake {
  /** The struct's type. */
  key: string;
  /** For the variable that holds it. */
  variable: string;
  answers: GoVariable[];
  hasLogs: boolean;
  source: string;
}

interface FakeMethod {
  answers: GoVariable[];
  logs: GoVariable[];
  source: string;
}

/** Of a larger interface, only the methods that the target's file calls are written out. */
const MAX_METHODS = 3;

/** `isTaken` knows the names of the other fakes. */
export function fakeOf(interfaceKey: string, types: Types, isTaken: (key: string) => boolean): Fake | undefined {
  const { methods = [] } = types.of(interfaceKey);
  const name = /^(?:«.+?»\.)?(\w+)$/.exec(interfaceKey)?.[1];
  const isForeign = interfaceKey.startsWith('«');
  // The interface stands in for the other methods as an embedded field, which no method may be named after.
  const canEmbed = methods.every((method) => method.name !== name);
  const written = methods.filter(
    (method) =>
      (methods.length <= MAX_METHODS || !canEmbed || types.isMentioned(method.name)) &&
      (!isForeign || /^\p{Lu}/u.test(method.name)) &&
      typesIn(method.signature).every(types.isNameable),
  );
  if (!name || written.length < (canEmbed ? 1 : methods.length) || !types.isNameable(interfaceKey)) return undefined;
  const key = helper(freeName(`fake${capitalized(name)}`, (free) => isTaken(helper(free))));
  const parts = written.map((method) => methodOf(key, method.name, method.signature, types));
  const [answers, logs] = [parts.flatMap((part) => part.answers), parts.flatMap((part) => part.logs)];
  const fields = [...answers, ...logs];
  types.add(key, composite({ kind: 'struct', isNamed: true, fields }));
  const declared = [
    ...(written.length < methods.length ? [interfaceKey] : []),
    ...fields.map((field) => `${field.name} ${field.type}`),
  ];
  const source = [`type ${key} struct {\n${declared.join('\n')}\n}`, ...parts.map((part) => part.source)].join('\n\n');
  return { key, variable: camelCase(name), answers, hasLogs: logs.length > 0, source };
}

function methodOf(key: string, name: string, signature: GoSignature, types: Types): FakeMethod {
  const { params, results } = signature;
  const stem = camelCase(name);
  const values = results.filter((type) => type !== 'error').length;
  const answers = results.map((type, at) => ({
    name: type === 'error' && at === results.length - 1 ? `${stem}Err` : `${stem}Result${values > 1 ? at + 1 : ''}`,
    type,
  }));
  const noted = values > 0 ? [] : params.flatMap(({ type }, at) => (type === TYPES.context ? [] : at));
  const names = params.map((param, at) => {
    const isUsable = /^\w+$/.test(param.name) && !/^[_f]$/.test(param.name) && !RESERVED.has(param.name);
    return noted.includes(at) ? (isUsable ? param.name : `arg${at + 1}`) : '_';
  });
  const logs = noted.map((at) => ({
    name: `${stem}${noted.length > 1 ? capitalized(names[at] as string) : ''}Calls`,
    type: types.sliceOf(params[at]?.type as string),
  }));
  const body = logs.map((log, at) => `f.${log.name} = append(f.${log.name}, ${names[noted[at] as number]})`);
  if (values === 0 && logs.length === 0) {
    logs.push({ name: `${stem}Calls`, type: 'int' });
    body.push(`f.${stem}Calls++`);
  }
  if (answers.length > 0) body.push(`return ${answers.map((answer) => `f.${answer.name}`).join(', ')}`);
  const head = `func (f *${key}) ${name}${signatureSource(signature, noted.length > 0 ? names : [])}`;
  return { answers, logs, source: `${head} {\n${body.join('\n')}\n}` };
}
