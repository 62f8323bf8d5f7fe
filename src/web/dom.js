// Finding and making elements. Text always enters the page as text nodes, never as markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children those that are absent or false are left out
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function makeButton(label, onClick) {
  const button = make("button", { type: "button" }, label);
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @template {Element} Kind
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Kind} kind
 */
export function find(root, selector, kind) {
  const element = root.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} ${selector}`);
  return element;
}

/**
 * The element under `root` whose data-part is `name`.
 * @template {Element} Kind
 * @param {ParentNode} root
 * @param {string} name
 * @param {new () => Kind} kind
 */
export function partOfKind(root, name, kind) {
  return find(root, `[data-part="${name}"]`, kind);
}

/** @type {(root: ParentNode, name: string) => HTMLElement} */
export const part = (root, name) => partOfKind(root, name, HTMLElement);

/** @type {(root: ParentNode, name: string) => HTMLInputElement} */
export const input = (root, name) => partOfKind(root, name, HTMLInputElement);

/** @type {(root: ParentNode, name: string) => HTMLSelectElement} */
export const select = (root, name) => partOfKind(root, name, HTMLSelectElement);

/**
 * @param {Element} element
 * @param {string} templateId
 */
export function fillFromTemplate(element, templateId) {
  fill(element, find(document, `#${templateId}`, HTMLTemplateElement).content.cloneNode(true));
}

/**
 * Unlike `disabled`, this lets the button keep the keyboard's focus.
 * @param {Element} button
 * @param {boolean} enabled
 */
export function setEnabled(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {ParentNode} root
 * @param {string} name a button's part
 * @param {() => void} action not called while setEnabled has the button off
 */
export function onPress(root, name, action) {
  const button = part(root, name);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * @param {ParentNode} root
 * @param {string} name a form's part
 * @param {() => void} action
 */
export function onSubmit(root, name, action) {
  part(root, name).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Has a screen reader say `text`.
 * @param {string} text
 */
export function announce(text) {
  fill(find(document, "#announcer", HTMLElement), make("span", {}, text));
}
