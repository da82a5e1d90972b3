import { type MarkRules, type FileShape, aside, countOf, decisionsIn, script } from '../product/rules.ts';

export const MAIN_GUARD = /^if\s+__name__\s*==\s*['"]__main__['"]/m;
const ENVIRONMENT_SETTING = /^\s*[A-Z][A-Z\d_]+\s*(:[^=\n]+)?=.*\b(environ|getenv|env)\b/gm;

function isMostlyValues({ functions }: FileShape, code: string): boolean {
  const inFunctions = functions.reduce((lines, { start, end }) => lines + end - start + 1, 0);
  return inFunctions * 4 < countOf(/\n/g, code);
}

function holdsOnlySettings({ functions }: FileShape, code: string): boolean {
  const classes = [...code.matchAll(/^class (\w+)\(.*\bBaseSettings\b/gm)].map((match) => `${match[1]}.`);
  const others = functions.filter(({ symbol }) => !classes.some((name) => symbol.startsWith(name)));
  return others.length <= 1 && others.every(({ start, end }) => end - start < 10);
}

export const marks: MarkRules = {
  quoted: /"""[^]*?"""|'''[^]*?'''/g,
  rules: [
    { mark: aside('It is an Alembic migration'), signs: [/^down_revision\b.*=/m, /^revision\b.*=/m] },
    {
      mark: aside("It is Alembic's environment for migrations"),
      signs: [/^from alembic import .*\bcontext\b/m, /\bcontext\.(config|configure)\b/, /run_migrations/],
    },
    { mark: aside('It is a Django migration'), signs: [/^class Migration\([\w.]*Migration\):/m] },
    {
      mark: aside('It is a database migration'),
      signs: [/^(async )?def upgrade\(/m, /^(async )?def downgrade\(/m, /\b(ALTER|CREATE|DROP) TABLE\b|\bop\.\w+\(/],
    },
    {
      mark: aside("It holds Django's settings"),
      signs: [
        /^(INSTALLED_APPS|DATABASES|ALLOWED_HOSTS)\b[^=\n]*=/m,
        /^(INSTALLED_APPS|DEBUG|SECRET_KEY)\b|\bimport \*/m,
      ],
      when: isMostlyValues,
    },
    {
      mark: { kind: 'loaded' },
      signs: [
        /^class Command\(|^\s*@\w+\.(route|get|post|put|patch|delete|websocket|task)\b|^@shared_task\b|^urlpatterns\b/m,
      ],
    },
    {
      mark: aside('It holds settings: a pydantic BaseSettings'),
      signs: [/^class \w+\(.*\bBaseSettings\b/m],
      when: holdsOnlySettings,
    },
    {
      mark: aside('It holds settings that are read from the environment'),
      signs: [/\b(environ|getenv|env)\b/],
      when: (outline, code) =>
        countOf(ENVIRONMENT_SETTING, code) >= 5 && decisionsIn(outline) <= 5 && isMostlyValues(outline, code),
    },
    {
      mark: aside('It is a seed: a script that fills a database with made-up data'),
      signs: [/^(from|import) faker\b/m, MAIN_GUARD, /\.(commit|save|bulk_create)\(/],
    },
    {
      mark: aside('It is start-up code: it makes the application when it is loaded'),
      signs: [/^(app|application)\s*=\s*(get_[aw]sgi_application|create_app|make_app)\(/m],
      when: (outline, code) => decisionsIn(outline) === 0 && !/^def (create|make)_app\b/m.test(code),
    },
    {
      mark: aside('It is start-up code: it only starts the program'),
      signs: [MAIN_GUARD],
      when: (outline, code) =>
        outline.functions.every(({ symbol, start, end }) => symbol === 'main' && end - start < 20) &&
        decisionsIn(outline) <= 1 &&
        !/^\s*(for|while|class) /m.test(code),
    },
    { mark: script("It is a hook for PyInstaller's packaging"), signs: [/^from PyInstaller\.utils\.hooks import/m] },
    {
      mark: script('It is a packaging script'),
      signs: [/^(from|import) (setuptools|distutils|cx_Freeze|PyInstaller)\b/m, /\bsetup\(|__main__/],
    },
    {
      mark: script('It is a benchmark that nothing imports'),
      signs: [/^(from|import) (pyperf|timeit|cProfile)\b/m, MAIN_GUARD],
    },
    { mark: script('It is a script that nothing imports'), signs: [MAIN_GUARD] },
    { mark: script('It is a script that nothing imports'), signs: [/^#!.*python/] },
  ],
};
