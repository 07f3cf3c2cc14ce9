// Small helpers for elements.

export function byId<T extends Element = HTMLElement>(id: string): T {
  return document.querySelector<T>(`#${id}`)!;
}

/** Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** `markup` must come from the solver's pictures, which escape users' text. */
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number>,
  markup = "",
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
  made.innerHTML = markup;
  return made;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return Object.assign(element("button", className, label), { type: "button", onclick });
}

export const option = (value: string): HTMLOptionElement => Object.assign(element("option"), { value });

/** Marks one child of a list, and scrolls the list to it. The page itself stays where it is. */
export function markCurrent(list: Element, index: number): void {
  [...list.children].forEach((child, at) => child.setAttribute("aria-current", String(at === index)));
  const [outer, inner] = [list.getBoundingClientRect(), list.children[index]?.getBoundingClientRect()];
  if (!inner) return;
  const overhang = (before: number, after: number): number => Math.min(before - 5, Math.max(0, after + 5));
  list.scrollBy(
    overhang(inner.left - outer.left, inner.right - outer.right),
    overhang(inner.top - outer.top, inner.bottom - outer.bottom),
  );
}

export const likesMotion = (): boolean => !matchMedia("(prefers-reduced-motion: reduce)").matches;
