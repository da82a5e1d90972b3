import { CLASSES } from '../../../../languages/javascript/nodes.ts';
import { declaredName } from '../../../../languages/syntax/reading.ts';
import type { ProjectView } from '../../../../generators/generator.ts';
import { baseNameOf, type Declaration, type Sources } from './sources.ts';

const MAX_HEIRS = 4;

/** The classes of other files through which the abstract classes of the target's can be called, with their files. */
export function heirsOf(sources: Sources, { snapshot }: ProjectView, folder: string): Map<string, string> {
  const { path, root } = sources.target;
  const bases: Declaration[] = root
    .descendantsOfType('abstract_class_declaration')
    .map((node) => ({ file: path, node }));
  const heirs = new Map<string, string>();
  const files =
    bases.length > 0 ? snapshot.files.filter((one) => one.role === 'source' && one.path.startsWith(folder)) : [];
  const texts = files
    .filter((one) => /\.[cm]?tsx?$/.test(one.path))
    .map((one) => [one.path, sources.read(one.path) ?? '']);
  for (const base of bases) {
    const mention = `extends ${declaredName(base.node)}`;
    for (const [file = ''] of texts.filter(([, text]) => text?.includes(mention))) {
      for (const node of sources.treeOf(file)?.descendantsOfType(CLASSES) ?? []) {
        if (sources.declarationOf(file, baseNameOf(node) ?? '')?.node !== base.node) continue;
        if (node.type !== 'abstract_class_declaration') heirs.set(declaredName(node) ?? '', file);
        else if (!bases.some((known) => known.node === node)) bases.push({ file, node });
      }
    }
  }
  return new Map([...heirs].slice(0, MAX_HEIRS));
}
