// The Markdown that models write, as DOM nodes. HTML is text, and an image is only a link.

const INLINE = new RegExp(
  [
    /\\(?<escaped>[\\`*_[\]()#|~>.!-])/,
    /`(?<code>[^`\n]+)`/,
    /!?\[(?<label>[^[\]\n]{1,300})\]\((?<target>(?:[^\s()]|\([^\s()]*\)){1,2000})\)/,
    /(?<url>https?:\/\/[^\s<>"«»،]*[^\s<>"«»،.,;:!?؟؛'”)\]*])/,
    /\[(?<cited>\d[\d,، ]{0,19})\]/,
    /\*\*(?<strong>\*?[^\s*](?:.{0,500}?[^\s*])??\*?)\*\*/,
    /(?<![\p{L}\d*_])(?<mark>[*_])(?<em>[^\s*_](?:[^*_\n]{0,500}[^\s*_])?)\k<mark>(?![\p{L}\d])/u,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gu",
);
const ITEM = /^( *)(?:[-*+•]|(\d{1,9})[.)]) +(.*)/;
const FENCE = /^\s*```/;
const HEADING = /^#{1,6} +/;
const QUOTE = /^> ?/;
const RULE = /^[-*_]{3,}\s*$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[ |:-]+$/;
const DEEPEST = 6;

// Null unless the target is a web, mail or phone address.
function link(target, ...children) {
  if (!/^(https?:\/\/|mailto:|tel:)/i.test(target)) return null;
  const attributes = { href: target, title: target, target: "_blank", rel: "noopener noreferrer" };
  return h("a", attributes, children);
}

function inline(text, dir, sources) {
  const nodes = [];
  let done = 0;
  for (const match of text.matchAll(INLINE)) {
    nodes.push(isolated(text.slice(done, match.index), dir));
    nodes.push(span(match.groups, dir, sources) ?? isolated(match[0], dir));
    done = match.index + match[0].length;
  }
  return [nodes, isolated(text.slice(done), dir)];
}

function span({ escaped, code, label, target, url, cited, strong, em }, dir, sources) {
  if (escaped) return escaped;
  if (code) return h("code", { dir: "ltr" }, code);
  if (label) return link(target, isolated(label, dir));
  if (url) return link(url, h("bdi", { dir: "ltr" }, url));
  if (!cited) return h(strong ? "strong" : "em", null, inline(strong ?? em, dir, sources));
  // Counted from 1, whichever of its passages the model cited.
  const places = cited
    .match(/\d+/g)
    .map((n) => sources.findIndex(({ number }) => number === +n) + 1);
  return places.every(Boolean) ? places.map((place) => h("sup.cite", null, `${place}`)) : null;
}

function markdown(text, sources = []) {
  return blocks(text.split(/\r?\n/), sources, 0);
}

function blocks(lines, sources, depth) {
  const nodes = [];
  const take = (belongs) => {
    const end = lines.findIndex((line, index) => !belongs(line, index));
    return lines.splice(0, end < 0 ? lines.length : end);
  };
  const tableAt = (index) => lines[index].includes("|") && TABLE_RULE.test(lines[index + 1] ?? "");
  const opensBlock = (line, index) =>
    [FENCE, HEADING, QUOTE, ITEM, RULE].some((kind) => kind.test(line)) || tableAt(index);
  while (lines.length) {
    const [first] = lines;
    if (!first.trim() || RULE.test(first)) {
      lines.shift();
    } else if (FENCE.test(first)) {
      const code = take((line, index) => !index || !FENCE.test(line)).slice(1);
      lines.shift();
      nodes.push(h("pre", { dir: "ltr" }, code.join("\n")));
    } else if (HEADING.test(first)) {
      nodes.push(prose("p.heading", lines.shift().replace(HEADING, ""), sources));
    } else if (QUOTE.test(first) && depth < DEEPEST) {
      const quoted = take((line) => QUOTE.test(line)).map((line) => line.replace(QUOTE, ""));
      nodes.push(h("blockquote", null, blocks(quoted, sources, depth + 1)));
    } else if (ITEM.test(first) && depth < DEEPEST) {
      const items = take((line) => ITEM.test(line) || /^ +\S/.test(line));
      nodes.push(list(items, sources, depth));
    } else if (tableAt(0)) {
      nodes.push(
        table(
          take((line) => line.includes("|")),
          sources,
        ),
      );
    } else {
      const paragraph = take((line, index) => !index || (line.trim() && !opensBlock(line, index)));
      nodes.push(prose("p", paragraph.map((line) => line.trim()).join("\n"), sources));
    }
  }
  return nodes;
}

function prose(selector, text, sources) {
  const dir = directionOf(text);
  return h(selector, { dir, lang: dir === "rtl" && "ar" }, inline(text, dir, sources));
}

function list(lines, sources, depth) {
  const [, indent, start] = ITEM.exec(lines[0]);
  const items = [];
  for (const line of lines) {
    const item = ITEM.exec(line);
    if (item && item[1].length <= indent.length) items.push([item[3]]);
    else items.at(-1).push(line);
  }
  const shown = items.map((item) => h("li", null, blocks(item, sources, depth + 1)));
  return h(start ? "ol" : "ul", { start, dir: directionOf(lines.join(" ")) }, shown);
}

function table([head, , ...rows], sources) {
  const cells = (line) =>
    line
      .trim()
      .replace(/^\||\|$/g, "")
      .split(/(?<!\\)\|/);
  const row = (line, tag) =>
    h(
      "tr",
      null,
      cells(line).map((cell) => prose(tag, cell.trim(), sources)),
    );
  const shown = h(
    "table",
    null,
    row(head, "th"),
    rows.map((line) => row(line, "td")),
  );
  return h("div.table", { tabindex: 0, dir: directionOf(head) }, shown);
}
