// The API reference, drawn from openapi.yaml.

import { curlLine } from "./curl.js";
import { fill, make, part } from "./dom.js";
import { Notice } from "./notice.js";
import { Tasks } from "./tasks.js";
import { formatNumber } from "./words.js";
import { readYaml } from "./yaml.js";

/** @typedef {Record<string, any>} Item any object of the description */
/** @typedef {{name: string, schema: Item, required: boolean}} Field */

/**
 * Follows a $ref, keeping what stands beside it.
 * @param {Item} description
 * @param {Item} item
 * @returns {Item}
 */
function resolve(description, { $ref, ...rest }) {
  if (!$ref) return rest;
  const names = String($ref).split("/").slice(1);
  return { ...resolve(description, names.reduce((at, name) => at[name], description)), ...rest };
}

/**
 * An object's fields, with those of the objects inside it.
 * @param {Item} description
 * @param {Item} item
 * @returns {Field[]}
 */
function fieldsOf(description, item, prefix = "") {
  const { properties = {}, required = [], allOf = [], items } = resolve(description, item);
  if (items) return fieldsOf(description, items, prefix.replace(/\.$/, "[]."));
  const own = Object.entries(properties).flatMap(([name, field]) => [
    { name: prefix + name, schema: resolve(description, field), required: required.includes(name) },
    ...fieldsOf(description, field, `${prefix}${name}.`),
  ]);
  return [...own, ...allOf.flatMap((/** @type {Item} */ base) => fieldsOf(description, base, prefix))];
}

/** @param {string} text in which backticks mark code */
function prose(text) {
  return text.split("`").map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
}

/** @param {string} text */
function paragraphs(text = "") {
  return text.split("\n").filter(Boolean).map((line) => make("p", {}, ...prose(line)));
}

/** @param {Item} schema */
function kindOf({ type = "any", enum: choices, minimum, maximum, default: absent }) {
  const range = maximum ? `${minimum} to ${formatNumber(maximum)}` : minimum >= 0 && `from ${minimum}`;
  return [choices?.join(" | ") ?? [type].flat().join(" or "), range,
    absent !== undefined && `default ${absent}`].filter(Boolean).join(", ");
}

/**
 * @param {Field[]} fields
 * @param {boolean} isRequest
 */
function fieldList(fields, isRequest) {
  const ordered = isRequest ? [...fields].sort((a, b) => +b.required - +a.required) : fields;
  return make("dl", {}, ...ordered.map(({ name, schema, required }) => make("div", {},
    make("dt", {}, make("code", {}, name),
      isRequest && required && make("span", { class: "badge caution" }, "required")),
    make("dd", {}, make("p", {}, ...prose(schema.description ?? "")),
      make("p", { class: "help" }, kindOf(schema))))));
}

/**
 * @param {Item} description
 * @param {Item | undefined} message a request body or a response
 * @returns {Item} its first form
 */
function contentOf(description, message = {}) {
  return Object.values(resolve(description, message).content ?? {})[0] ?? {};
}

/**
 * @param {Item} description
 * @param {string} title
 * @param {Item} content
 */
function fieldSection(description, title, { schema = {} }) {
  const fields = fieldsOf(description, schema);
  return fields.length > 0 && make("details", title === "Request" ? { open: "" } : {},
    make("summary", {}, title), ...paragraphs(resolve(description, schema).description),
    fieldList(fields, title === "Request"));
}

/**
 * @param {Item} description
 * @param {string} path
 */
function routeCard(description, path) {
  const [[method, route]] = Object.entries(description.paths[path]);
  const request = contentOf(description, route.requestBody);
  const reply = contentOf(description, route.responses["200"]);
  return make("section", { class: "card", "data-route": path, tabindex: "-1" },
    make("h2", {}, make("span", { class: "badge" }, method.toUpperCase()), make("code", {}, path),
      make("span", { class: "help" }, route.summary)),
    ...paragraphs(route.description),
    make("pre", {}, curlLine(`.${path}`, JSON.stringify(request.example))),
    reply.example && make("pre", {}, JSON.stringify(reply.example)),
    fieldSection(description, "Request", request), fieldSection(description, "Reply", reply));
}

/** @param {Item} description */
function pageOf(description) {
  const { info, paths, components } = description;
  const problem = contentOf(description, components.responses.Problem);
  const links = Object.keys(paths).map((path) => make("a", { href: `#api?route=${path}` }, path));
  return [
    make("section", { class: "card" }, make("h1", {}, `The API, version ${info.version}`),
      ...paragraphs(info.description), make("nav", { "aria-label": "Routes" }, ...links)),
    ...Object.keys(paths).map((path) => routeCard(description, path)),
    make("section", { class: "card" }, make("h2", {}, "Errors"),
      ...paragraphs(components.responses.Problem.description),
      make("pre", {}, JSON.stringify(problem.example)),
      fieldList(fieldsOf(description, problem.schema), false)),
  ];
}

export class ReferenceView {
  #element;
  #notice;
  #tasks;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#element = part(root, "reference");
    this.#notice = new Notice(part(root, "notice"));
    this.#tasks = new Tasks(root);
  }

  /** @param {URLSearchParams} fields */
  enter(fields) {
    this.#tasks.run({
      notice: this.#notice,
      busyText: "Loading the reference…",
      work: async ({ get }) => {
        if (!this.#element.firstChild) fill(this.#element, ...pageOf(readYaml(await get("openapi.yaml"))));
        for (const card of this.#element.querySelectorAll("section")) {
          if (card.dataset.route !== fields.get("route")) continue;
          card.focus({ preventScroll: true });
          card.scrollIntoView();
        }
      },
    });
  }

  leave() {
    this.#tasks.cancel();
  }
}
