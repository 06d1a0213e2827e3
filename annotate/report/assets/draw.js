// What both pages use to build elements and charts. Strings become text nodes
// and are never parsed as markup.
"use strict";

/** @typedef {Node | string} Child */
/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id @returns {HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children @returns {E} */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {...Child} children */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {...Child} children @returns {SVGElement} */
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const theme = getComputedStyle(document.documentElement);
/** @type {Record<string, string>} */
const colours = {};
/** @param {string} name Of a variable in the style sheet. @returns {string} */
const colour = (name) => (colours[name] ??= theme.getPropertyValue("--" + name).trim());

/** @param {number} n @returns {string} */
const whole = (n) => String(Math.round(n)).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number | null} share @returns {string} */
const percent = (share) => (share === null || Number.isNaN(share) ? "–" : (100 * share).toFixed(1) + "%");

/** @param {number} n @param {string} noun @returns {string} */
const counted = (n, noun) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} bases @returns {string} */
function size(bases) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bases, 1)) / 3));
  return `${Number((bases / 1000 ** power).toPrecision(3))} ${["bp", "kb", "Mb", "Gb"][power]}`;
}

/** @param {number[]} values @returns {number} */
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** Drops the middle, since names of files and genes often differ only at the end.
 * @param {string} text @param {number} most @returns {string} */
function shorten(text, most) {
  const head = Math.floor(most / 3);
  return text.length > most ? text.slice(0, head) + "…" + text.slice(text.length - (most - head - 1)) : text;
}

/** Returns round numbers from low to high, about count of them at most.
 * @param {number} low @param {number} high @param {number} count @param {number} finest @returns {number[]} */
function ticks(low, high, count, finest = 1) {
  const rough = Math.max((high - low) / Math.max(count, 1), finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const values = [];
  for (let i = Math.ceil(low / step); i * step <= high; i++) values.push(Number((i * step).toPrecision(12)));
  return values;
}

/** @param {number} x @param {number} y @param {string} text @param {string} anchor @param {string} style */
const label = (x, y, text, anchor = "middle", style = "") => svg("text", { x, y, "text-anchor": anchor, class: style }, text);

/** @param {number} x @param {number} y @param {number} width @param {number} height @param {string} fill @param {string} tip */
const box = (x, y, width, height, fill, tip = "") => svg("rect", { x, y, width, height, fill }, ...(tip ? [svg("title", {}, tip)] : []));

/** Keeps a chart drawn at the width of its container.
 * @param {string} id @param {number} height @param {(width: number) => SVGElement[]} draw */
function chart(id, height, draw) {
  const container = byId(id);
  const name = container.closest("section")?.querySelector("h2")?.textContent ?? "";
  let width = 0;
  const redraw = () => {
    if (width === container.clientWidth) return;
    width = container.clientWidth;
    container.replaceChildren(svg("svg", { width, height, role: "img", "aria-label": name }, ...draw(width)));
  };
  container.style.height = height + "px";
  new ResizeObserver(redraw).observe(container);
}

/** Draws the grid lines and numbers of an axis that rises from zero.
 * @param {number} left @param {number} right @param {(value: number) => number} y @param {number[]} values */
const grid = (left, right, y, values) =>
  values.flatMap((value) => [
    box(left, y(value) - 0.5, right - left, 1, colour("line")),
    label(left - 6, y(value) + 4, Number.isInteger(value) ? whole(value) : String(value), "end"),
  ]);

/** @param {string} name Of a colour. */
const swatch = (name) => html("span", { class: "swatch", style: "background:" + colour(name) });

/** @param {[string, string][]} entries Each a colour's name and its meaning. */
const legend = (entries) => html("span", { class: "legend end" }, ...entries.map(([name, text]) => html("span", {}, swatch(name), text)));

/** @param {string} text */
const note = (text) => byId("notes").append(html("li", {}, text));
