"""Runs `manage.py test` itself, so that the project's settings and TEST_RUNNER hold. Its arguments are that command."""

from __future__ import annotations

import os
import pickle
import runpy
import sqlite3
import sys
import unittest
from typing import Any

import heal_loading as loading
from heal_results import run_reported

# A file that the warm host keeps open from run to run.
STORE = os.environ.pop("HEAL_DATABASES", None)


def top_of(file: str) -> str:
    """A model must be imported under the name that its app has, so a folder that is on the path comes first."""
    root = loading.package_root_of(file)
    above = [place for place in map(os.path.abspath, sys.path) if (root + os.sep).startswith(os.path.join(place, ""))]
    is_app = os.path.dirname(file) != root or os.path.isfile(os.path.join(root, "..", "__init__.py"))
    return max(above, key=len) if above and is_app else root


def rank(test: unittest.TestCase) -> int:
    """Django's own order: a TransactionTestCase empties the tables that migrations have filled."""
    from django.test import SimpleTestCase, TestCase

    return 0 if isinstance(test, TestCase) else 1 if isinstance(test, SimpleTestCase) else 2


def stay_in_one_process() -> None:
    """Workers hand back no frames, from which a failure gets its category."""
    from django.test.runner import DiscoverRunner

    build = DiscoverRunner.build_suite

    def build_suite(runner: DiscoverRunner, *args: Any, **named: Any) -> unittest.TestSuite:
        runner.parallel = 1
        return build(runner, *args, **named)

    DiscoverRunner.build_suite = build_suite


def migrate_once(store: int) -> None:
    """Migrating takes most of a short run, so later runs get a copy of the first one's SQLite database."""
    from django.core.management.commands.migrate import Command
    from django.db import connections

    handle = Command.handle
    stored = os.pread(store, os.fstat(store).st_size, 0)
    images = pickle.loads(stored) if stored else {}

    def migrate(command: Command, *args: Any, **options: Any) -> Any:
        database = connections[options["database"]]
        if database.vendor != "sqlite" or "HEAL_IN_TEST" in os.environ or not options.get("run_syncdb"):
            return handle(command, *args, **options)
        database.ensure_connection()
        if database.alias in images:
            image = sqlite3.connect(":memory:")
            image.deserialize(images[database.alias])
            image.backup(database.connection)
            return image.close()
        handle(command, *args, **options)
        if database.introspection.table_names():
            images[database.alias] = database.connection.serialize()
            os.pwrite(store, pickle.dumps(images), 0)
        return None

    Command.handle = migrate


def start() -> None:
    import django

    setup = django.setup

    def setup_and_prepare(*args: Any, **named: Any) -> None:
        django.setup = setup
        setup(*args, **named)
        stay_in_one_process()
        if STORE and hasattr(sqlite3.Connection, "serialize"):
            migrate_once(int(STORE))

    django.setup = setup_and_prepare
    sys.argv[:] = [*sys.argv[1:], *loading.FILES]
    if sys.argv[0] == "django":
        runpy.run_module("django", run_name="__main__", alter_sys=True)
    else:
        script = os.path.abspath(sys.argv[0])
        sys.path[0] = os.path.dirname(script)
        runpy.run_path(script, run_name="__main__")


loading.install(top_of)
run_reported(start, rank)
