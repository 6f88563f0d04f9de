// What the two frames show: the article or its records, and the explanation.

import { day } from "./taking.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src http: https: data:";
const STYLE = `
  :root { color-scheme: light dark }
  body { max-width: 44em; margin: 24px auto; padding: 0 18px; font: 17px/1.8 system-ui, sans-serif; overflow-wrap: anywhere }
  h1 { margin-bottom: 0; font-size: 1.6em; line-height: 1.3 }
  .facts, figcaption, .media { opacity: .7; font-size: 14px }
  .media { display: inline-block; padding: 0 8px; border: 1px dashed; border-radius: 4px }
  .record { padding: 8px 0; border-bottom: 1px solid #8884 } .record p { margin: 4px 0 }
  .record button { float: inline-end; margin-inline-start: 12px; cursor: pointer }
  img { max-width: 100%; height: auto } figure { margin: 1em 0 }
  pre { padding: 12px; background: #8882; overflow-x: auto; line-height: 1.4 }
  blockquote { margin: 1em 0; padding-left: 1em; border-left: 3px solid #8886 }
  table { border-collapse: collapse; overflow-wrap: normal } td, th { padding: 2px 10px; border: 1px solid #8886 }`;
const MAX_INDENT = 4;

// Of wrappers around the same rows, the path with no place in it, and then with the fewest steps,
// is the likeliest to fit other pages.
const fragility = (path) => (path.includes(":nth-") ? 1000 : 0) + path.split(" > ").length;

/**
 * Fill a fresh copy of the frame, since loading into the old one would add a step to the history.
 * With `landmarks`, a selector, the text that the reader has in view stays where it is.
 */
export function refill(frame, markup, landmarks, onLoad) {
  if (landmarks && frame.srcdoc === markup) return;
  const fresh = frame.cloneNode();
  fresh.place = landmarks && (frame.place || placeIn(frame.contentDocument, landmarks));
  fresh.srcdoc = markup;
  fresh.onload = () => {
    onLoad(fresh.contentDocument);
    if (fresh.place) returnTo(fresh.place, fresh.contentDocument);
    fresh.place = null;
  };
  frame.replaceWith(fresh);
}

function placeIn(page, landmarks) {
  const marks = [...page.querySelectorAll(landmarks)].map((element, index) => {
    const { top, bottom } = element.getBoundingClientRect();
    return { text: element.textContent, index, top, isAhead: bottom > 0 && element.checkVisibility() };
  });
  const checked = [...page.querySelectorAll(":checked")].map(({ id }) => id);
  return { landmarks, checked, marks: page.defaultView.scrollY ? marks.filter(({ isAhead }) => isAhead) : [] };
}

/** A mend may have removed what stood first in view, so the first text that is left counts. */
function returnTo({ landmarks, checked, marks }, page) {
  for (const id of checked) page.getElementById(id).checked = true;
  const elements = [...page.querySelectorAll(landmarks)];
  const indexes = Map.groupBy(elements.keys(), (index) => elements[index].textContent);
  const mark = marks.find(({ text }) => indexes.has(text));
  if (!mark) return;
  const [nearest] = indexes.get(mark.text).sort((a, b) => Math.abs(a - mark.index) - Math.abs(b - mark.index));
  elements[nearest].closest("details")?.setAttribute("open", "");
  page.defaultView.scrollBy(0, elements[nearest].getBoundingClientRect().top - mark.top);
}

/** The article, or its posts, entries or attachments, as a document in which nothing runs. */
export function reading(article, panel, words, loadsImages, canFetch) {
  // A parsed document loads nothing until it is shown.
  const page = new DOMParser().parseFromString(
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>${STYLE}</style><body dir="auto">`,
    "text/html",
  );
  const made = (tag, properties, ...children) => {
    const element = Object.assign(page.createElement(tag), properties);
    element.append(...children.filter(Boolean));
    return element;
  };
  const facts = (...values) => made("p", { className: "facts" }, values.filter(Boolean).join(" · "));
  const labelled = (label, value) => value && label + value;
  const isWhole = (url) => /^https?:/i.test(url);
  const link = (href, text) => made("a", isWhole(href) ? { href } : {}, text || href);
  const record = (...children) => made("div", { className: "record" }, ...children);
  const depths = [];
  const post = (post, index) => {
    depths[index] = post.parent === null ? 0 : Math.min(depths[post.parent] + 1, MAX_INDENT);
    const element = record(facts(post.author, day(post)), made("div", { innerHTML: post.html }));
    element.setAttribute("style", `margin-inline-start: ${depths[index] * 1.2}em`);
    return element;
  };
  const entry = (entry) => {
    const button = canFetch && isWhole(entry.url) && made("button", { value: entry.url }, words.extract);
    return record(button, link(entry.url, entry.title), facts(day(entry), entry.summary));
  };
  const panels = {
    article: () => [
      made("h1", {}, article.title),
      facts(day(article), labelled(words.author, article.authors.join(", ")), labelled(words.source, article.source)),
      made("div", { innerHTML: article.html }),
    ],
    posts: () => article.posts.map(post),
    entries: () => [
      facts(article.entries.some(({ url }) => isWhole(url)) ? !canFetch && words.entriesNeedFetching : words.entriesNeedAddress),
      ...article.entries.map(entry),
      made("p", {}, article.next_url && link(article.next_url, words.nextPage)),
    ],
    attachments: () => article.attachments.map(({ url, name }) => record(link(url, name), facts(url))),
  };
  page.body.append(...panels[panel]());
  for (const media of page.querySelectorAll("img, video, audio, iframe, embed")) {
    const isImage = media.localName === "img";
    if (isImage && loadsImages) continue;
    const label = media.alt || (media.getAttribute("src") ?? "").slice(0, 120);
    media.replaceWith(made("span", { className: "media" }, `${isImage ? words.image : words.embed}: ${label}`));
  }
  for (const anchor of page.links) {
    // A relative link, such as a footnote's, would open this service.
    if (/^(https?|mailto):/i.test(anchor.getAttribute("href"))) Object.assign(anchor, { target: "_blank", rel: "noreferrer" });
  }
  for (const anchor of page.querySelectorAll("a[href]:not([target])")) anchor.removeAttribute("href");
  page.documentElement.lang = article.language ?? "";
  return `<!DOCTYPE html>${page.documentElement.outerHTML}`;
}

/**
 * Let the user pick a row of the report. `onPick` gets the parts around that row, from the
 * narrowest to the widest, each with its CSS path and its rows. `boxes` has [path, parent, end].
 */
export function offerPicking(report, boxes, onPick) {
  const rows = [...report.querySelectorAll("[data-box]")];
  const pick = (row) => {
    const parts = [];
    for (let index = Number(row.dataset.box); index !== null; index = boxes[index][1]) {
      const [path, , end] = boxes[index];
      if (!path) continue;
      const part = { path, rows: rows.filter(({ dataset }) => index <= dataset.box && dataset.box < end) };
      if (part.rows.length !== parts.at(-1)?.rows.length) parts.push(part);
      else if (fragility(path) < fragility(parts.at(-1).path)) parts[parts.length - 1] = part;
    }
    // Lines that only <br> divides share an element, so one of them is picked by its wording.
    const [path] = boxes[row.dataset.box];
    const line = row.querySelector("p.text");
    if (path && line && parts[0].rows.length > 1) parts.unshift({ path: `${path}::line('${line.textContent}')`, rows: [row], isLine: true });
    onPick(parts);
  };
  report.body.classList.add("picking");
  for (const row of rows) row.tabIndex = 0;
  report.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target.matches("[data-box]")) pick(target);
  };
  report.onclick = (event) => {
    const anchor = event.target.closest("a[href^='#']");
    const row = event.target.closest("[data-box]");
    if (anchor) {
      event.preventDefault(); // in a frame, it would lead to this page and add to its history
      const target = report.getElementById(anchor.getAttribute("href").slice(1));
      target.closest("details")?.setAttribute("open", "");
      report.defaultView.scrollBy(0, target.getBoundingClientRect().top - 72);
      target.focus({ preventScroll: true });
    } else if (row) pick(row);
  };
}
