// Code that no test comes near, reached with the tools that its project has.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { manifest, projectWith } from '../support/runners.ts';
import { temporaryFolder } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

const TOOLS = process.env.HEAL_JAVASCRIPT_APPLICATIONS ?? '$HEAL_JAVASCRIPT_APPLICATIONS';
const REACT = ['react', 'react-dom', 'happy-dom', '@testing-library/react', '@testing-library/dom'];

function application(context, packages, files) {
  needs(context, 'test', '-x', path.join(TOOLS, 'node_modules/.bin/vitest'));
  const all = ['vitest', '@vitest/coverage-v8', ...packages];
  const devDependencies = Object.fromEntries(all.map((name) => [name, '*']));
  return projectWith(
    { 'package.json': manifest('vitest run', { type: 'module', devDependencies }), ...files },
    all,
    TOOLS,
  );
}

function expectLanded(repo, scope, count) {
  const { targets } = repo.json(['tests', '--yes', '--top', '9', scope]);
  expect(targets.map(({ outcome, detail }) => (outcome === 'landed' ? outcome : detail))).toEqual(
    Array(count).fill('landed'),
  );
  expect(repo.run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run']).status).toBe(0);
}

const COMPONENTS = {
  'vitest.config.js': `export default { test: { environment: 'happy-dom', globals: true } };\n`,
  'src/Badge.jsx': `export function Badge({ name, stock }) {
  if (stock === 0) {
    return <p role="alert">Sold out: {name}</p>;
  }
  return <button>Buy {name}</button>;
}
`,
  'src/Badge.test.jsx': `import '@testing-library/jest-dom/vitest';
import { render, screen } from '@testing-library/react';
import { Badge } from './Badge.jsx';

test('offers what is in stock', () => {
  render(<Badge name="Tea" stock={3} />);
  expect(screen.getByRole('button')).toHaveTextContent('Buy Tea');
});
`,
  'src/Notice.jsx': `import { useState } from 'react';

export function Notice({ title, isUrgent, onDismiss }) {
  const [isOpen, setOpen] = useState(true);
  const dismiss = () => {
    setOpen(false);
    onDismiss(title);
  };
  if (!isOpen) {
    return null;
  }
  return (
    <section>
      <h2>{title}</h2>
      {isUrgent && (
        <strong>Act now</strong>
      )}
      <button onClick={dismiss}>Dismiss</button>
    </section>
  );
}
`,
  'src/useCounter.js': `import { useState } from 'react';

export function useCounter(start) {
  const [count, setCount] = useState(start);
  const increment = () => {
    setCount(count + 1);
  };
  return { count, increment };
}
`,
};

test('components and hooks get tests through Testing Library', (context) => {
  const repo = application(context, [...REACT, '@testing-library/jest-dom', '@testing-library/user-event'], COMPONENTS);
  expectLanded(repo, 'src', 4);
  expect(repo.read('src/Badge.test.jsx')).toContain('offers what is in stock');
  expect(repo.read('src/Badge.test.jsx')).toContain(`shows "Sold out: Tea" when stock is 0`);
  expect(repo.read('src/Notice.test.jsx')).toContain(
    `userEvent.click(screen.getByRole('button', { name: 'Dismiss' }))`,
  );
  expect(repo.read('src/useCounter.test.js')).toContain('result.current.increment()');
});

const SERVICES = {
  'src/db.js': `export const db = { order: { find: async () => process.exit(9), remove: async () => process.exit(9) } };\n`,
  'src/orders.js': `import { db } from './db.js';

export async function totalOf(id) {
  return (await db.order.find(id)).total;
}

export async function cancelOrder(id, userId) {
  const order = await db.order.find(id);
  if (!order) {
    throw new Error('No such order');
  }
  if (order.owner.id !== userId) {
    throw new Error('Not your order');
  }
  await db.order.remove(id);
  return { refund: order.total };
}
`,
  'src/orders.test.js': `import { expect, test, vi } from 'vitest';
import { db } from './db.js';
import { totalOf } from './orders.js';

vi.mock('./db.js');

test('gives the total', async () => {
  db.order.find.mockResolvedValue({ total: 40 });
  expect(await totalOf(7)).toBe(40);
});
`,
};

test('a service is called under the module mock of the tests, with answers that its guards ask for', (context) => {
  const repo = application(context, [], SERVICES);
  expectLanded(repo, 'src/orders.js', 1);
  for (const text of ['gives the total', 'when no order is found', 'when owner.id does not match', 'refund: 40'])
    expect(repo.read('src/orders.test.js')).toContain(text);
});

test('a new test file gets the declarations that the borrowed mocks rest on', (context) => {
  const [total, cancel] = SERVICES['src/orders.js'].split(/(?=export async function cancelOrder)/);
  const repo = application(context, [], {
    'src/db.js': SERVICES['src/db.js'],
    'src/orders.js': total,
    'src/cancel.js': `import { db } from './db.js';\n\n${cancel}`,
    'src/orders.test.js': `import { expect, test, vi } from 'vitest';
import { totalOf } from './orders.js';

const { find, remove } = vi.hoisted(() => ({ find: vi.fn(), remove: vi.fn() }));
const TOTAL = 40;

function client() {
  return { order: { find, remove } };
}

vi.mock('./db.js', () => ({ db: client() }));

test('gives the total', async () => {
  find.mockResolvedValue({ total: TOTAL });
  expect(await totalOf(7)).toBe(TOTAL);
});
`,
  });
  expectLanded(repo, 'src/cancel.js', 1);
  expect(repo.read('src/cancel.test.js')).toContain('when no order is found');
  expect(repo.read('src/cancel.test.js')).not.toContain('TOTAL');
});

const EXPRESS = `import express from 'express';

export const router = express.Router();

router.post('/notes', (req, res) => {
  if (!req.body.title) {
    return res.status(400).json({ error: 'A title is needed' });
  }
  res.status(201).json({ title: req.body.title });
});
`;
const ROUTES = {
  supertest: [['express', 'supertest'], EXPRESS, "request(app).post('/notes')"],
  'a server': [['express'], EXPRESS, 'server.close()'],
  inject: [
    ['fastify'],
    `export default async function notes(fastify) {
  fastify.post('/notes', async (request, reply) => {
    if (!request.body.title) {
      return reply.code(400).send({ error: 'A title is needed' });
    }
    return { title: request.body.title };
  });
}
`,
    'app.inject(',
  ],
  'a request': [
    ['hono'],
    `import { Hono } from 'hono';

export const app = new Hono();

app.post('/notes', async (c) => {
  const { title } = await c.req.json();
  if (!title) {
    return c.json({ error: 'A title is needed' }, 400);
  }
  return c.json({ title }, 201);
});
`,
    "app.request('/notes'",
  ],
};

test.for(Object.keys(ROUTES))('a route is reached through %s', (name, context) => {
  const [packages, source, call] = ROUTES[name];
  const repo = application(context, packages, {
    'src/notes.js': source,
    'src/sum.test.js': `import { expect, test } from 'vitest';\n\ntest('adds', () => {\n  expect([1, 2].length).toBe(2);\n});\n`,
  });
  expectLanded(repo, 'src/notes.js', 1);
  expect(repo.read('src/notes.test.js')).toContain(call);
  expect(repo.read('src/notes.test.js')).toContain('responds with 400 without title');
});

const FIXTURES = {
  'src/server.js': `export function createServer(hooks) {
  const routes = new Map();
  return {
    get: (path, handler) => routes.set(path, handler),
    fetch: (request) => dispatch(routes.get(new URL(request.url).pathname), hooks),
  };
}

async function dispatch(handler, hooks) {
  try {
    const text = await handler();
    if (!text) {
      return new Response(null, { status: 204 });
    }
    try {
      await hooks.onSend(text);
    } catch {
      return new Response('Try again later', { status: 503 });
    }
    return new Response(text);
  } catch (error) {
    hooks.onError(error);
    return Response.json({ error: error.message, stack: error.stack.split('\\n') }, { status: 500 });
  }
}
`,
  'test/fixture.js': `import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createServer } from '../src/server.js';

export function describeServer(title, tests) {
  describe(title, () => {
    const t = {};
    beforeEach(() => {
      t.errors = [];
      t.hooks = { onSend: vi.fn(), onError: (error) => t.errors.push(error) };
      t.app = createServer(t.hooks);
      t.fetch = (path) => t.app.fetch(new Request(\`http://localhost\${path}\`));
    });
    afterEach(() => expect(t.errors).toEqual([]));
    tests(t, { it, expect });
  });
}
`,
  'test/server.test.js': `import { describeServer } from './fixture.js';

describeServer('server', (t, { it, expect }) => {
  it('sends the text', async () => {
    t.app.get('/', () => Promise.resolve('hello'));
    const response = await t.fetch('/');
    expect(response.status).toBe(200);
    expect(t.hooks.onSend).toHaveBeenCalledTimes(1);
  });

  it('keeps the errors that it is told of', () => {
    t.hooks.onError(new Error('late'));
    expect(t.errors).toHaveLength(1);
    t.errors = [];
  });
});
`,
};

test("a fixture's mocks are edited, and an error is expected in the suite's own way", (context) => {
  const repo = application(context, [], FIXTURES);
  expectLanded(repo, 'src/server.js:dispatch', 1);
  const text = repo.read('test/server.test.js');
  expect(text).toMatch(/onSend\.mockRejectedValueOnce\(new Error\('unavailable'\)\)[^}]*?toBe\(503\)/);
  expect(text).toMatch(/Promise\.resolve\(''\)[^}]*?toBe\(204\)/);
  expect(text).toMatch(/when the handler rejects[^]*?toBe\(500\)[^}]*?t\.errors = \[\];/);
  expect(text).not.toMatch(/stack|from 'vitest'/);
});

test('what a module reads from outside the project is in no test, as a result or as an input', (context) => {
  const file = `${temporaryFolder()}/shoprc`;
  fs.writeFileSync(file, 'open-sesame');
  const repo = application(context, [], {
    'src/auth.js': `import fs from 'node:fs';

const token = fs.readFileSync('${file}', 'utf8');

export function answer(given) {
  if (given === token) {
    return 'welcome';
  }
  if (given === 'hint') {
    return 'try ' + token;
  }
  if (given === 'header') {
    return btoa('ada:' + token);
  }
  if (given === '') {
    return 'empty';
  }
  return 'refused';
}
`,
    'src/auth.test.js': `import { expect, test } from 'vitest';
import { answer } from './auth.js';

test('refuses a guess', () => {
  expect(answer('guess')).toBe('refused');
});
`,
  });
  expectLanded(repo, 'src/auth.js:answer', 1);
  expect(repo.read('src/auth.test.js')).not.toMatch(new RegExp(`sesame|${btoa('ada:open-sesame')}`));
});
