// Builds elements. A string always becomes a text node, so nothing here can turn into markup.
export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

/** A string in place of the attributes is the class. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes,
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function filled<Made extends Element>(element: Made, attributes: Attributes | string, children: Child[]): Made {
  for (const [name, value] of Object.entries(typeof attributes === 'string' ? { class: attributes } : attributes)) {
    if (value !== undefined && value !== '') element.setAttribute(name, String(value));
  }
  if (children.length > 0) show(element, ...children);
  return element;
}

/** Replaces what `parent` holds. */
export function show(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(attributes: Attributes | string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = html('button', attributes, ...children);
  element.addEventListener('click', onClick);
  return element;
}

/** Calls `draw` once the element has a width, and again whenever that changes. */
export function onWidth(element: Element, draw: (width: number) => void): void {
  let drawn = 0;
  new ResizeObserver(() => {
    if (element.clientWidth !== drawn && (drawn = element.clientWidth) > 0) draw(drawn);
  }).observe(element);
}
