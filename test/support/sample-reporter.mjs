// A node:test reporter for samples.ts.
export default async function* report(events) {
  const tests = [];
  for await (const { type, data } of events)
    if (/^test:(pass|fail)$/.test(type) && data.details.type !== 'suite')
      tests.push({ file: data.file, name: data.name, passed: type === 'test:pass' });
  yield JSON.stringify(tests);
}
