/** Runs `heal coverage --conditions`. Each file is `[hit, found]`, and each open condition `TEXT: MISSING`. */
export function measureConditions(repo, options) {
  const { conditions, warnings } = repo.json(['coverage', '--conditions'], options);
  const byFile = (valueOf) => Object.fromEntries(conditions.files.map((file) => [file.path, valueOf(file)]));
  return {
    counts: byFile((file) => [file.conditions_hit, file.conditions_found]),
    open: byFile((file) => file.open.map(({ text, missing }) => `${text}: ${missing.join(' ')}`)),
    unmeasured: conditions.unmeasured,
    warnings,
  };
}
