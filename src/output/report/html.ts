// The page's frame. Nothing from the repository is in its markup: the script reads it from JSON, and sets it as text.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { packagePath } from '../../system/paths.ts';
import type { PageData } from './data.ts';

const SIGNATURE = '<meta name="generator" content="heal report">';

export function pageHtml(data: PageData): string {
  const [script, styles] = [builtFile('report.js'), builtFile('report.css')];
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(styles)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${SIGNATURE}
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>heal report</title>
<style>${styles}</style>
</head>
<body>
<p id="no-script">This page draws itself with its own script, which has not run. Download it, and open it in a browser.</p>
<script type="application/json" id="data">${embedded(data)}</script>
<script>${script}</script>
</body>
</html>
`;
}

export function isReportPage(text: string): boolean {
  return text.startsWith('<!doctype html>') && text.slice(0, 200).includes(SIGNATURE);
}

/** JSON that cannot end its script element, or open a comment in it. */
export function embedded(value: object): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}

/** A browser turns CRLF into LF before it checks a hash. */
function builtFile(name: string): string {
  return fs.readFileSync(packagePath('dist', name), 'utf8').replaceAll('\r\n', '\n');
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
