// The routes of Spring MVC and WebFlux, JAX-RS and Micronaut.
import type { SyntaxNode } from '../syntax/node.ts';
import { lastNameIn } from '../syntax/reading.ts';
import { HTTP_METHODS, type Route, routeLabel } from '../syntax/routes.ts';
import { type Annotation, annotationOf, elementOf, valuesOf } from './modifiers.ts';

const MAPPING = new RegExp(`^(?:(${HTTP_METHODS})(?:Mapping)?|RequestMapping)$`, 'i');

export function findRoutes(root: SyntaxNode): Route[] {
  if (!/@(\w+Mapping|Path|Controller)\b/.test(root.tree.text)) return [];
  return root.descendantsOfType('method_declaration').flatMap((handler) => {
    const mapping = annotationOf(handler, MAPPING);
    if (!mapping) return [];
    const owner = handler.parent?.parent;
    // Only Micronaut's `@Controller` takes a path. Spring's takes the name of a bean.
    const micronaut = mapping.name.endsWith('Mapping') ? undefined : annotationOf(owner, /^Controller$/);
    const prefix = pathIn(annotationOf(owner, /^(RequestMapping|Path)$/) ?? micronaut);
    const path = pathIn(annotationOf(handler, /^Path$/) ?? mapping);
    if (prefix === undefined || path === undefined) return [];
    const listed = valuesOf(elementOf(mapping, 'method')).flatMap((method) => lastNameIn(method) ?? []);
    const own = MAPPING.exec(mapping.name)?.[1];
    return [{ label: routeLabel(own ? [own] : listed, prefix, path), handler }];
  });
}

/** Undefined unless it is written out. */
function pathIn(annotation: Annotation | undefined): string | undefined {
  const [path] = valuesOf(elementOf(annotation, 'value') ?? elementOf(annotation, 'path'));
  if (!path) return '';
  return path.type === 'string_literal' ? path.text.slice(1, -1) : undefined;
}
