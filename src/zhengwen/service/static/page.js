import { WORDS } from "./words.js";

const ARTICLE_STYLE = `
  :root { color-scheme: light dark }
  body { max-width: 44em; margin: 28px auto; padding: 0 20px; font: 17px/1.8 system-ui, sans-serif; overflow-wrap: anywhere }
  h1 { margin-bottom: 0; font-size: 1.7em; line-height: 1.3 }
  .facts, figcaption, .media { opacity: .7; font-size: 14px }
  .media { display: inline-block; padding: 0 8px; border: 1px dashed; border-radius: 4px }
  img { max-width: 100%; height: auto } figure { margin: 1em 0 }
  pre { padding: 12px; background: #8882; overflow-x: auto; line-height: 1.4 }
  blockquote { margin: 1em 0; padding-left: 1em; border-left: 3px solid #8886 }
  table { border-collapse: collapse } td, th { padding: 2px 10px; border: 1px solid #8886 }`;

const byId = (id) => document.getElementById(id);
const tabs = [...document.querySelectorAll("[data-panel]")];
let language = navigator.language.startsWith("zh") ? "zh" : "en";
let file = null; // sent as bytes, so that the server detects its encoding
let shown = null; // the request on show, its article, and whether its report was asked for
let latest = null;
let panel = "article";
let status = {};

function translate() {
  const words = WORDS[language];
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]")) element.textContent = words[element.dataset.say];
  for (const element of document.querySelectorAll("[data-hint]")) {
    element.ariaLabel = words[element.dataset.hint];
    if ("placeholder" in element) element.placeholder = element.ariaLabel;
  }
  if (file) byId("html").placeholder = `${file.name}\n\n${words.paste}`;
  byId("status").textContent = (words[status.key] ?? "") + (status.detail ?? "");
  byId("status").className = status.key ?? "";
}

function tell(key, detail) {
  status = { key, detail };
  translate();
}

async function post(path, { options, page }) {
  const request =
    page instanceof File
      ? [`${path}?${new URLSearchParams(options)}`, "text/html", page]
      : [path, "application/json", JSON.stringify({ ...options, html: page || undefined })];
  const [url, type, body] = request;
  const response = await fetch(url, { method: "POST", headers: { "Content-Type": type }, body });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new Error(failure.detail ?? `HTTP ${response.status}`);
}

async function extract() {
  const options = { method: byId("method").value };
  if (byId("url").value) options.url = byId("url").value;
  const request = (latest = { options, page: file ?? byId("html").value.trim() });
  if (!request.page && !options.url) return tell("nothing");
  tell("working");
  try {
    const article = await (await post("extract", request)).json();
    if (request !== latest) return;
    shown = { request, article };
    tell(article.html ? undefined : "empty");
    showArticle();
    const title = article.title && `# ${article.title.replace(/[\\`*_[\]<>#&~]/g, "\\$&")}`;
    byId("markdown").textContent = [title, article.markdown].filter(Boolean).join("\n\n");
    byId("json").textContent = JSON.stringify(article, null, 2);
    byId("result").hidden = false;
    showPanel(panel);
  } catch (error) {
    if (request !== latest) return;
    byId("result").hidden = true;
    tell("failed", error.message);
  }
}

function showArticle() {
  const { article } = shown;
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src http: https: data:`;
  // A parsed document loads nothing until it is shown.
  const page = new DOMParser().parseFromString(
    `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${ARTICLE_STYLE}</style><body dir="auto">${article.html}`,
    "text/html",
  );
  const made = (tag, className, textContent) => Object.assign(page.createElement(tag), { className, textContent });
  for (const media of page.querySelectorAll("img, video, audio, iframe, embed")) {
    const isImage = media.localName === "img";
    if (isImage && byId("images").checked) continue;
    const name = isImage ? WORDS[language].image : media.localName;
    media.replaceWith(made("span", "media", `${name}: ${media.alt || (media.getAttribute("src") ?? "").slice(0, 120)}`));
  }
  for (const link of page.links) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  const facts = [article.published?.replace("T", " "), article.authors.join(", "), article.source];
  page.body.prepend(made("h1", "", article.title), made("p", "facts", facts.filter(Boolean).join(" · ")));
  page.documentElement.lang = article.language ?? "";
  byId("article").srcdoc = `<!DOCTYPE html>${page.documentElement.outerHTML}`;
}

async function showExplanation() {
  const current = shown;
  const frame = byId("explanation");
  current.explained = true;
  URL.revokeObjectURL(frame.src);
  frame.src = "about:blank";
  try {
    const report = await (await post("explain", current.request)).blob();
    if (current === shown) frame.src = URL.createObjectURL(report);
  } catch (error) {
    current.explained = false;
    tell("failed", error.message);
  }
}

function showPanel(name) {
  panel = name;
  for (const tab of tabs) {
    tab.ariaPressed = tab.dataset.panel === name;
    byId(tab.dataset.panel).hidden = tab.dataset.panel !== name;
  }
  byId("images").parentElement.hidden = name !== "article";
  if (name === "explanation" && !shown.explained) showExplanation();
}

function use(chosen, text = "") {
  file = chosen;
  byId("html").value = text;
  byId("file").value = "";
  extract();
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  extract();
};
byId("html").oninput = () => {
  file = null;
  translate();
};
byId("choose").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => target.files.length && use(target.files[0]);
byId("example").onclick = () => use(null, WORDS[language].page);
byId("images").onchange = showArticle;
byId("language").onclick = () => {
  language = language === "en" ? "zh" : "en";
  translate();
};
for (const tab of tabs) tab.onclick = () => showPanel(tab.dataset.panel);
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  document.body.classList.remove("dragging");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  use(event.dataTransfer.files[0]);
};
translate();
