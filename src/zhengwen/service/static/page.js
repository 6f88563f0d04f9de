import { offerPicking, reading, refill } from "./frames.js";
import { WORDS } from "./words.js";

const LOW_CONFIDENCE = 0.5;
const RECORDS = ["posts", "entries", "attachments"];
const ADDRESS = /^(https?:\/\/|www\.)\S+$/i;

const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const megabytes = (bytes) => `${Math.max(bytes / 2 ** 20, 0.01).toFixed(2).replace(/\.?0+$/, "")} MB`;

let language = storedLanguage() ?? (navigator.language.startsWith("zh") ? "zh" : "en");
let limits = {}; // from /health
let file = null;
let source = null; // the page in hand: its `body`, unless it is yet to be fetched, and its `options`
let mends = []; // [option, CSS path], in the order in which they were made
let view = null; // the server's last answer, with its `article`
let latest = null; // the request whose answer is awaited
let panel = "article";
let parts = []; // what can be picked around the clicked row
let width = 0; // which of them is picked
let status = () => "";

function storedLanguage() {
  try {
    return Object.keys(WORDS).find((name) => name === localStorage.language);
  } catch {
    return undefined; // the browser forbids storage
  }
}

const words = () => WORDS[language];

// Asking the server

async function ask({ body, options }) {
  const query = new URLSearchParams({
    ...options,
    ...Object.fromEntries(mends.filter(([option]) => option !== "remove_selectors")),
    method: byId("form").elements.method.value,
    front_matter: byId("front_matter").checked,
    comments: byId("comments").checked,
    format: "markdown",
    lang: language,
  });
  for (const [option, path] of mends) if (option === "remove_selectors") query.append(option, path);
  const headers = { "Content-Type": body ? "text/html" : "application/json" };
  const response = await fetch(`view?${query}`, { method: "POST", headers, body: body ?? "{}" });
  const answer = await response.json().catch(() => ({}));
  return answer.documents ? answer : { failure: answer.detail ?? `HTTP ${response.status}` };
}

async function refresh() {
  if (!source) return;
  const request = (latest = {});
  tell((say) => say.working);
  document.body.classList.add("busy");
  const answer = await ask(source).catch(() => ({ failure: words().unreachable }));
  if (request !== latest) return;
  document.body.classList.remove("busy");
  if (answer.failure) return fail((say) => say.failed + answer.failure);
  if (answer.fetched) {
    // Keep this copy, so that the explanation and each mend are of the page on show.
    const { html, ...options } = answer.fetched;
    Object.assign(source, { body: html, options: { ...options, encoding: "utf-8" } });
  }
  view = { ...answer, article: JSON.parse(answer.documents.json) };
  const { kind, word_count, confidence } = view.article;
  tell((say) => say.found(say.kinds[kind] ?? kind, word_count, confidence.toFixed(2)));
  if (RECORDS.includes(panel) && !view.article[panel].length) panel = "article";
  showResult();
}

async function extract() {
  const text = byId("html").value.trim();
  if (ADDRESS.test(text)) [byId("url").value, byId("html").value] = [text, ""];
  showForm();
  const pasted = byId("html").value.trim();
  const url = byId("url").value.trim().replace(/^(?![a-z][a-z\d+.-]*:\/\/)(?=.)/i, "https://");
  // Mends carry over to another page of the same site, where they can be tried.
  const subject = file ?? (pasted || url.split("/")[2]);
  if (subject !== source?.subject) mends = [];
  source = view = null;
  if (!subject) return fail((say) => say.nothing);
  if (file?.size > limits.max_bytes) {
    const sizes = [file.size, limits.max_bytes].map(megabytes);
    return fail((say) => say.tooLarge(...sizes));
  }
  // A file is sent as bytes, so that the server detects its encoding.
  const options = { ...(url && { url }), ...(pasted && { encoding: "utf-8" }) };
  source = { subject, options, body: file ?? (pasted || null), isFetched: !file && !pasted };
  await refresh();
  if (view && byId("outcome").getBoundingClientRect().top > innerHeight * 0.6) byId("outcome").scrollIntoView();
}

// Showing

function tell(message, isFailure = false) {
  status = message;
  byId("status").textContent = message(words());
  byId("status").classList.toggle("failed", isFailure);
}

function fail(message) {
  view = latest = null;
  document.body.classList.remove("busy");
  tell(message, true);
  showResult();
}

function showForm() {
  const say = words();
  document.documentElement.lang = language;
  byId("url").dataset.hint = byId("html").value ? "addressOfPasted" : limits.allow_fetch ? "urlToFetch" : "url";
  for (const element of all("[data-say]")) element.textContent = say[element.dataset.say];
  for (const element of all("[data-hint]")) {
    element.ariaLabel = say[element.dataset.hint];
    if ("placeholder" in element) element.placeholder = element.ariaLabel;
  }
  byId("status").textContent = status(say);
  byId("html").hidden = Boolean(file);
  byId("chosen").hidden = !file;
  byId("name").textContent = file ? `${file.name} · ${megabytes(file.size)}` : "";
}

function warnings({ article, unmatched }) {
  const say = words();
  const found = unmatched.map(say.unmatched);
  if (article.access !== "open") found.push(say.walls[article.access]);
  else if (!article.html) found.push(say.empty);
  else if (article.entries.length && article.kind === "index") found.push(say.listPage);
  else if (article.confidence < LOW_CONFIDENCE && !mends.length) found.push(say.unsure);
  return found;
}

function showResult() {
  const say = words();
  const lines = view ? warnings(view) : [];
  byId("warnings").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  byId("mends").hidden = !mends.length;
  byId("rule").textContent = view?.rule ?? "";
  byId("copy-rule").hidden = !view;
  byId("advice").textContent = view ? (view.has_host ? say.rule : say.ruleWithoutHost) : "";
  byId("result").hidden = !view;
  pick([]);
  if (!view) return;
  for (const name of RECORDS) {
    const { length } = view.article[name];
    const tab = document.querySelector(`[data-panel=${name}]`);
    Object.assign(tab, { hidden: !length, textContent: `${say[name]} (${length})` });
  }
  showPanel();
  showReport();
}

function showPanel() {
  const isDocument = panel in view.documents;
  for (const tab of all("[data-panel]")) tab.ariaPressed = tab.dataset.panel === panel;
  for (const tool of all("[data-for]")) tool.hidden = !tool.dataset.for.includes(panel);
  byId("copy").textContent = words().copy(format() === "json" ? "JSON" : "Markdown");
  byId("explanation").hidden = panel !== "explanation";
  byId("picked").hidden = panel !== "explanation" || !parts.length;
  byId("article").hidden = isDocument;
  byId("document").hidden = !isDocument;
  if (isDocument) byId("document").textContent = view.documents[panel];
  else refill(byId("article"), reading(view.article, RECORDS.includes(panel) ? panel : "article", words(), byId("images").checked));
}

function showReport() {
  const { report, boxes } = view;
  const { scrollY } = byId("explanation").contentWindow;
  const frame = refill(byId("explanation"), report);
  frame.onload = () => {
    offerPicking(frame.contentDocument, boxes, pick);
    if (source.wasExplained) frame.contentWindow.scrollTo(0, scrollY);
    source.wasExplained = true;
  };
}

// Mending

function pick(around, index = 0) {
  for (const row of parts[width]?.rows ?? []) row.classList.remove("picked");
  [parts, width] = [around, index];
  const part = parts[width];
  byId("picked").hidden = !part;
  if (!part) return;
  for (const row of part.rows) row.classList.add("picked");
  byId("path").textContent = part.path;
  byId("extent").textContent = words().extent(part.rows.length);
  byId("narrower").disabled = width === 0;
  byId("wider").disabled = width === parts.length - 1;
  // Removing what lies outside a chosen body gains nothing, and could shift that body's path.
  const isOutside = mends.some(([option]) => option === "body_selector") && !part.rows.some((row) => row.matches(".kept"));
  document.querySelector("[data-mend=remove_selectors]").disabled = isOutside || part.path === "body";
}

async function mend(changed) {
  mends = changed;
  pick([]);
  // A narrow window has no room for the result beside the explanation.
  if (panel === "explanation" && !byId("article").offsetWidth) panel = "article";
  await refresh();
  byId("outcome").scrollIntoView();
}

// Taking away

const format = () => (panel === "json" ? "json" : "markdown");

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP, only localhost has that interface.
    document.oncopy = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    const isCopied = document.execCommand("copy");
    document.oncopy = null;
    if (!isCopied) return tell((say) => say.notCopied, true);
  }
  button.classList.add("done");
  setTimeout(() => button.classList.remove("done"), 2000);
}

function download() {
  const name = [...(view.article.title ?? "").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim()].slice(0, 60).join("");
  const href = URL.createObjectURL(new Blob([view.documents[format()]]));
  const ending = format() === "json" ? "json" : "md";
  Object.assign(document.createElement("a"), { href, download: `${name || "article"}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Wiring. The page comes from one place: a new file, text or address takes over from the last.

async function use(chosen, text = "") {
  // A copy, since a browser refuses to send a file that has changed since it was chosen.
  const isSendable = chosen && !(chosen.size > limits.max_bytes);
  try {
    file = isSendable ? new File([await chosen.arrayBuffer()], chosen.name) : chosen;
  } catch {
    return fail((say) => say.unreadable);
  }
  byId("html").value = text;
  byId("url").value = byId("file").value = "";
  extract();
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  extract();
};
byId("html").oninput = ({ target, inputType }) => {
  if (inputType === "insertFromPaste" && ADDRESS.test(target.value.trim())) extract();
  else if (source?.isFetched) {
    byId("url").value = "";
    source.isFetched = false;
  }
  showForm();
};
byId("url").oninput = () => {
  file = null;
  if (source) source.isFetched = false;
  if (Object.values(WORDS).some(({ page }) => page === byId("html").value)) byId("html").value = "";
  showForm();
};
byId("discard").onclick = () => {
  file = source = null;
  mends = [];
  fail(() => "");
  showForm();
};
byId("choose").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => target.files.length && use(target.files[0]);
byId("example").onclick = () => use(null, words().page);
byId("methods").onchange = () => {
  mends = mends.filter(([option]) => option !== "body_selector"); // it would overrule the method
  refresh();
};
byId("front_matter").onchange = byId("comments").onchange = refresh;
byId("images").onchange = showPanel;
byId("language").onclick = () => {
  language = language === "en" ? "zh" : "en";
  try {
    localStorage.language = language;
  } catch {} // the choice then lasts until the page is left
  showForm();
  refresh();
};
for (const tab of all("[data-panel]")) {
  tab.onclick = () => {
    panel = tab.dataset.panel;
    showPanel();
  };
}
for (const button of all("[data-mend]")) button.onclick = () => mend([...mends, [button.dataset.mend, parts[width].path]]);
byId("wider").onclick = () => pick(parts, width + 1);
byId("narrower").onclick = () => pick(parts, width - 1);
byId("undo").onclick = () => mend(mends.slice(0, -1));
byId("reset").onclick = () => mend([]);
byId("copy").onclick = ({ target }) => copy(view.documents[format()], target);
byId("copy-rule").onclick = ({ target }) => copy(view.rule, target);
byId("download").onclick = download;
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

showForm();
limits = await fetch("health").then((response) => response.json()).catch(() => ({}));
showForm();
