import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { expectToGuard, generateGo } from '../support/go.ts';
import { Sandbox, temporaryFolder } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

const GRADE = `
import "errors"

var ErrRange = errors.New("out of range")

func Grade(score int) (string, error) {
	if score < 0 || score > 100 {
		return "", ErrRange
	}
	if score >= 50 {
		return "pass", nil
	}
	return "fail", nil
}
`;

const GRADE_TEST = `package shop

import "testing"

func TestGrade(t *testing.T) {
	tests := []struct {
		name    string
		score   int
		want    string
		wantErr bool
	}{
		{"top marks", 95, "pass", false},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			got, err := Grade(tc.score)
			if (err != nil) != tc.wantErr {
				t.Fatalf("error = %v", err)
			}
			if got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}
`;

test('structs, pointers, several results, named values and panics, in a module from before generics', async (context) => {
  const source = `
import (
	"fmt"
	"io"
	"time"
)

type Status int

const (
	Open Status = iota
	Paid
)

type Order struct {
	Cents  int64
	Status Status
	Note   *string
}

func settle(order *Order) (bool, float64) {
	if order.Status == Paid {
		return false, 0
	}
	if order.Note != nil && *order.Note == "gift«é😀»" {
		order.Cents = 0
	}
	order.Status = Paid
	return true, float64(order.Cents) / 3
}

func Backoff(tries uint8, w io.Writer) time.Duration {
	if tries > 9 {
		panic("too many tries")
	}
	fmt.Fprintf(w, "try %d", tries)
	return time.Duration(tries) * time.Second
}

func Initial(name string) byte { return name[len(name)/2] }

func Each(counts map[string]int, keys []string, visit func(key string)) {
	for _, key := range keys {
		if counts[key]++; counts[key] == 1 {
			visit(key)
		}
	}
}
`;
  const { sandbox, text, suspicions } = await generateGo(context, source, { version: '1.16' });
  expect(text).toContain('Status: Paid');
  expect(text).toContain('time.Second');
  // A crash on nil is neither behaviour nor a bug, but one on an empty string is reported.
  expect(text).not.toMatch(/nil pointer|nil map/);
  expect(suspicions.map(({ test }) => test)).toEqual(['Initial("")']);
  expectToGuard(sandbox, [
    ['order.Cents = 0', 'order.Cents += 0'],
    ['/ 3', '/ 4'],
    ['len(name)/2', '0'],
    ['order.Status = Paid\n', '\n'],
    ['too many tries', 'no'],
    ['"try %d"', '"%d"'],
    ['visit(key)', 'visit("")'],
  ]);
});

test('an interface gets a fake that notes what is saved, and errors are told apart by errors.Is', async (context) => {
  const source = `
import (
	"context"
	"errors"
	"fmt"
)

var ErrFull = errors.New("full")

type Store interface {
	Count(ctx context.Context) (int, error)
	Save(ctx context.Context, name string) error
}

type Service struct{ store Store }

func NewService(store Store) *Service { return &Service{store} }

func (s *Service) Add(ctx context.Context, name string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	count, err := s.store.Count(ctx)
	if err != nil {
		return fmt.Errorf("count: %w", err)
	}
	if count >= 10 {
		return fmt.Errorf("add %s: %w", name, ErrFull)
	}
	return s.store.Save(ctx, "user "+name)
}

type Names interface {
	Names() []string
	Add(string)
	Drop(string)
	Clear()
}

func Count(names Names) int { return len(names.Names()) * 2 }

func Helpers() map[string]func() { return map[string]func(){"nothing": func() {}} }

type Stack[T any] struct{ items []T }

func (s *Stack[T]) Push(item T) { s.items = append(s.items, item) }
`;
  const { sandbox, text } = await generateGo(context, source, { cap: 6 });
  expect(text).toContain('errors.Is(err, tt.wantErr)');
  expect(text).toContain('NewService(store)');
  expect(text).not.toContain('Helpers');
  expect(text.match(/^type fakeStore struct/gm)).toHaveLength(1);
  expectToGuard(sandbox, [
    ['"user "', '""'],
    ['* 2', '* 3'],
    ['name, ErrFull', 'name, errors.New("full")'],
    ['"count: %w"', '"%w"'],
    ['ctx.Err(); err != nil', 'ctx.Err(); false'],
    ['append(s.items, item)', 'append(s.items, item, item)'],
  ]);
});

test('handlers and middleware go through httptest, with the settings that the program would have made', async (context) => {
  const source = `
import (
	"encoding/json"
	"net/http"

	"example.com/shop/config"
)

func Create(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", "POST")
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	var order struct {
		Cents int \`json:"cents"\`
	}
	if json.NewDecoder(r.Body).Decode(&order) != nil || order.Cents <= config.Opts.Least {
		http.Error(w, "bad order", http.StatusBadRequest)
		return
	}
	w.WriteHeader(http.StatusCreated)
}

func RequireKey(key string) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("X-Key") != key && r.URL.Query().Get("mode") != "open" {
				w.WriteHeader(http.StatusForbidden)
				return
			}
			next.ServeHTTP(w, r)
		})
	}
}
`;
  const config =
    'package config\n\ntype Options struct{ Least int }\n\nvar Opts *Options\n\nfunc NewOptions() *Options { return &Options{Least: 5} }\n';
  const { sandbox, text } = await generateGo(context, source, { files: { 'config/config.go': config } });
  expect(text).toContain('t.Cleanup(func() { config.Opts = oldOpts })');
  expectToGuard(sandbox, [
    ['"Allow", "POST"', '"Allow", "GET"'],
    ['StatusCreated', 'StatusOK'],
    ['StatusForbidden', 'StatusUnauthorized'],
    ['next.ServeHTTP(w, r)', '_ = next'],
  ]);
});

test('nothing that reaches the machine or differs between runs is pinned, even through another module', async (context) => {
  const precious = path.join(temporaryFolder(), 'precious');
  fs.writeFileSync(precious, 'kept');
  const outside = `package outside

import (
	"os"
	"os/exec"
	"time"
)

func Drop() { defer func() { _ = recover() }(); _ = os.Remove(${JSON.stringify(precious)}) }

func Spawn() { _ = exec.Command("rm", ${JSON.stringify(precious)}).Run() }

func Day() string { return time.Now().Weekday().String() }
`;
  const source = `
import (
	"math/rand"
	"os"
	"path/filepath"

	"example.com/outside"
)

var level int

func Remove(n int) int { outside.Drop(); return n + 1 }
func Spawn(n int) int { outside.Spawn(); return n + 1 }
func Greet(name string) string { return name + outside.Day() }
func Roll(n int) int { return n + rand.Intn(1) }
func Raise(n int) int { level = n*n + 1; return n * 2 }
func Wait(n int) int { return <-make(chan int) + n }

func Spin(n int) int {
	for n == 7 {
	}
	return n * 2
}

func Mode() int {
	if os.Getenv("SHOP_MODE") == "fast" {
		return 1
	}
	return 2
}

func Archive(dir string, text string) error {
	return os.WriteFile(filepath.Join(dir, "order.txt"), []byte("order "+text), 0o644)
}
`;
  const { sandbox, text, tests, declined } = await generateGo(context, source, {
    files: {
      'go.mod':
        'module example.com/shop\n\ngo 1.19\n\nrequire example.com/outside v0.0.0\n\nreplace example.com/outside => ./outside\n',
      'outside/go.mod': 'module example.com/outside\n\ngo 1.19\n',
      'outside/outside.go': outside,
    },
  });
  expect(fs.readFileSync(precious, 'utf8')).toBe('kept');
  expect([...new Set(tests.map(({ target }) => target))]).toEqual(['Spin', 'Mode', 'Archive']);
  for (const name of ['Remove', 'Spawn']) expect(declined[name]).toContain('reaches files, processes or the network');
  expect(declined.Roll).toContain('depends on time');
  expect(declined.Raise).toContain('changes the globals');
  expect(text).toContain('t.TempDir()');
  expect(sandbox.git('status', '--porcelain').trim()).toBe('?? lib_test.go');
  expectToGuard(sandbox, [
    ['"fast"', '"slow"'],
    ['"order "', '""'],
  ]);
});

test("a library's I/O gives no test, whatever the function is called and however quietly it fails", async (context) => {
  const folder = JSON.stringify(temporaryFolder());
  const library = `package library

import (
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
)

var once sync.Once

func Remember() { _ = os.WriteFile(${folder}+"/note", nil, 0o600) }
func Recall()   { _, _ = os.ReadFile(${folder} + "/note") }
func Forget()   { _ = os.Remove(${folder} + "/note") }
func Prepare()  { once.Do(Remember) }
func Delegate() { _ = exec.Command("/bin/true").Run() }

func Announce() {
	done := make(chan bool)
	go func() { _, _ = net.ListenPacket("udp", "127.0.0.1:0"); close(done) }()
	<-done
}

func Shout(text string) string { return strings.ToUpper(text) }
`;
  const reaching = ['Remember', 'Recall', 'Forget', 'Prepare', 'Delegate', 'Announce'];
  const source = `
import "example.com/library"

${reaching.map((name) => `func ${name}(n int) int { library.${name}(); return n + 1 }`).join('\n')}
func Shout(text string) string { return library.Shout(text) + "!" }
`;
  const { tests, declined } = await generateGo(context, source, {
    files: {
      'go.mod': 'module example.com/shop\n\ngo 1.19\n\nrequire example.com/library v1.0.0\n',
      'vendor/modules.txt': '# example.com/library v1.0.0\n## explicit; go 1.19\nexample.com/library\n',
      'vendor/example.com/library/library.go': library,
    },
  });
  expect([...new Set(tests.map(({ target }) => target))]).toEqual(['Shout']);
  for (const name of reaching) expect(declined[name], name).toContain('reaches files, processes or the network');
  expect(fs.readdirSync(JSON.parse(folder))).toEqual([]);
});

test('a test file in the external package is left alone, and names that the package has are not hidden', async (context) => {
  const source = `${GRADE.replace('import "errors"', 'import stderrors "errors"').replace('errors.New', 'stderrors.New')}\nvar errors, tests = 1, 2\n`;
  const external = 'package shop_test\n';
  const { sandbox, text } = await generateGo(context, source, { files: { 'lib_test.go': external } });
  expect(text).toBe(external);
  expect(sandbox.read('lib_internal_test.go')).toContain('stderrors.Is(');
  expectToGuard(sandbox, [['>= 50', '> 50']]);
});

test('testify is used where the tests use it', async (context) => {
  const stub = (body) => `package require\n\nimport "testing"\n\n${body}`;
  const files = {
    'go.mod':
      'module example.com/shop\n\ngo 1.19\n\nrequire github.com/stretchr/testify v1.0.0\n\nreplace github.com/stretchr/testify => ./testify\n',
    'testify/go.mod': 'module github.com/stretchr/testify\n\ngo 1.19\n',
    'testify/require/require.go': stub(
      'func Equal(t *testing.T, want, got any) {\n\tif want != got {\n\t\tt.Fatal(got)\n\t}\n}\n',
    ),
    'lib_test.go':
      'package shop\n\nimport (\n\t"testing"\n\n\t"github.com/stretchr/testify/require"\n)\n\nfunc TestOne(t *testing.T) {\n\trequire.Equal(t, 1, len("a"))\n}\n',
  };
  const { sandbox, text } = await generateGo(context, '\nfunc Double(n int64) int64 { return n * 2 }\n', { files });
  expect(text).toMatch(/require\.Equal\(t, (int64\(\d+\)|tt\.want), got\)/);
  expectToGuard(sandbox, [['* 2', '* 3']]);
});

test("heal tests adds rows to the project's own table, and proves each", (context) => {
  needs(context, 'go', 'version');
  const repo = Sandbox.repository({
    'go.mod': 'module example.com/shop\n\ngo 1.19\n',
    'lib.go': `package shop\n${GRADE}`,
    'lib_test.go': GRADE_TEST,
  });
  const { status, stdout, stderr } = repo.heal(['tests', 'lib.go', '--yes']);
  expect(status, stdout + stderr).toBe(0);
  const text = repo.read('lib_test.go');
  expect(text.match(/^func /gm)).toHaveLength(1);
  expect(text).toMatch(/\{"top marks", 95, "pass", false\},\n\t\t\/\/ Pins current behaviour/);
  expect(text).toMatch(/, "", true\},\n/);
  expect(repo.git('diff', '--numstat')).toMatch(/^\d+\t0\tlib_test\.go/);
  expectToGuard(repo, [
    ['"fail"', '"no"'],
    ['"", ErrRange', '"", nil'],
  ]);
});
