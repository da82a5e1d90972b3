// What must stay as it is in a file, given what the confinement does not protect.
import type { Caution } from '../mutants/caution.ts';
import type { Source } from '../mutants/source.ts';
import type { MutationSubject } from '../mutants/subject.ts';
import { type AddressMap, addressZones, mapAddresses } from './address-code.ts';
import type { Bench } from './bench.ts';
import { functionsInSetUp } from './set-up-trace.ts';
import { type ProofTarget, type ProofVerdict, rejected } from './verdict.ts';

const maps = new WeakMap<Bench['suite'], Promise<AddressMap>>();

export async function cautionFor(
  bench: Bench,
  file: string,
  source: Source,
  say: (text: string) => void,
): Promise<Caution> {
  const { servers, confinement } = bench.scratch;
  const { way } = confinement;
  const exposed = { files: way === 'none', programs: way === 'none' || servers.length > 0 };
  if (servers.length === 0) return { exposed };
  const map = maps.get(bench.suite) ?? mapAddresses(bench);
  maps.set(bench.suite, map);
  const addresses = addressZones(await map, file, source);
  say(`what the suite's set-up runs of ${file}`);
  return { exposed, server: { names: servers, addresses, setUp: await functionsInSetUp(bench, file, source) } };
}

/** The verdict on a target's tests, when a server leaves none of a file's targets a mutant. */
export function allWithheld(
  targets: ProofTarget[],
  subjects: MutationSubject[],
): ((target: ProofTarget) => ProofVerdict) | undefined {
  const first = subjects.findIndex(({ withheld }) => withheld !== undefined);
  if (first === -1 || subjects.some(({ mutants }) => mutants.length > 0)) return undefined;
  return (target) => {
    const at = subjects[targets.indexOf(target)]?.withheld === undefined ? first : targets.indexOf(target);
    return rejected('no_credible_regression', `${targets[at]?.target} is not mutated: it ${subjects[at]?.withheld}.`);
  };
}
