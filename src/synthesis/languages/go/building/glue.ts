// A test file that hands the package's functions to the executor, unexported ones too.
import type { Catalogue } from '../catalogue.ts';
import { withHelpers, withPackages } from '../source.ts';

export const EXECUTOR_TEST = 'TestHealExecutor';

interface Home {
  name: string;
  executor: string;
  importPath: string;
}

export function glueFor({ callables, shapes, inspection }: Catalogue, { name, executor, importPath }: Home): string {
  const lines = (items: string[]): string => `{\n${items.map((item) => `${item},\n`).join('')}}`;
  // A key keeps its marks.
  const key = (text: string): string =>
    JSON.stringify(text).replace(/[«»‹›]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const table = (entries: [string, string][]): string => lines(entries.map(([own, value]) => `${key(own)}: ${value}`));
  const functions = [...callables].flatMap(([source, { expression }]): [string, string][] =>
    expression ? [[source, expression]] : [],
  );
  const samples = [...shapes.samples].map(([own, { source, declaration = [] }]): [string, string] => [
    own,
    `func() interface{} {\n${[...declaration, `return ${source}`].join('\n')}\n}`,
  ]);
  const globals = inspection.globals.map(
    (each) => `{Name: ${key(each.name)}, Variable: &${each.name}, Value: func() interface{} { return ${each.value} }}`,
  );
  const code = `
func ${EXECUTOR_TEST}(*«testing».T) {
«${executor}».Serve(«${executor}».Subject{
Path: ${key(importPath)},
Functions: map[string]interface{}${table(functions)},
Samples: map[string]func() interface{}${table(samples)},
Fakes: map[string]interface{}${table([...shapes.fakes.keys()].map((each) => [each, `&${each}{}`]))},
Sentinels: []«${executor}».Sentinel${lines(inspection.sentinels.map((each) => `{Name: ${key(each)}, Error: ${each}}`))},
Globals: []«${executor}».Global${lines(globals)},
State: map[string]interface{}${table(inspection.state.map((each) => [each, `&${each}`]))},
})
}
${[...shapes.fakes.values()].map(({ source }) => source).join('\n')}
`;
  const imports = new Map<string, string>();
  const resolved = withPackages(code, (path) => {
    imports.set(path, imports.get(path) ?? `healImport${imports.size}`);
    return imports.get(path) as string;
  });
  const head = [`package ${name}`, ...[...imports].map(([path, alias]) => `import ${alias} "${path}"`)];
  return [...head, withHelpers(resolved, (helper) => `heal_${helper}`)].join('\n');
}
