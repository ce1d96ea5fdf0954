/** A chart as a file for slides and papers, with its title, its background and its styles written in. */

import { findAll } from "../../lib/dom.js";
import { draw } from "../../lib/svg.js";
import { typeOf, wrap, write } from "./text.js";

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray", "stroke-linejoin"];

/**
 * @param {SVGSVGElement} svg in the page, where its styles can be read
 * @param {HTMLElement} title
 */
export function standalone(svg, title) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  const copies = findAll("*", copy);
  findAll("*", svg).forEach((original, index) => {
    const style = getComputedStyle(original);
    for (const name of PAINT) copies[index].setAttribute(name, style.getPropertyValue(name));
    copies[index].removeAttribute("class");
  });
  const type = typeOf(title);
  const name = title.textContent ?? "";
  const lines = wrap(name, svg.clientWidth, type);
  const top = type.em + (lines.length + 0.4) * type.line;
  const [width, height] = [svg.clientWidth + 2 * type.em, top + svg.clientHeight + type.em];
  const file = draw(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, role: "img" },
    draw("title", {}, new Text(name)),
    draw("rect", { width, height, fill: getComputedStyle(document.body).backgroundColor }),
    draw("g", { ...fontOf(title), fill: getComputedStyle(title).color }, ...write(lines, { x: type.em, y: type.em }, type)),
    draw("g", { ...fontOf(svg), transform: `translate(${type.em} ${top})` }, ...copy.children),
  );
  return new XMLSerializer().serializeToString(file);
}

/** @param {Element} styled */
function fontOf(styled) {
  const { fontFamily, fontSize } = getComputedStyle(styled);
  return { "font-family": fontFamily, "font-size": fontSize };
}
