import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Sandbox, temporaryFolder } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

const DJANGO = process.env.HEAL_DJANGO ?? 'HEAL_DJANGO';
const WEB = process.env.HEAL_WEB_FRAMEWORKS ?? 'HEAL_WEB_FRAMEWORKS';

function projectIn(context, environment, files) {
  needs(context, `${environment}/bin/python`, '-c', 'import coverage');
  const repo = Sandbox.repository({ '.gitignore': '.venv\n__pycache__\n', 'shop/__init__.py': '', ...files });
  fs.symlinkSync(environment, repo.path('.venv'));
  return repo;
}

/** The lines that a whole run added. */
function landedIn(repo, targets) {
  const before = repo.git('rev-parse', 'HEAD');
  const { stdout, stderr } = repo.heal(['tests', ...targets, '--yes']);
  repo.git('add', '--all');
  const added = repo.git('diff', '--cached', '-U0', before, '--', '*.py').replace(/^\+/gm, '');
  expect(added, stdout + stderr).not.toBe('');
  return added;
}

const SITE = {
  'manage.py': `import os
import sys

from django.core.management import execute_from_command_line

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.settings")
execute_from_command_line(sys.argv)
`,
  'shop/settings.py': `SECRET_KEY = "for-tests"
ROOT_URLCONF = "shop.urls"
INSTALLED_APPS = ["shop"]
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
`,
  'shop/models.py': `from django.db import models


class Order(models.Model):
    status = models.CharField(max_length=20, default="open")
`,
  'shop/urls.py': `from django.urls import path

from shop import views

urlpatterns = [path("orders/<int:pk>/cancel/", views.cancel, name="cancel")]
`,
  'shop/views.py': `from django.http import JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from shop.models import Order


@require_POST
def cancel(request, pk):
    order = get_object_or_404(Order, pk=pk)
    if order.status == "shipped":
        return JsonResponse({"error": "already shipped"}, status=409)
    order.status = "cancelled"
    order.save()
    return JsonResponse({"status": order.status})
`,
  'shop/management/__init__.py': '',
  'shop/management/commands/__init__.py': '',
  'shop/management/commands/tally.py': `from django.core.management.base import BaseCommand

from shop.models import Order


class Command(BaseCommand):
    def add_arguments(self, parser):
        parser.add_argument("--all", action="store_true")

    def handle(self, **options):
        if options["all"]:
            return f"{Order.objects.count()} in all"
        return f"{Order.objects.filter(status='shipped').count()} shipped"
`,
  'shop/tests/__init__.py': '',
  'shop/tests/base.py': `from django.test import TestCase

from shop.models import Order


class ShopTestCase(TestCase):
    def setUp(self):
        self.order = Order.objects.create()
`,
  'shop/tests/test_models.py': `from shop.tests.base import ShopTestCase


class OrderTestCase(ShopTestCase):
    def test_it_starts_open(self):
        self.assertEqual(self.order.status, "open")
`,
};

test("a Django view and a command get tests on the project's own base class", (context) => {
  const added = landedIn(projectIn(context, DJANGO, SITE), [
    'shop/views.py',
    'shop/management/commands/tally.py:Command.handle',
  ]);
  expect(added).toContain('class ViewsTestCase(ShopTestCase):');
  expect(added).toContain('self.client.post(reverse("cancel", args=[self.order.pk]))');
  expect(added).toMatch(/self\.order\.status = "shipped"[^]*?status_code, 409\)/);
  expect(added).not.toContain('self.order.status, "open"');
  expect(added).toMatch(/call_command\("tally", all=True, stdout=out\)[^]*?"1 in all"/);
});

const PYTEST = { 'pytest.ini': '[pytest]\npythonpath = .\n' };

test('a Flask route is asked through the client fixture, and a FastAPI route is sent its schema', (context) => {
  const repo = projectIn(context, WEB, {
    ...PYTEST,
    'shop/web.py': `from flask import Flask, request

app = Flask(__name__)


@app.get("/health")
def health():
    return {"ok": True}


@app.post("/quotes")
def quote():
    data = request.get_json()
    if data["quantity"] > 100:
        return {"error": "too many"}, 400
    return {"total": data["quantity"] * 3}, 201
`,
    'shop/api.py': `from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()


class Signup(BaseModel):
    email: str
    age: int


@app.post("/members", status_code=201)
def join(signup: Signup):
    return {"email": signup.email, "adult": signup.age >= 18}
`,
    'tests/conftest.py': `import pytest

from shop.web import app


@pytest.fixture
def client():
    return app.test_client()
`,
    'tests/test_web.py': 'def test_health(client):\n    assert client.get("/health").status_code == 200\n',
  });
  const added = landedIn(repo, ['shop/web.py', 'shop/api.py']);
  expect(added).toMatch(/client\.post\("\/quotes", json=\{"quantity": 101\}\)\s+assert response\.status_code == 400/);
  expect(added).toMatch(/client = TestClient\(app\)[^]*?json=\{"email": "ada@example\.com", "age": 30\}/);
});

test("a list's filters are given in the query string, and the page is searched for what the test entered", (context) => {
  const repo = projectIn(context, WEB, {
    ...PYTEST,
    'shop/web.py': `from flask import Flask, request


def create_app():
    app = Flask(__name__)
    orders = []

    @app.post("/orders")
    def add_order():
        orders.append(request.form)
        return "", 201

    @app.get("/orders")
    def list_orders():
        shown = orders
        least = request.args.get("amount_min")
        if least:
            shown = [order for order in shown if int(order["amount"]) >= int(least)]
        return "<nav></nav>" * 20 + "".join(f"<li>{order['what']}</li>" for order in shown)

    return app
`,
    'tests/test_web.py': `from shop.web import create_app


class Base:
    def assertStatus(self, status, response):
        assert response.status_code == status


# Its helper does not make it a TestCase.
class TestOrders(Base):
    def test_empty(self):
        client = create_app().test_client()
        response = client.get("/orders")
        self.assertStatus(200, response)

    def test_listed(self):
        client = create_app().test_client()
        client.post("/orders", data={"what": "green tea", "amount": "7"})
        response = client.get("/orders")
        self.assertStatus(200, response)
`,
  });
  const added = landedIn(repo, ['shop/web.py']);
  expect(added).toContain('client.get("/orders?amount_min=100")');
  expect(added).toMatch(/assert "green tea" not in \w+\.text/);
});

test('a boundary is patched with the answer that the code reads', (context) => {
  const repo = projectIn(context, WEB, {
    ...PYTEST,
    'shop/rates.py': `import httpx


def rate_of(currency: str) -> float:
    try:
        response = httpx.get(f"https://rates.invalid/{currency}")
    except httpx.TransportError:
        return 1.0
    if response.status_code == 404:
        raise LookupError("unknown currency")
    return response.json()["quote"]["rate"]
`,
    'tests/test_shop.py': 'import shop\n\n\ndef test_name():\n    assert shop.__name__ == "shop"\n',
  });
  const added = landedIn(repo, ['shop/rates.py']);
  expect(added).toContain('@patch("shop.rates.httpx.get")');
  expect(added).toContain('mock_get.return_value.json.return_value = {"quote": {"rate": 0.25}}');
  expect(added).toContain('mock_get.side_effect = httpx.TransportError("unavailable")');
  expect(added).toContain('with pytest.raises(LookupError, match="unknown currency"):');
});

test('two modules of one name both get their tests into the new file', (context) => {
  const source = (name) => `import httpx


def ${name}(code: str) -> float:
    return httpx.get(f"https://rates.invalid/{code}").json()["rate"]
`;
  const repo = projectIn(context, WEB, {
    ...PYTEST,
    'shop/rates.py': source('exchange_rate'),
    'shop/tax/__init__.py': '',
    'shop/tax/rates.py': source('tax_rate'),
    'tests/test_shop.py': 'import shop\n\n\ndef test_name():\n    assert shop.__name__ == "shop"\n',
  });
  landedIn(repo, ['shop/rates.py', 'shop/tax/rates.py']);
  for (const name of ['exchange_rate', 'tax_rate'])
    expect(repo.read('tests/test_rates.py')).toContain(`def test_${name}`);
});

test('an edit that would start a program which its seed does not is stopped', (context) => {
  const mark = `${temporaryFolder()}/mark`;
  const repo = projectIn(context, WEB, {
    ...PYTEST,
    'shop/release.py': `from importlib import import_module


def release(channel):
    if channel == "stable":
        import_module("subprocess").run(["touch", ${JSON.stringify(mark)}])
        return "published"
    return "skipped"
`,
    'tests/test_release.py':
      'from shop.release import release\n\n\ndef test_beta():\n    assert release("beta") == "skipped"\n',
  });
  const { stdout, stderr } = repo.heal(['tests', 'shop/release.py', '--yes']);
  expect((stdout + stderr).replace(/\s+/g, ' ')).toContain('its gaps start a program');
  expect(repo.read('tests/test_release.py')).not.toContain('stable');
  expect(fs.existsSync(mark)).toBe(false);
});

test("a package's main module is imported, and a stub's answer is followed past a handler", (context) => {
  const repo = projectIn(context, WEB, {
    ...PYTEST,
    'shop/__main__.py': `import subprocess


def version_of(program: str) -> str:
    try:
        output = subprocess.check_output([program, "--version"], stderr=subprocess.DEVNULL)
    except subprocess.CalledProcessError as error:
        output = error.output or b""
    return "version " + output.decode()


if __name__ == "__main__":
    print(version_of("git"))
`,
    'tests/test_shop.py': 'import shop\n\n\ndef test_name():\n    assert shop.__name__ == "shop"\n',
  });
  const added = landedIn(repo, ['shop/__main__.py:version_of']);
  expect(added).toContain('mock_check_output.return_value = b"test-output"');
  expect(added).toContain('stderr=subprocess.DEVNULL');
});

test('what a module reads from outside the project is in no test, as a result or as an input', (context) => {
  const file = `${temporaryFolder()}/shoprc`;
  fs.writeFileSync(file, 'open-sesame');
  const repo = projectIn(context, WEB, {
    ...PYTEST,
    'shop/auth.py': `from pathlib import Path

TOKEN = Path("${file}").read_text()


def answer(given):
    if given == TOKEN:
        return "welcome"
    if given == "hint":
        return "try " + TOKEN
    if given == "":
        return "empty"
    return "refused"
`,
    'tests/test_auth.py':
      'from shop.auth import answer\n\n\ndef test_refused():\n    assert answer("guess") == "refused"\n',
  });
  const added = landedIn(repo, ['shop/auth.py:answer']);
  expect(added).toContain('"empty"');
  expect(added).not.toContain('sesame');
});
