// Repository paths are already normal, so these are several times faster than node:path. The root is the empty folder.

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Without its dot. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1) : '';
}

/** The file's name without its extension. */
export function stemOf(path: string): string {
  const extension = extensionOf(path);
  return extension ? fileNameOf(path).slice(0, -extension.length - 1) : fileNameOf(path);
}

export function segmentsOf(folder: string): string[] {
  return folder ? folder.split('/') : [];
}

export function joinPath(...parts: string[]): string {
  return parts.filter(Boolean).join('/');
}

/** `path` as seen from a folder that holds it. */
export function pathBelow(folder: string, path: string): string {
  return folder ? path.slice(folder.length + 1) : path;
}

/** The folder that holds `path`, then each one above it, up to the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder;) folders.push((folder = folderOf(folder)));
  return folders;
}
