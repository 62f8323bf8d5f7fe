// Draws the API reference from openapi.json.

import { curlLine } from "./curl.js";
import { make } from "./dom.js";
import { formatNumber } from "./words.js";

/** @typedef {Record<string, any>} Item any object of the description */
/** @typedef {{name: string, schema: Item, required: boolean, statuses?: string[]}} Field
 *   `statuses` are those of the replies that have it, unless all do */

const ERRORS = "errors";
const INDEX = "index";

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
 * The fields of a reply that has several forms, each with a `status` of its own.
 * @param {Field[][]} forms
 * @returns {Field[]}
 */
function mergeForms(forms) {
  /** @type {Map<string, Field & {statuses: string[]}>} */
  const merged = new Map();
  const statusesOf = forms.map((fields) => fields.find(({ name }) => name === "status")?.schema.enum ?? []);
  forms.forEach((fields, form) => {
    for (const field of fields) {
      const key = `${field.name} ${field.schema.description}`;
      merged.set(key, { ...field, statuses: [...merged.get(key)?.statuses ?? [], ...statusesOf[form]] });
    }
  });
  const isForAll = (/** @type {string[]} */ statuses) => statuses.length === statusesOf.flat().length;
  return [...merged.values()].map((field) => (isForAll(field.statuses) ? { ...field, statuses: undefined } : field));
}

/**
 * An object's fields, with those of the objects inside it.
 * @param {Item} description
 * @param {Item} item
 * @returns {Field[]}
 */
function fieldsOf(description, item, prefix = "") {
  const { properties = {}, required = [], allOf = [], oneOf = [], anyOf = [], items, "x-of-routes": ofRoutes } =
    resolve(description, item);
  if (items) return fieldsOf(description, items, prefix.replace(/\.$/, "[]."));
  // The other fields of a batch's line are shown with its route.
  if (ofRoutes) {
    return anyOf.filter((/** @type {Item} */ form) => !form.$ref)
      .flatMap((/** @type {Item} */ form) => fieldsOf(description, { ...form, required: [] }, prefix));
  }
  const own = Object.entries(properties).flatMap(([name, field]) => [
    { name: prefix + name, schema: resolve(description, field), required: required.includes(name) },
    ...fieldsOf(description, field, `${prefix}${name}.`),
  ]);
  /** @type {(base: Item) => Field[]} */
  const fieldsOfBase = (base) => fieldsOf(description, base, prefix);
  const all = [...own, ...allOf.flatMap(fieldsOfBase), ...mergeForms(oneOf.map(fieldsOfBase))];
  return all.sort((a, b) => +(b.name === "status") - +(a.name === "status"));
}

/** @param {string} text in which backticks mark code */
function prose(text) {
  return text.split("`").map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
}

/** @param {string} text */
function paragraphs(text = "") {
  return text.split("\n").filter(Boolean).map((line) => make("p", {}, ...prose(line)));
}

/**
 * @param {string} route
 * @param {string} text
 */
function linkTo(route, text) {
  return make("a", { href: `#api?route=${route}` }, text);
}

/** @param {Item} content whose example, if it is a list, stands for JSON Lines */
function exampleOf({ example }) {
  return example && [example].flat().map((line) => JSON.stringify(line)).join("\n");
}

/** @param {Item} schema */
function kindOf({ oneOf, type = oneOf ? "string" : "any", enum: choices, minimum, maximum, "x-default": absent }) {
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
  return make("dl", {}, ...ordered.map(({ name, schema, required, statuses = [] }) => make("div", {},
    make("dt", {}, make("code", {}, name),
      isRequest && required && make("span", { class: "badge caution" }, "required"),
      ...statuses.map((status) => make("span", { class: "badge" }, status))),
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
  return fields.length > 0 && make("details", {},
    make("summary", {}, title), ...paragraphs(resolve(description, schema).description),
    fieldList(fields, title === "Request"));
}

/**
 * @param {Item} description
 * @param {string} path
 */
function routeCard(description, path) {
  const { post, get } = description.paths[path];
  const route = post ?? get;
  const request = contentOf(description, route.requestBody);
  const reply = contentOf(description, route.responses["200"]);
  const methods = [post && "POST", get && "GET"].filter(Boolean).join(" or ");
  return make("section", { class: "card", "data-route": path, tabindex: "-1" },
    make("h2", {}, make("span", { class: "badge" }, methods), make("code", {}, path),
      make("span", { class: "help" }, route.summary)),
    ...paragraphs(route.description),
    make("pre", {}, curlLine(`.${path}`, exampleOf(request))),
    reply.example && make("pre", {}, exampleOf(reply)),
    fieldSection(description, "Request", request), fieldSection(description, "Reply", reply),
    make("p", { class: "help" }, "A refusal is one of the ", linkTo(ERRORS, "errors"), "."));
}

/** @param {Item} description */
function errorCard(description) {
  const response = description.components.responses.Problem;
  const problem = contentOf(description, response);
  /** @type {Item[]} */
  const codes = resolve(description, problem.schema).properties.code.oneOf;
  return make("section", { class: "card", "data-route": ERRORS, tabindex: "-1" }, make("h2", {}, "Errors"),
    ...paragraphs(response.description), make("pre", {}, exampleOf(problem)),
    make("dl", {}, ...codes.map((code) => make("div", {},
      make("dt", {}, make("code", {}, code.const), make("span", { class: "badge caution" }, String(code["x-status"]))),
      make("dd", {}, ...prose(code.description))))),
    fieldSection(description, "Fields", problem));
}

/** @param {Item} description */
export function pageOf(description) {
  const { info, paths } = description;
  const links = [...Object.keys(paths).map((path) => linkTo(path, path)), linkTo(ERRORS, "Errors")];
  return [
    make("section", { class: "card", "data-route": INDEX, tabindex: "-1" }, make("h1", {}, `The API, version ${info.version}`),
      make("nav", { "aria-label": "Routes" }, ...links), ...paragraphs(info.description)),
    ...Object.keys(paths).map((path) => routeCard(description, path)),
    errorCard(description),
    make("p", { class: "to-index" }, linkTo(INDEX, "All routes")),
  ];
}
