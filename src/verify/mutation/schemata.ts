// One file with all its mutants behind a switch.
import path from 'node:path';
import { type Alternative, PER_SITE, type Site, type Switchboard } from '../../languages/mutations/schemata.ts';
import { type Wrap, applyWraps, insertion } from '../../languages/mutations/wraps.ts';
import { groupBy } from '../../system/collections.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { type Mutant, applyMutant } from '../mutants/mutants.ts';
import type { Source } from '../mutants/source.ts';
import type { Variant } from '../proof/bench.ts';

/** Longer code is not worth a copy for each mutant in it. */
const LONGEST_SITE = 20_000;

interface Switched extends Alternative {
  mutant: Mutant;
  site: Site;
}

export class Schemata {
  readonly source: Source;
  private switched = new Map<Mutant, Switched>();

  /** `nextSite` numbers the sites of all the files that are built together, from 1. */
  constructor(source: Source, mutants: Mutant[], nextSite: () => number) {
    this.source = source;
    const placed = mutants.flatMap((mutant) => {
      const site = source.rules.schemata?.isAvailable ? siteOf(source, mutant) : undefined;
      return site && site.end - site.start <= LONGEST_SITE ? { mutant, site } : [];
    });
    for (const own of groupBy(placed, ({ site }) => `${site.start} ${site.end}`).values()) {
      const first = nextSite() * PER_SITE;
      for (const [at, { mutant, site }] of own.slice(0, PER_SITE).entries()) {
        const edit = { ...mutant, start: mutant.start - site.start, end: mutant.end - site.start };
        const copy = applyMutant(source.root.tree.text.slice(site.start, site.end), edit);
        this.switched.set(mutant, { mutant, site, number: first + at, copy });
      }
    }
  }

  get isEmpty(): boolean {
    return this.switched.size === 0;
  }

  /** Undefined for a mutant that needs the file rewritten. */
  numberOf(mutant: Mutant): number | undefined {
    return this.switched.get(mutant)?.number;
  }

  variantFor(board: Switchboard, mutants: Mutant[] = [...this.switched.keys()]): Variant {
    const { path: file, root, rules } = this.source;
    const sites = groupBy(
      mutants.flatMap((each) => this.switched.get(each) ?? []),
      ({ number }) => siteNumberOf(number),
    );
    const wraps = [...sites.values()].map((own): Wrap => {
      const { start, end, around } = (own[0] as Switched).site;
      return { start, end, ...around(own) };
    });
    return {
      file,
      text: applyWraps(root.tree.text, [...(rules.schemata?.runtime(root, board, file) ?? []), ...wraps]),
    };
  }

  /** Takes out the mutants that a compiler's message points at, or all if it points elsewhere in the file. */
  dropBlamed(built: string, message: string): boolean {
    const place = `\\b${escapeRegExp(path.posix.basename(this.source.path))}(?::\\[?|", line | ?\\()(\\d+)`;
    const lines = [...message.matchAll(new RegExp(place, 'g'))].map(([, line]) => Number(line));
    if (lines.length === 0) return false;
    const spans = this.spansIn(built);
    const blamed = spans.filter(({ first, last }) => lines.some((line) => first <= line && line <= last));
    const suspects = lines.flatMap((line) => spans.findLast(({ first }) => first <= line) ?? []);
    const sites = new Set(suspects.map(({ number }) => siteNumberOf(number)));
    const dropped = blamed.length > 0 ? blamed : spans.filter(({ number }) => sites.has(siteNumberOf(number)));
    for (const { mutant } of dropped.length > 0 ? dropped : spans) this.switched.delete(mutant);
    return true;
  }

  dropAll(): void {
    this.switched.clear();
  }

  /** The lines of each mutant's switch and copy, in their order. */
  private spansIn(built: string): (Switched & { first: number; last: number })[] {
    const byNumber = new Map([...this.switched.values()].map((each) => [String(each.number), each]));
    return built.split('\n').flatMap((text, at) =>
      [...text.matchAll(/heal\w*(?:\(| == )(\d+)/g)].flatMap(([, number = '']) => {
        const each = byNumber.get(number);
        return each ? { ...each, first: at + 1, last: at + 1 + each.copy.split('\n').length } : [];
      }),
    );
  }
}

export function siteNumberOf(number: number): number {
  return Math.floor(number / PER_SITE);
}

function siteOf({ root, rules, path: file, functions }: Source, mutant: Mutant): Site | undefined {
  const { start, end } = mutant;
  if (mutant.kind !== 'body') return rules.schemata?.siteOf(root.namedDescendantForIndex(start, end), file);
  const bodies = functions.flatMap(({ node }) => node.childForFieldName('body') ?? []);
  const body = bodies.findLast(({ startIndex, endIndex }) => startIndex <= start && start < endIndex);
  const guard = (alternative: Alternative): string | undefined =>
    body && rules.schemata?.guard(body, alternative, file);
  if (guard({ number: 0, copy: mutant.replacement }) === undefined) return undefined;
  return { start, end, around: (all) => insertion(start, all.map(guard).join('')) };
}
