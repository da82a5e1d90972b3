import { describe, expect, it } from 'vitest';
import { createExaminer } from '../../../src/verify/gate/gate.ts';
import { objectionTo } from '../../../src/verify/gate/objection.ts';
import { reasonToRetain } from '../../../src/verify/audit/retention.ts';
import { casesOf } from './shop.ts';

const APPLICATION = {
  'src/app.js': 'export class Queue {\n  push(job) {}\n}\nexport const jobs = () => [];',
  'src/mail.js': 'export const send = () => {};',
  'test/rows.js': 'module.exports = [[1, 2]];',
  'app/__init__.py': '',
  'app/orders.py': 'def place(count): ...',
  'app/harness.py': `from unittest import TestCase, mock
class Harness(TestCase):
    def setUp(self):
        self.sent = self.enterContext(mock.patch("app.orders.send"))
    def agrees(self, a, b):
        self.assertEqual(a, b)
    def looks(self, a):
        print(a)
`,
  'Cargo.toml': '[package]\nname = "app"\n',
  'src/lib.rs': 'pub fn place(count: i32) -> i32 { count }\n',
  'tests/macros.rs': 'macro_rules! agree { ($a:expr, $b:expr) => { if $a != $b { panic!() } }; }',
  'tests/env/mod.rs': `pub struct Env { count: i32 }
impl Env {
  pub fn new() -> Env { Env { count: 1 } }
  pub fn gives(&self, want: i32) { if app::place(self.count) != want { panic!("differs") } }
  pub fn assert_gives(&self, want: i32) { self.gives(want) }
  pub fn assert_nothing(&self) { app::place(self.count); }
}`,
};
const examine = createExaminer({ paths: Object.keys(APPLICATION), read: (path) => APPLICATION[path] });

const FILES = {
  js: (body) => [
    'test/app.test.js',
    `import request from 'supertest';
    import { Queue, app, jobs } from '../src/app.js';
    import * as mail from '../src/mail.js';
    const rows = require('./rows.js');
    const ping = () => request(app).get('/ping');
    it('works', async (t) => { ${body} });`,
  ],
  py: (body, base = 'Harness') => [
    'tests/test_orders.py',
    `from unittest.mock import Mock, patch\nfrom django.test import TestCase\nfrom app import orders\nfrom app.harness import Harness
class TestOrders(${base}):\n  def test_it(self):\n${body.replace(/^/gm, '    ')}\n`,
  ],
  rs: (items) => ['tests/orders.rs', `mod env;\nuse crate::env::Env;\n${items}`],
};

const examined = async ([path, text]) => (await examine(path, text)).tests[0];

/** `output` is a test of calls that both the audit and the proof take, and `echo` one that neither does. */
async function outcomeOf(file) {
  const test = await examined(file);
  const { rule, stars, verdict, checks_output } = test.verdict;
  if (!checks_output && rule !== 'mock_only') return rule ?? (stars > 1 ? 'keep' : stars || verdict);
  const takers = [!rule || reasonToRetain(test) !== undefined, objectionTo(test.verdict) === undefined];
  return ['echo', 'disputed', 'output'][takers.filter(Boolean).length];
}

describe('a test of calls', () => {
  it.each(
    casesOf({
      output: `
        const send = vi.spyOn(mail, 'send'); jobs(); expect(send).toHaveBeenCalledWith('a');
        const queue = new Queue(); const run = t.mock.method(queue.shell, 'run', () => 1); queue.push(1); expect(run.mock.calls.at(-1).arguments).toEqual(['a']);
        const post = vi.fn(); vi.spyOn(mail, 'connect').mockImplementation(() => ({ post })); jobs(); expect(post).toHaveBeenCalledWith('a');
        const queue = new Queue(); const save = vi.spyOn(queue, 'save'); queue.name = 'a'; expect(save).toHaveBeenCalledWith('a');
        const send = vi.spyOn(mail, 'send'); mail.send('a', 1); jobs(); expect(send).toHaveBeenCalledWith('a', 2);
        const task = t.mock.fn(); jobs({ task }); assert.equal(task.mock.callCount(), 0);
        const save = vi.spyOn(jobs, 'save'); jobs(1); expect(save).toHaveBeenCalledWith(1);
        const send = vi.spyOn(mail, 'send'); vi.spyOn(mail, 'greet'); mail.greet('a'); expect(send).toHaveBeenCalledWith('a');
        const get = vi.fn(); vi.stubGlobal('fetch', get); jobs(); expect(get).toHaveBeenCalledWith('/a');
        const send = vi.spyOn(mail, 'send'); expect(jobs()).toBeDefined(); expect(send).toHaveBeenCalledWith('a');
        const send = vi.spyOn(mail, 'send'); mail.send('a'); jobs(); expect(send).toHaveBeenLastCalledWith('b');`,
      echo: `
        const send = vi.spyOn(mail, 'send').mockReturnValue(1); jobs(); mail.send('a'); expect(send).toHaveBeenCalledWith('a');
        const log = vi.spyOn(console, 'log'); console.log('a'); expect(log.mock.calls.at(0)).toEqual(['a']);
        const send = vi.fn(); send('a'); jobs(); expect(send).toHaveBeenCalledWith('a');
        const send = vi.spyOn(mail, 'send'); mail.send({ to: 'a' }); jobs(); expect(send).toHaveBeenCalledWith({ to: 'a' });
        const send = vi.spyOn(mail, 'send'); mail.send('a'); expect(send).toHaveBeenCalledWith(expect.any(String));
        const get = vi.fn(); vi.stubGlobal('fetch', get); await fetch('/a'); expect(get).toHaveBeenCalled();
        global.fetch = vi.fn(); await fetch('/a'); expect(fetch).toHaveBeenCalled();
        const own = { send() {} }; const send = vi.spyOn(own, 'send'); jobs(); expect(send).not.toHaveBeenCalled();
        jobs(); const send = vi.spyOn(mail, 'send'); expect(send).not.toHaveBeenCalled();`,
    }),
  )('%s → %s', async (body, outcome) => {
    expect(await outcomeOf(FILES.js(body))).toBe(outcome);
  });

  it.each(
    casesOf({
      output: `
        with patch("app.orders.post") as post:⏎ orders.place(2)⏎assert post.call_args.kwargs["json"] == {"count": 2}
        post = patch("app.orders.post").start()⏎orders.place(2)⏎assert post.call_args.args == (2,)
        post = Mock()⏎with patch("app.orders.post", post):⏎ orders.place(2)⏎post.assert_called_once_with(2)
        with patch("app.orders.Client") as client:⏎ orders.place(2)⏎assert client().post.call_args.args == (2,)
        orders.place(2)⏎self.sent.assert_not_called()`,
      echo: `
        with patch("app.orders.post") as post:⏎ orders.post(2)⏎post.assert_called_once_with(2)
        with patch("app.orders.post") as post:⏎ post(2)⏎assert len(post.mock_calls) == 1
        post = Mock()⏎with patch("app.orders.post", post):⏎ orders.post(2)⏎post.assert_called_once()
        self.sent(2)⏎self.sent.assert_called_once_with(2)
        post = Mock()⏎orders.place(2)⏎post.assert_not_called()`,
    }),
  )('%j → %s', async (body, outcome) => {
    expect(await outcomeOf(FILES.py(body))).toBe(outcome);
  });
});

describe('a supertest request', () => {
  it.each(
    casesOf({
      keep: `
        return ping().expect(200);
        ping().expect(200, t);
        ping().expect(200).end(t);
        ping().expect(200).then(() => t());
        const sent = ping(); sent.expect(200); await sent;
        await Promise.all([ping().expect(200)]);
        await Promise.all(['/a'].map((path) => request(app).get(path).expect(200)));
        const all = []; all.push(ping().expect(200)); await Promise.all(all);
        const check = () => ping().expect(200); await check();`,
      no_assertion: `
        ping().expect(418);
        request.agent(app).post('/').send({}).expect(418, 'tea').expect('Content-Type', /json/);
        const reply = ping().expect(418);
        await ping(); ping().expect((reply) => { expect(reply.status).toBe(418); });
        ['/a', '/b'].forEach((path) => request(app).get(path).expect(418));
        jobs().forEach((path) => request(app).get(path).expect(418));
        const check = () => ping().expect(418); check();
        ping().expect(418); t();`,
    }),
  )('%s → %s', async (body, outcome) => {
    expect(await outcomeOf(FILES.js(body))).toBe(outcome);
  });
});

describe('a helper', () => {
  it.each([
    ['Harness', 'self.agrees(orders.place(2), 8)', 'keep'],
    ['Harness', 'super().agrees(orders.place(2), 8)', 'keep'],
    ['Harness', 'self.looks(orders.place(2))', 'no_assertion'],
    ['Harness', 'self.assertPlaced(orders.place(2))', 'unchecked'],
    ['TestCase', 'self.assertContains(self.client.get("/"), "Orders")', 'keep'],
    ['TestCase', 'with self.assertNumQueries(2):\n orders.place(2)', 'keep'],
    ['TestCase', 'self.assertPlaced(orders.place(2))', 'keep'],
    ['TestCase', 'self.assertJSONEqual("1", "1")', 'no_assertion'],
    ['', 'self.assertRedirects(self.client.get("/"), "/orders")', 'keep'],
  ])('is inherited from %s: %j → %s', async (base, body, outcome) => {
    expect(await outcomeOf(FILES.py(body, base))).toBe(outcome);
  });

  it.each(
    casesOf({
      keep: `
        #[test] fn a() { let env = Env::new(); env.gives(1); }
        #[rstest] fn a(env: Env) { env.assert_gives(1); }
        #[test] fn a() { agree!(app::place(1), 1); }
        #[test] fn a() { assert_cmd::Command::cargo_bin("app").unwrap().assert().success(); }
        macro_rules! matches { ($name:ident) => { #[test] fn $name() { agree!(app::place(1), 1); } }; } matches!(a);
        app_test!(a, |count: i32| { assert_eq!(app::place(count), 1); });`,
      no_assertion: '#[test] fn a() { Env::new().assert_nothing(); }',
      unchecked: `
        #[test] fn a() { Env::new().assert_missing(); }
        macro_rules! case { ($name:ident) => { #[test] fn $name() { run(1); } }; } case!(a);`,
    }),
  )('is in another Rust file: %s → %s', async (items, outcome) => {
    expect(await outcomeOf(FILES.rs(items))).toBe(outcome);
  });

  it('may make the whole body of a test', async () => {
    const [path, text] = FILES.js('');
    const made = `it('a', lists(2)); it('b', runs()); it('c', elsewhere(2));
      function lists(count) { return () => { expect(jobs()).toHaveLength(count); }; }
      function runs() { return () => { rows.forEach((row) => jobs(row)); }; }`;
    const { tests } = await examine(path, text + made);
    expect(tests.slice(1).map(({ verdict }) => verdict.verdict)).toEqual(['keep', 'reject', 'unchecked']);
  });
});

describe('the code under test', () => {
  it.each([
    ['js', 'jobs().map(String).at(-1);', ['jobs']],
    ['js', 'new Queue().push(1);', ['Queue', 'push']],
    ['js', "const send = vi.spyOn(mail, 'send'); jobs(); send.mock.calls.push(1); send.mockClear();", ['jobs']],
    ['py', 'orders.place(2).encode().split()', ['place']],
  ])('in %s `%s` is %j', async (language, body, names) => {
    const { observation } = await examined(FILES[language](body));
    expect(observation.subjects.map(({ name }) => name)).toEqual(names);
  });
});
