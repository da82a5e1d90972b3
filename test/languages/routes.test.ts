import { expect, it } from 'vitest';
import { outlineOf } from '../../src/languages/outline.ts';

async function labelsIn(path, lines) {
  const { functions } = await outlineOf(path, lines.join('\n'));
  return functions.flatMap(({ symbol, label }) => (label ? [`${symbol} = ${label}`] : []));
}

it('labels Express routes, through middleware, wrappers, chains and names', async () => {
  expect(
    await labelsIn('a.ts', [
      "router.delete('/articles/:slug/comments/:id', auth.required, async (req, res) => {});",
      "router.delete('/articles/:slug', auth.required, asyncHandler(async (req, res) => {}));",
      "router.route('/tags').get((req, res) => {}).post(addTag);",
      "v1.all('*', (req, res) => {});",
      'function addTag(req, res) {}',
    ]),
  ).toEqual([
    'router.delete = DELETE /articles/:slug/comments/:id',
    'asyncHandler = DELETE /articles/:slug',
    'get = GET /tags',
    'v1.all = ANY /*',
    'addTag = POST /tags',
  ]);
});

it('makes a function of each handler that a plug-in registers, and keeps the names inside it', async () => {
  const source = [
    'export async function routes(fastify) {',
    "  fastify.get<{ Params: Id }>('/users/:id', { schema }, async ({ params }) => {",
    '    const load = () => params.id ?? 0;',
    '    return params.id ? load() : null;',
    '  });',
    "  fastify.route({ method: ['PUT', 'PATCH'], url: '/users', async handler() {} });",
    '}',
  ];
  const { functions } = await outlineOf('a.ts', source.join('\n'));
  expect(functions.map(({ symbol, ccn, label }) => [symbol, ccn, label])).toEqual([
    ['routes', 1, undefined],
    ['routes.fastify.get', 2, 'GET /users/:id'],
    ['routes.load', 2, undefined],
    ['routes.handler', 1, 'PUT|PATCH /users'],
  ]);
});

it("takes no client's callback, comment or string for a route", async () => {
  expect(
    await labelsIn('a.js', [
      "function load() { $.get('/users', (data) => {}); request.post('/users', (error, res) => {}); }",
      "// router.get('/old', (req, res) => {});",
      'const help = "app.get(\'/x\', load)";',
    ]),
  ).toEqual([]);
});

it.each(['a.ts', 'a.js'])("labels a Nest controller's methods in %s", async (path) => {
  expect(
    await labelsIn(path, [
      "@Controller('articles')",
      'export class Articles {',
      '  @Get() list() {}',
      "  @Delete(':slug') @HttpCode(204) remove() {}",
      '}',
    ]),
  ).toEqual(['Articles.list = GET /articles', 'Articles.remove = DELETE /articles/:slug']);
});

it("labels Flask's and FastAPI's routes, with the router's prefix", async () => {
  expect(
    await labelsIn('a.py', [
      'items = APIRouter(prefix="/items", tags=["items"])',
      '@items.get("")',
      'async def every(): ...',
      "@users.route('/users/<int:id>', methods=['PUT', 'DELETE'])",
      '@authenticate(token_auth)',
      'def change(id): ...',
      "@app.route('/')",
      'def index(): ...',
      "@mock.patch('shop.prices')",
      'def patched(): ...',
    ]),
  ).toEqual(['every = GET /items', 'change = PUT|DELETE /users/<int:id>', 'index = GET /']);
});

it("labels Go's routes", async () => {
  expect(
    await labelsIn('a.go', [
      'package web',
      'func routes(r chi.Router, h *handler) {',
      '  r.Get("/ping", func(w http.ResponseWriter, r *http.Request) {})',
      '  mux.HandleFunc("DELETE /feeds/{id}", h.removeFeed)',
      '  router.Handle("/me", http.HandlerFunc(me)).Methods(http.MethodPut)',
      '}',
      'func (h *handler) removeFeed(w http.ResponseWriter, r *http.Request) {}',
      'func me(w http.ResponseWriter, r *http.Request) {}',
    ]),
  ).toEqual(['routes.r.Get = GET /ping', 'handler.removeFeed = DELETE /feeds/{id}', 'me = PUT /me']);
});

it("labels Rust's routes", async () => {
  expect(
    await labelsIn('a.rs', [
      '#[post("/login")]',
      '#[instrument]',
      'async fn login() {}',
      'fn app() -> Router { Router::new().route("/users", get(list).post(create)) }',
      'async fn list() {}',
      'async fn create() {}',
    ]),
  ).toEqual(['login = POST /login', 'list = GET /users', 'create = POST /users']);
});

it("labels the routes of Spring and JAX-RS, with their class's prefix", async () => {
  expect(
    await labelsIn('A.java', [
      '@Controller("bean") @RequestMapping("/owners") class A {',
      '  @GetMapping String list() { return a(); }',
      '  @RequestMapping(path = "/{id}", method = {RequestMethod.PUT, RequestMethod.PATCH}) void change() {}',
      '  @PostMapping(Paths.NEW) void add() {}',
      '}',
      '@Path("/pets") class B { @DELETE @Path("{id}") void remove() {} }',
    ]),
  ).toEqual(['A.list = GET /owners', 'A.change = PUT|PATCH /owners/{id}', 'B.remove = DELETE /pets/{id}']);
});
