# The frameworks and test clients that the built-in generator drives, and the compilers of components, with a runner that finds them.
export HEAL_JAVASCRIPT_APPLICATIONS="$HEAL_CI_TOOLS/javascript-applications-2"
if [[ ! -x "$HEAL_JAVASCRIPT_APPLICATIONS/node_modules/.bin/vitest" ]]; then
  mkdir -p "$HEAL_JAVASCRIPT_APPLICATIONS"
  npm install --prefix "$HEAL_JAVASCRIPT_APPLICATIONS" --no-audit --no-fund --silent \
    vitest@4.1.12 @vitest/coverage-v8@4.1.12 happy-dom@20 react@19 react-dom@19 @testing-library/dom@10 \
    @testing-library/react@16 @testing-library/jest-dom@6 @testing-library/user-event@14 express@5 supertest@7 fastify@5 hono@4 \
    vue@3 @vitejs/plugin-vue@6 svelte@5 @sveltejs/vite-plugin-svelte@7
fi
