// A sense's relations as a graph. The browser lays the nodes out, and the edges are drawn between them.

import { fill, h, said } from "../dom.js";
import { relationName } from "../words.js";

const SVG = "http://www.w3.org/2000/svg";
const TARGETS_SHOWN = 5;
const BROADER = /hypernym|^holo|^domain|^exemplifies|^entails|^antonym/;

export default function graph(sense, linkTo) {
  const canvas = document.createElementNS(SVG, "svg");
  const centre = said("span.node.centre", sense.lemma ?? sense.synset, sense.lang);
  const types = Object.keys(sense.relations);
  const side = (wanted) => types.filter((type) => BROADER.test(type) === wanted).map(branch);
  const figure = h("div.graph", { role: "group", "aria-label": "Relations" },
    canvas, h("div.side.broader", {}, side(true)), centre, h("div.side", {}, side(false)));

  function branch(type) {
    const nodes = sense.relations[type].map((target) => h("a.node",
      { href: linkTo(target), "data-pos": target.pos, dir: "auto", lang: target.lang }, target.lemma ?? target.synset));
    const more = nodes.length > TARGETS_SHOWN + 1 && h("button.node.more", { type: "button", onclick() {
      fill(targets, nodes);
      nodes[TARGETS_SHOWN].focus();
      draw();
    } }, `${nodes.length - TARGETS_SHOWN} more`);
    const targets = h("div.targets", {}, more ? [nodes.slice(0, TARGETS_SHOWN), more] : nodes);
    return h("div.branch", {}, h("span.type", { title: type }, relationName(type)), targets);
  }

  function draw() {
    const edges = [...figure.querySelectorAll(".type")].flatMap((type) =>
      [[centre, type], ...[...type.nextSibling.children].map((node) => [type, node])]);
    const { x, y } = figure.getBoundingClientRect();
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("transform", `translate(${-x} ${-y})`);
    path.setAttribute("d", edges.map((ends) => curve(...ends.map((end) => end.getBoundingClientRect()))).join(" "));
    fill(canvas, path);
  }

  new ResizeObserver(draw).observe(figure);
  return figure;
}

function curve(from, to) {
  const [y1, y2] = [from.y + from.height / 2, to.y + to.height / 2];
  if (to.left < from.right && to.right > from.left) {
    const stem = from.left + 12; // on a narrow screen the branches hang below the centre
    return `M${stem} ${from.bottom} V${y2 - 12} Q${stem} ${y2} ${to.left} ${y2}`;
  }
  const [x1, x2] = to.left >= from.right ? [from.right, to.left] : [from.left, to.right];
  return `M${x1} ${y1} C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;
}
