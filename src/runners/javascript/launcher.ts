// Runs inside heal's launchers, which prepare a runner and then start its own command in the same process.
import { pathToFileURL } from 'node:url';

// The bundler would turn a plain `import()` into `require`, which cannot load an ES module.
const importUrl = new Function('url', 'return import(url)') as (url: string) => Promise<unknown>;

export async function importFile<Exports>(file: string): Promise<Exports> {
  return (await importUrl(pathToFileURL(file).href)) as Exports;
}

/** A launcher's arguments are the runner's folder, its program, and then the program's own. */
export function launch(prepare: (folder: string) => Promise<void>): void {
  const [, folder = ''] = process.argv.splice(1, 2);
  void prepare(folder).then(() => importFile(process.argv[1] ?? ''));
}
