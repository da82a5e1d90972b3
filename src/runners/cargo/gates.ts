// The code that `required-features` and `#[cfg]` keep out of a build.
import path from 'node:path';
import { unlessPastLimit } from '../../languages/limits.ts';
import { type SyntaxNode, parseFile } from '../../languages/parse.ts';
import { memoize } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { isWithin } from '../../system/paths.ts';
import type { Unbuilt } from '../result.ts';
import type { Job } from '../runner.ts';
import { type SkipCondition, type Switches, whyUnbuilt } from '../switches/condition.ts';
import { onDisk } from '../tree.ts';
import { type CargoTarget, type Crate, fileOfModule, modulePrefix, targetsOf } from './crate.ts';

interface Gate {
  condition: SkipCondition;
  /** Undefined for the whole file. */
  lines: [number, number] | undefined;
  /** The module that it keeps out, if that has a file of its own. */
  module: string | undefined;
}

const SYSTEM = ({ darwin: 'macos', win32: 'windows' } as Record<string, string>)[process.platform] ?? process.platform;
const FACTS = new Map([
  ['test', true],
  ['unix', SYSTEM !== 'windows'],
  ['windows', SYSTEM === 'windows'],
]);

/** Of the requested files, or else of the crate. */
export async function unbuiltCode({ tree, suite, request }: Job, crate: Crate, on: Switches): Promise<Unbuilt[]> {
  const gatesOf = memoize((file: string) => gatesIn(onDisk(tree, file)));
  const around = async (target: CargoTarget, file: string): Promise<SkipCondition> => {
    const all: SkipCondition[] = (target['required-features'] ?? []).map(featureOf);
    const modules = modulePrefix(target, file).split('::');
    for (const [depth, name] of modules.entries()) {
      const gates = await gatesOf(fileOfModule(onDisk(tree, target.src_path), modules.slice(0, depth)));
      all.push(...gates.filter(({ lines, module }) => !lines || module === name).map(({ condition }) => condition));
    }
    return { all };
  };
  const files = request.files ?? suite.repoFiles.filter((file) => file.endsWith('.rs') && isWithin(suite.folder, file));
  const found: Unbuilt[] = [];
  for (const file of files) {
    const absolute = path.join(tree.root, file);
    const ways = await Promise.all(targetsOf(crate, absolute).map((target) => around(target, absolute)));
    if (ways.length === 0) continue;
    const whole = whyUnbuilt({ any: ways }, on);
    if (whole) found.push({ file, ...whole });
    for (const { condition, lines } of (await gatesOf(absolute)).filter((gate) => gate.lines && !gate.module)) {
      const why = whyUnbuilt({ all: [{ any: ways }, condition] }, on);
      if (why) found.push({ file, lines, ...why });
    }
  }
  return found;
}

/** A dependency's feature is not this crate's to know. */
function featureOf(name: string): SkipCondition {
  return name.includes('/') ? { fact: name, holds: undefined } : { name };
}

/** Outer ones first. Each condition takes in those of the gates around it. */
async function gatesIn(file: string): Promise<Gate[]> {
  const text = readTextOrEmpty(file);
  if (!/\[cfg\((?!test\))/.test(text)) return [];
  const parsed = await parseFile(file, text).catch(unlessPastLimit);
  const gates: Gate[] = [];
  let open: { item: SyntaxNode; condition: SkipCondition }[] = [];
  for (const attribute of parsed?.root.descendantsOfType(['attribute_item', 'inner_attribute_item']) ?? []) {
    const predicate = /^#!?\[cfg\((.{1,1000})\)\]$/s.exec(attribute.text)?.[1];
    const item = predicate && itemOf(attribute);
    if (!item) continue;
    open = [...open.filter((outer) => outer.item.contains(item)), { item, condition: predicateOf(predicate) }];
    const isDeclaration = item.type === 'mod_item' && !item.childForFieldName('body');
    gates.push({
      condition: { all: open.map(({ condition }) => condition) },
      lines: item.parent ? [attribute.line, item.endLine] : undefined,
      module: isDeclaration ? item.childForFieldName('name')?.text : undefined,
    });
  }
  return gates;
}

function itemOf(attribute: SyntaxNode): SyntaxNode | null {
  if (attribute.type === 'inner_attribute_item') return attribute.parent;
  let item = attribute.nextNamedSibling;
  while (item && /^attribute_item$|comment$/.test(item.type)) item = item.nextNamedSibling;
  return item;
}

function predicateOf(text: string): SkipCondition {
  const tokens = [...text.matchAll(/(\w+)\s*(?:(\()|=\s*"([^"]*)")?|\)/g)];
  const list = (): SkipCondition[] => {
    const parts: SkipCondition[] = [];
    for (let token; (token = tokens.shift())?.[1];) {
      const [, key = '', opens, value] = token;
      if (!opens) parts.push(optionOf(key, value));
      else if (key === 'not') parts.push({ not: { all: list() } });
      else parts.push(key === 'any' ? { any: list() } : { all: list() });
    }
    return parts;
  };
  return { all: list() };
}

function optionOf(key: string, value: string | undefined): SkipCondition {
  if (value === undefined) return { fact: key, holds: FACTS.get(key) };
  if (key === 'feature') return { name: value };
  return { fact: value, holds: key === 'target_os' ? value === SYSTEM : undefined };
}
