// What the two frames show: the article or its records, and the explanation.

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src http: https: data:";
const STYLE = `
  :root { color-scheme: light dark }
  body { max-width: 44em; margin: 24px auto; padding: 0 18px; font: 17px/1.8 system-ui, sans-serif; overflow-wrap: anywhere }
  h1 { margin-bottom: 0; font-size: 1.6em; line-height: 1.3 }
  .facts, figcaption, .media { opacity: .7; font-size: 14px }
  .media { display: inline-block; padding: 0 8px; border: 1px dashed; border-radius: 4px }
  .record { padding: 8px 0; border-bottom: 1px solid #8884 } .record p { margin: 4px 0 }
  img { max-width: 100%; height: auto } figure { margin: 1em 0 }
  pre { padding: 12px; background: #8882; overflow-x: auto; line-height: 1.4 }
  blockquote { margin: 1em 0; padding-left: 1em; border-left: 3px solid #8886 }
  table { border-collapse: collapse; overflow-wrap: normal } td, th { padding: 2px 10px; border: 1px solid #8886 }`;
const MAX_INDENT = 4;

/** Fill a fresh copy of the frame. Loading into the old one would add a step to the history. */
export function refill(frame, markup) {
  const fresh = frame.cloneNode();
  fresh.srcdoc = markup;
  frame.replaceWith(fresh);
  return fresh;
}

/** The article, or its posts, entries or attachments, as a document in which nothing runs. */
export function reading(article, panel, words, loadsImages) {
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
  const day = ({ published }) => published?.replace("T", " ");
  const link = (href, text) => made("a", /^https?:/i.test(href) ? { href } : {}, text || href);
  const record = (...children) => made("div", { className: "record" }, ...children);
  const depths = [];
  const post = (post, index) => {
    depths[index] = post.parent === null ? 0 : Math.min(depths[post.parent] + 1, MAX_INDENT);
    const element = record(facts(post.author, day(post)), made("div", { innerHTML: post.html }));
    element.setAttribute("style", `margin-inline-start: ${depths[index] * 1.2}em`);
    return element;
  };
  const panels = {
    article: () => [
      made("h1", {}, article.title),
      facts(day(article), article.authors.join(", "), article.source),
      made("div", { innerHTML: article.html }),
    ],
    posts: () => article.posts.map(post),
    entries: () => [
      ...article.entries.map((entry) => record(link(entry.url, entry.title), facts(day(entry), entry.summary))),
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
      // Of wrappers around the same rows, the shortest path is the likeliest to fit other pages.
      if (part.rows.length !== parts.at(-1)?.rows.length) parts.push(part);
      else if (path.length < parts.at(-1).path.length) parts[parts.length - 1] = part;
    }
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
