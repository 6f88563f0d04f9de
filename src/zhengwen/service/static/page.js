import { addressIn, hasScheme } from "./address.js";
import { offerPicking, reading, refill } from "./frames.js";
import { RECORDS, copy, documentOf, download } from "./taking.js";
import { WORDS } from "./words.js";

const LOW_CONFIDENCE = 0.5;
const REMOVAL = "remove_selectors";

const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const megabytes = (bytes) => `${Math.max(bytes / 2 ** 20, 0.01).toFixed(2).replace(/\.?0+$/, "")} MB`;
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const methods = byId("form").elements.method;

let language = storedLanguage() ?? (navigator.language.startsWith("zh") ? "zh" : "en");
let limits = {}; // from /health
let file = null;
let setAside = null; // the file or pasted text that an address took over from
// The page in hand: the `address` as typed, the `options`, and the `body` unless it is yet to be
// fetched. `page` tells it from other pages, and `host` is what the server made of its address.
let source = null;
// Of all sites, in the order in which they were made, each with the `page` and `host` it was made on.
let mends = [];
let view = null; // the answer on show, with its `article` and all that it was asked with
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
const mendsOf = ({ page, host }) => mends.filter((mend) => mend.page === page || (host && mend.host === host && mend.scope !== "page"));

// Asking the server

async function ask({ body, options }, choices, applied, pick) {
  const query = new URLSearchParams({
    ...options,
    ...choices,
    ...(pick && { pick: JSON.stringify(pick) }),
    mends: JSON.stringify(applied, ["option", "selector", "scope"]),
    format: "markdown",
    lang: language,
  });
  const headers = { "Content-Type": body ? "text/html" : "application/json" };
  try {
    const response = await fetch(`view?${query}`, { method: "POST", headers, body: body ?? "{}" });
    const answer = await response.json().catch(() => ({}));
    return answer.documents ? answer : { error: answer.error, failure: answer.detail ?? `HTTP ${response.status}` };
  } catch {
    return { failure: words().unreachable };
  }
}

/** Extract the page in hand with its mends, and with a new one if `pick` is given. */
async function refresh(pick) {
  if (!source) return;
  const request = (latest = {});
  const choices = { method: methods.value, front_matter: byId("front_matter").checked, comments: byId("comments").checked };
  const applied = mendsOf(source);
  showBusy();
  const answer = await ask(source, choices, applied, pick);
  if (request !== latest) return;
  latest = null;
  if (answer.failure) {
    const message = (say) => `${say.failed}${answer.failure}${remedy(answer, say)}`;
    return view?.source === source ? keepView(message) : fail(message);
  }
  if (answer.fetched) {
    // Keep this copy, so that the explanation and each mend are of the page on show.
    const { content, ...options } = answer.fetched;
    Object.assign(source, { page: content, options, body: Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)) });
  }
  source.host = answer.host;
  for (const mend of mends) if (mend.page === source.page) mend.host = source.host;
  if (mendsOf(source).length !== applied.length) return refresh(); // its site was mended before
  if (pick) {
    const [offer] = answer.offers;
    // The visual method sees elements that scripts build, which the offers cannot count.
    if (!offer.count && choices.method !== "visual") return keepView((say) => say.noMatch);
    if (answer.idle.includes(pick.option)) return keepView((say) => say.unread(say.parts[pick.option]));
    mends = [...mends, { ...offer, offers: answer.offers, page: source.page, host: source.host }];
  }
  const isSamePage = view?.source.page === source.page;
  view = { ...answer, article: JSON.parse(answer.documents.json), source, choices, mends };
  if (panel in RECORDS && !view.article[panel].length) panel = "article";
  showResult();
  showReport(isSamePage);
  showPanel(isSamePage);
}

function remedy({ error, failure }, say) {
  if (!error?.startsWith("fetch_") || /HTTP 4(04|10)/.test(failure)) return "";
  const mayLackTls = !hasScheme(source.address) && /SSL|TLS|certificate|refused/i.test(failure);
  return `\n${mayLackTls ? say.tryHttp(`http://${source.address}`) : say.saveIt}`;
}

async function extract() {
  const pastedAddress = addressIn(byId("html").value);
  if (pastedAddress) [byId("url").value, byId("html").value] = [pastedAddress, ""];
  const address = (byId("url").value = addressIn(byId("url").value) ?? byId("url").value.trim());
  // A new address after a pasted page has had its turn asks for another page, unless a rule waits for it.
  const isSpent = !file && source?.body === byId("html").value.trim() && (source.host || !mendsOf(source).length);
  if (isSpent && address && address !== source.address && limits.allow_fetch) putAside();
  const pasted = byId("html").value.trim();
  const url = !address || hasScheme(address) ? address : `https://${address}`;
  source = null;
  if (!(file || pasted || url)) return fail((say) => say.nothing);
  if (file?.size > limits.max_bytes) {
    const sizes = [file.size, limits.max_bytes].map(megabytes);
    return fail((say) => say.tooLarge(...sizes));
  }
  // A file is sent as bytes, so that the server detects its encoding.
  const options = { ...(url && { url }), ...(pasted && { encoding: "utf-8" }) };
  const page = file ? `${file.name} ${file.size} ${file.lastModified}` : pasted;
  source = { address, options, page, body: file ?? (pasted || null) };
  showForm();
  await refresh();
  if (view && byId("outcome").getBoundingClientRect().top > innerHeight * 0.6) byId("outcome").scrollIntoView();
}

// Showing

function tell(message, isFailure = false) {
  status = message;
  byId("status").classList.toggle("failed", isFailure);
  showForm();
}

function showBusy() {
  tell((say) => say.working);
  document.body.classList.add("busy");
  byId("picked").disabled = byId("mends").disabled = true;
}

function fail(message) {
  view = latest = null;
  showResult();
  tell(message, true);
}

/** A change failed, so the result on show stays, and so do the choices that gave it. */
function keepView(message) {
  mends = view.mends;
  methods.value = view.choices.method;
  for (const name of ["front_matter", "comments"]) byId(name).checked = view.choices[name];
  showResult();
  showPanel(true);
  byId("notice").textContent = message(words());
}

function showForm() {
  const say = words();
  const hasPage = Boolean(file || byId("html").value);
  document.documentElement.lang = language;
  byId("url").dataset.hint = hasPage ? "addressOfPage" : limits.allow_fetch ? "urlToFetch" : "url";
  for (const element of all("[data-say]")) element.textContent = say[element.dataset.say];
  for (const element of all("[data-hint]")) {
    element.ariaLabel = say[element.dataset.hint];
    if ("placeholder" in element) element.placeholder = element.ariaLabel;
  }
  byId("status").textContent = status(say);
  byId("html").hidden = Boolean(file);
  byId("chosen").hidden = !file;
  byId("name").textContent = file ? `${file.name} · ${megabytes(file.size)}` : "";
  // An address beside a page can mean two things, so the other is one click away.
  byId("instead").hidden = !(limits.allow_fetch && byId("url").value && (hasPage ? source?.address : setAside));
  byId("instead").textContent = hasPage ? say.fetchInstead : say.pageInstead;
}

function summary({ kind, access, word_count, confidence }, count, say) {
  const found = access === "open" ? say.found(say.kinds[kind] ?? kind, word_count, confidence.toFixed(2)) : say.access[access];
  return count ? `${found} · ${say.mended(count)}` : found;
}

function warnings({ article, idle, body, choices }) {
  const say = words();
  const found = idle.filter((option) => option in say.parts).map((option) => say.idle(say.parts[option]));
  if (body && choices.method !== "auto") found.push(say.overruled);
  if (article.access !== "open") found.push(say.walls[article.access]);
  else if (article.entries.length && article.kind === "index") found.push(say.listPage);
  else if (!article.html) found.push(say.empty);
  else if (article.confidence < LOW_CONFIDENCE && !body) found.push(say.unsure);
  return found;
}

function showResult() {
  const { top, height } = byId("result").getBoundingClientRect();
  document.body.classList.remove("busy");
  byId("picked").disabled = byId("mends").disabled = false;
  byId("notice").textContent = "";
  byId("warnings").replaceChildren(...(view ? warnings(view) : []).map((textContent) => made("p", { textContent })));
  byId("result").hidden = !view;
  if (!view) return;
  const { article, source } = view;
  const { length } = mendsOf(source);
  tell((say) => summary(article, length, say));
  for (const name in RECORDS) {
    const tab = document.querySelector(`[data-panel=${name}]`);
    Object.assign(tab, { hidden: !article[name].length, textContent: `${words()[name]} (${article[name].length})` });
  }
  showMends();
  if (height && scrollY) scrollBy(0, byId("result").getBoundingClientRect().top - top); // warnings come and go
}

function showPanel(keepsPlace) {
  const isDocument = panel in view.documents;
  for (const tab of all("[data-panel]")) tab.ariaPressed = tab.dataset.panel === panel;
  for (const tool of all("[data-for]")) tool.hidden = !tool.dataset.for.includes(panel);
  byId("copy").textContent = words().copy(panel === "json" ? "JSON" : "Markdown");
  byId("article").hidden = isDocument;
  byId("document").hidden = !isDocument;
  if (isDocument) byId("document").textContent = view.documents[panel];
  const shown = panel in RECORDS ? panel : "article";
  const markup = reading(view.article, shown, words(), byId("images").checked, limits.allow_fetch);
  refill(byId("article"), markup, keepsPlace && "h1, h2, h3, p, li, pre, tr", (page) => {
    acceptFiles(page);
    for (const button of page.querySelectorAll("button")) button.onclick = () => open(button.value);
  });
}

function showReport(keepsPlace) {
  const { report, boxes } = view;
  pick([]);
  refill(byId("explanation"), report, keepsPlace && "[data-box] .text", (page) => {
    acceptFiles(page);
    offerPicking(page, boxes, pick);
  });
}

// Mending

function showMends() {
  const say = words();
  const applied = mendsOf(view.source);
  const alone = applied.filter(({ scope }) => scope === "page").length;
  const isLasting = applied.length > alone || view.choices.method !== "auto";
  const hasRule = isLasting && view.rule;
  byId("mends").hidden = !applied.length && !hasRule;
  byId("rule").textContent = view.rule.trim();
  byId("rule").hidden = byId("copy-rule").hidden = !hasRule;
  byId("undo").hidden = byId("reset").hidden = !applied.length;
  byId("advice").textContent = isLasting ? (hasRule ? say.rule : say.ruleNeedsAddress) : "";
  byId("alone").textContent = alone ? say.alone(alone) : "";
  // The offers were counted on the page where the mend was made.
  const last = applied.at(-1);
  const offers = last?.page === view.source.page && last.offers.length > 1 ? last.offers : [];
  byId("scopes").hidden = !offers.length;
  byId("offers").replaceChildren(
    ...offers.map((offer) => {
      const onchange = () => change(mends.map((mend) => (mend === last ? { ...last, ...offer } : mend)));
      const label = made("label", { textContent: ` ${say.scopes[offer.scope](offer.count)}` });
      label.prepend(made("input", { type: "radio", name: "scope", checked: offer.scope === last.scope, onchange }));
      return label;
    }),
  );
}

function pick(around, index = 0, selector = around[index]?.path ?? "") {
  for (const row of parts[width]?.rows ?? []) row.classList.remove("picked");
  [parts, width] = [around, index];
  const part = parts[width];
  for (const row of part?.rows ?? []) row.classList.add("picked");
  if (byId("selector").value !== selector) byId("selector").value = selector;
  byId("notice").textContent = "";
  byId("extent").textContent = part ? words().extent(part.rows.length) : "";
  byId("narrower").disabled = width === 0;
  byId("wider").disabled = width >= parts.length - 1;
  byId("add").hidden = !view.body;
  for (const button of all("[data-mend]")) button.disabled = button.dataset.mend === REMOVAL ? selector === "body" : part?.isLine;
}

function mend({ id, dataset }) {
  const own = byId("selector").value.trim();
  const selector = id === "add" ? `${view.body}, ${own}` : own;
  if (own) refresh({ option: dataset.mend, selector, scope: parts.length ? "clicked" : "typed" });
}

function change(changed) {
  mends = changed;
  refresh();
}

function undo(count) {
  const undone = mendsOf(view.source).slice(-count);
  change(mends.filter((mend) => !undone.includes(mend)));
}

async function copyWith(button, text) {
  if (!(await copy(text))) return void (byId("notice").textContent = words().notCopied);
  button.classList.add("done");
  setTimeout(() => button.classList.remove("done"), 2000);
}

// The input. A new file or text takes over from the last, and an address goes with either.

function putAside() {
  setAside = file ?? byId("html").value;
  file = null;
  byId("html").value = "";
}

function forgetLastPage() {
  // Its address stays only if it gave no article, for then the user saves that page and brings it.
  const gaveArticle = view?.article.access === "open" && view.article.html;
  const wasFetched = source && !(source.body instanceof File) && typeof source.body !== "string";
  if (byId("url").value === source?.address && (gaveArticle || !wasFetched)) byId("url").value = "";
  file = setAside = null;
  byId("html").value = byId("file").value = "";
}

async function useFile(chosen) {
  try {
    // A copy, since a browser refuses to send a file that has changed since it was chosen.
    if (!(chosen.size > limits.max_bytes)) chosen = new File([await chosen.arrayBuffer()], chosen.name, chosen);
  } catch {
    return fail((say) => say.unreadable);
  }
  forgetLastPage();
  file = chosen;
  extract();
}

function open(address, html = "") {
  forgetLastPage();
  [byId("url").value, byId("html").value] = [address, html];
  extract();
}

function acceptFiles(page) {
  const showDrag = (isOver) => document.body.classList.toggle("dragging", isOver);
  page.ondragover = (event) => {
    event.preventDefault();
    showDrag(true);
  };
  page.ondragleave = () => void showDrag(false);
  page.ondrop = (event) => {
    showDrag(false);
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    useFile(event.dataTransfer.files[0]);
  };
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  extract();
};
byId("html").onpaste = () => forgetLastPage();
byId("html").oninput = ({ target, inputType }) => {
  if (inputType === "insertFromPaste" && addressIn(target.value)) extract();
  showForm();
};
byId("url").oninput = () => {
  if (Object.values(WORDS).some(({ page }) => page === byId("html").value)) byId("html").value = "";
  showForm();
};
byId("instead").onclick = () => {
  if (file || byId("html").value) putAside();
  else if (setAside instanceof File) file = setAside;
  else byId("html").value = setAside;
  source = null;
  extract();
};
byId("discard").onclick = () => {
  file = source = null;
  fail(() => "");
};
byId("choose").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => target.files.length && useFile(target.files[0]);
byId("example").onclick = () => open("", words().page);
acceptFiles(document);

// The other controls

for (const id of ["methods", "front_matter", "comments"]) byId(id).onchange = () => refresh();
byId("images").onchange = () => showPanel(true);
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
    const showsArticleAgain = !(panel in RECORDS || tab.dataset.panel in RECORDS);
    panel = tab.dataset.panel;
    showPanel(showsArticleAgain);
    if (panel === "explanation") byId("result").scrollIntoView(); // to make room for the mends under it
  };
}
for (const button of all("[data-mend]")) button.onclick = () => mend(button);
byId("selector").oninput = ({ target }) => pick([], 0, target.value);
byId("wider").onclick = () => pick(parts, width + 1);
byId("narrower").onclick = () => pick(parts, width - 1);
byId("undo").onclick = () => undo(1);
byId("reset").onclick = () => undo(Infinity);
byId("copy").onclick = ({ target }) => copyWith(target, documentOf(view, panel));
byId("copy-rule").onclick = ({ target }) => copyWith(target, view.rule);
byId("download").onclick = () => download(documentOf(view, panel), view.article.title, panel === "json" ? "json" : "md");

showForm();
limits = await fetch("health").then((response) => response.json()).catch(() => ({}));
showForm();
