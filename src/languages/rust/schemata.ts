// A statement stands twice. One that declares a name takes the rest of its block along.
import {
  type Alternative,
  PER_SITE,
  type SchemataRules,
  type Switchboard,
  TURNS_PER_LOOK,
} from '../mutations/schemata.ts';
import { isField } from '../mutations/changes.ts';
import { insertion } from '../mutations/wraps.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { ancestorsOf, partsOf } from '../syntax/reading.ts';
import { lineageOf } from '../traits/rules.ts';

export const schemata: SchemataRules = {
  isAvailable: true,
  siteOf(node) {
    const site = [...lineageOf(node)].find(
      (each) => each.parent?.type === 'block' || (each.parent?.type === 'match_arm' && isField(each, 'value')),
    );
    if (!site || isConstant(node) || site.previousNamedSibling?.type === 'attribute_item') return undefined;
    const last = site.type === 'let_declaration' ? (partsOf(site.parent).at(-1) ?? site) : site;
    const option = ({ number, copy }: Alternative): string => `if ${isChosen(site, number)} {\n${copy}\n} else `;
    return {
      start: site.startIndex,
      end: last.endIndex,
      around: (all) => ({ before: `${all.map(option).join('')}{\n`, after: '\n}' }),
    };
  },
  guard: (body, { number, copy }) => (isConstant(body) ? undefined : `if ${isChosen(body, number)} {\n${copy}\n}`),
  runtime: ({ tree: { text } }, board) => [insertion(text.length, runtimeOf(board))],
};

function isChosen(node: SyntaxNode, number: number): string {
  return `${'super::'.repeat(ancestorsOf(node, 'mod_item').length)}heal_switch(${number})`;
}

/** The compiler runs it. */
function isConstant(node: SyntaxNode): boolean {
  const home = node.closest(['function_item', 'const_item', 'static_item', 'const_block']);
  const modifiers = home?.namedChildren.find(({ type }) => type === 'function_modifiers');
  return home?.type !== 'function_item' || /\bconst\b/.test(modifiers?.text ?? '');
}

/** It names everything by its path, for a crate without the standard prelude. libtest names a thread after its test. */
function runtimeOf({ choice, log }: Switchboard): string {
  return `
#[allow(warnings)]
fn heal_switch(number: i32) -> bool {
    extern crate std;
    const ORDER: std::sync::atomic::Ordering = std::sync::atomic::Ordering::Relaxed;
    static CHOICE: std::sync::atomic::AtomicI32 = std::sync::atomic::AtomicI32::new(-2);
    static TURNS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    static DEADLINE: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    fn read(at: usize) -> i32 {
        let text = std::fs::read_to_string(${JSON.stringify(choice)}).unwrap_or_default();
        text.split(' ').nth(at).and_then(|word| word.parse().ok()).unwrap_or(0)
    }
    fn note(line: &str) {
        let file = std::fs::OpenOptions::new().append(true).create(true).open(${JSON.stringify(log)});
        let _ = file.map(|mut file| std::io::Write::write_all(&mut file, line.as_bytes()));
    }
    fn now() -> u64 {
        std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
    }
    if CHOICE.load(ORDER) == -2 {
        CHOICE.store(read(0), ORDER);
    }
    let chosen = CHOICE.load(ORDER);
    if chosen < 0 {
        std::thread_local!(static SEEN: std::cell::RefCell<std::collections::HashSet<i32>> = std::default::Default::default());
        let site = number / ${PER_SITE};
        if SEEN.try_with(|seen| seen.borrow_mut().insert(site)).unwrap_or(false) {
            note(&std::format!("{}\\t\\t{}\\n", site, std::thread::current().name().unwrap_or("")));
        }
    }
    if chosen != number {
        return false;
    }
    let turns = TURNS.fetch_add(1, ORDER);
    if turns == 0 {
        DEADLINE.store(now() + read(1) as u64, ORDER);
        note(&std::format!("{}\\n", number));
    } else if turns % ${TURNS_PER_LOOK} == 0 && now() > DEADLINE.load(ORDER) {
        note("endless\\n");
        std::process::exit(1);
    }
    true
}
`;
}
