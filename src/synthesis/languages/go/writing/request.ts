// The statements that make a request. The executor's `newRequest` does the same.
import type { PlannedRequest } from '../messages.ts';
import { CANCELED } from '../samples.ts';
import { camelCase, capitalized, HTTP, pkg, quoted } from '../source.ts';
import type { Table } from './table.ts';

/** One request for each row. All are canceled, or none. */
export function requestLines(requests: PlannedRequest[], variable: string, table: Table): string[] {
  const cell = (name: string, read: (request: PlannedRequest) => string | undefined): string =>
    table.cell(
      name,
      'string',
      requests.map((request) => (read(request) ? quoted(read(request) as string) : undefined)),
    );
  /** Only in the rows that have the part. */
  const setting = (
    name: string,
    read: (request: PlannedRequest) => string | undefined,
    set: (value: string) => string,
  ): string[] => {
    if (!requests.some(read)) return [];
    const value = cell(name, read);
    return requests.every(read) ? [set(value)] : [`if ${value} != "" {`, set(value), '}'];
  };
  const pairs = (part: 'headers' | 'pathValues' | 'cookies', set: (name: string, value: string) => string): string[] =>
    [...new Set(requests.flatMap((request) => request[part].map(([name]) => name)))].flatMap((name) =>
      setting(
        camelCase(part === 'cookies' ? `${name} cookie` : name),
        (request) => new Map(request[part]).get(name),
        (value) => set(quoted(name), value),
      ),
    );
  const methods = requests.map(({ method }) => `${HTTP}.Method${capitalized(method.toLowerCase())}`);
  const head = [table.cell('method', 'string', methods), cell('target', ({ target }) => target)];
  const body = requests.some((each) => each.body)
    ? `${pkg('strings')}.NewReader(${cell('body', (each) => each.body)})`
    : 'nil';
  const context = requests[0]?.isCanceled ? `.WithContext(${CANCELED.source})` : '';
  return [
    `${variable} := ${pkg('net/http/httptest')}.NewRequest(${head.join(', ')}, ${body})${context}`,
    ...pairs('headers', (name, value) => `${variable}.Header.Set(${name}, ${value})`),
    ...pairs('pathValues', (name, value) => `${variable}.SetPathValue(${name}, ${value})`),
    ...pairs('cookies', (name, value) => `${variable}.AddCookie(&${HTTP}.Cookie{Name: ${name}, Value: ${value}})`),
    ...setting(
      'user',
      ({ user }) => user,
      (user) => `${variable}.SetBasicAuth(${user}, ${cell('password', ({ password }) => password)})`,
    ),
    ...setting(
      'remoteAddr',
      ({ remoteAddr }) => remoteAddr,
      (address) => `${variable}.RemoteAddr = ${address}`,
    ),
  ];
}
