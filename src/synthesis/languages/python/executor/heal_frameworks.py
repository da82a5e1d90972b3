"""What a framework's test runner does before it imports a test."""

import contextlib
import os

import heal_confine as confinement


def set_up_django(settings: str) -> None:
    """A module that needs no settings still loads if this fails, and any other fails with its own words."""
    os.environ["DJANGO_SETTINGS_MODULE"] = settings
    with contextlib.suppress(Exception):
        import django
        from django.conf import settings as values
        from django.db.backends.base.base import BaseDatabaseWrapper

        # The settings name the user's own database, and a driver in C connects unseen.
        BaseDatabaseWrapper.connect = lambda _: confinement.refuse("using the database")
        values.DEBUG = False
        django.setup()
