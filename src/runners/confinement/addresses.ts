// The servers that variables name: `DATABASE_URL=postgres://db:5432/app`, or `DB_HOST` beside `DB_PORT`.
export interface Address {
  host: string;
  port: number | undefined;
  scheme: string | undefined;
}

const URL_LIKE = /^(?:([\w+:.-]+):\/\/(?:.*@)?|(?=[\w.-]+:\d+$))(\[[\da-f:]+\]|[\w.-]+)(?::(\d+))?/i;

export function addressesIn(variables: NodeJS.Dict<string>): Address[] {
  return Object.entries(variables).flatMap(([name, value = '']): Address | [] => {
    const [, scheme, host, port] = URL_LIKE.exec(value) ?? [];
    if (host) return { host: host.replace(/[[\]]/g, ''), port: Number(port) || undefined, scheme };
    const prefix = /^(.*)HOST(NAME)?$/.exec(name)?.[1];
    if (!prefix || !/^[\w.:-]+$/.test(value)) return [];
    return { host: value, port: Number(variables[`${prefix}PORT`]) || undefined, scheme: prefix };
  });
}

export function isLoopback(host: string): boolean {
  return /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|::1?)$/i.test(host);
}
