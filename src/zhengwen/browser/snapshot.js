// Writes the page as it now stands: shadow trees flattened and style sheets inlined.
// With `stamp`, it numbers the elements and measures them and their text as well.
function snapshot({ sheets, stamp, remove, maxLength, maxNodes }) {
  const words = (text) => new Set(text.split(" "));
  const VOID = words("area base br col embed hr img input link meta param source track wbr");
  const RAW = words("script style xmp iframe noembed noframes noscript");
  const INK = /[^\s\x00-\x1f\x7f-\x9f\u200b]/;
  const MAX_DEPTH = 400; // deeper wrappers are left out: parsers slow down near 512
  const MAX_ATTRIBUTES = 200; // reading each takes time in proportion to their number
  const MIN_OPACITY = 0.1;
  const MIN_PIXELS = 4;
  const MIN_COLOUR_DISTANCE = 24;
  const RESPELLED = document.characterSet !== "UTF-8";
  // The scripts have done their work. They stay as data, and must not do it twice.
  const NO_SCRIPTS = `<meta http-equiv="Content-Security-Policy" content="script-src 'none'">`;

  // A form's fields shadow its properties: <input name="attributes">.
  const getter = (type, name) => Object.getOwnPropertyDescriptor(type.prototype, name).get;
  const childNodes = getter(Node, "childNodes");
  const attributes = getter(Element, "attributes");
  const localName = getter(Element, "localName");
  const shadowRoot = getter(Element, "shadowRoot");

  const escaped = (text) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

  function childrenOf(element) {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    if (assigned.length) return assigned;
    const shadow = shadowRoot.call(element);
    if (element instanceof HTMLTemplateElement) return element.content.childNodes;
    if (!shadow) return childNodes.call(element);
    return [...shadow.childNodes].filter((node) => !(node instanceof HTMLStyleElement));
  }

  function rulesOf(sheet) {
    try {
      const written = (rule) =>
        rule.styleSheet ? `@media ${rule.media.mediaText || "all"}{${rulesOf(rule.styleSheet)}}` : rule.cssText;
      return [...sheet.cssRules].map(written).join("\n");
    } catch {
      return sheets[sheet.href] ?? ""; // another origin's
    }
  }

  function styleElement(sheet) {
    const rules = sheet.disabled ? "" : rulesOf(sheet).replaceAll("</", "<\\/");
    return `<style media="${escaped(sheet.media.mediaText)}">${rules}</style>`;
  }

  function colour(text) {
    const parts = text.startsWith("rgb") ? text.match(/[\d.]+/g).map(Number) : null;
    return parts && { channels: parts.slice(0, 3), alpha: parts[3] ?? 1 };
  }

  // What an element hands down: where it clips, and the plain colour behind it, if known.
  function lookOf(element, outer) {
    const style = getComputedStyle(element);
    const look = { ...outer, font: parseFloat(style.fontSize) || 0, own: null, readable: false };
    if (outer.gone || style.display === "none") return { ...look, gone: true };
    const box = element.getBoundingClientRect();
    const floats = style.position === "absolute" || style.position === "fixed";
    const isRoot = element === document.body || element === document.documentElement;
    const clips = !isRoot && style.overflowX !== "visible" && !/^(inline|contents)$/.test(style.display);
    // A box that is merely too short is a "read more" fold: its text still counts.
    const collapsed = clips && Math.min(box.width, box.height) < MIN_PIXELS;
    const cutAway =
      (floats && /^rect\(([01]px,? ?){4}\)/.test(style.clip)) || /^child\((50|100)%/.test(style.clipPath);
    // Below the first screen, transparent text is usually waiting to fade in.
    const fades = box.top > innerHeight && parseFloat(style.transitionDuration) > 0;
    // A reader closes a banner that is fixed over the page, unless it is the page.
    const covers = style.position === "fixed" && !isRoot && !holdsThePage(element, box);
    look.gone = collapsed || cutAway || covers || (style.opacity < MIN_OPACITY && !isRoot && !fades);
    if (clips && style.overflowX === "hidden") look.span = [box.left, box.right];
    else if (floats || clips) look.span = [0, Infinity];

    const behind = colour(style.backgroundColor);
    if (floats) look.behind = null;
    if (style.backgroundImage !== "none" || !behind) look.behind = null;
    else if (behind.alpha > 0) look.behind = behind.alpha === 1 ? behind.channels : null;
    const ink = colour(style.color);
    const distance = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
    const blends =
      ink &&
      ((ink.alpha < MIN_OPACITY && style.backgroundClip !== "text") ||
        (look.behind && style.textShadow === "none" && distance(ink.channels, look.behind) < MIN_COLOUR_DISTANCE));
    const shown = !look.gone && style.visibility === "visible";
    look.readable = shown && !blends && look.font >= MIN_PIXELS;
    look.own = shown ? measureOf(box, look) : null;
    return look;
  }

  function holdsThePage(element, box) {
    const fillsWindow = box.width > innerWidth / 2 && box.height > innerHeight * 0.8;
    const isAlone = () => element.innerText?.length > 0.8 * document.body?.innerText.length;
    return fillsWindow && (!!element.querySelector("h1") || isAlone());
  }

  function measureOf(box, look) {
    const left = Math.max(box.left, look.span[0]);
    const right = Math.min(box.right, look.span[1]);
    if (right <= left || box.height <= 0 || box.bottom <= 0) return null;
    return [...[left, box.top, right, box.bottom].map(Math.round), look.font];
  }

  function prepare() {
    for (const selector of remove) {
      try {
        // Only hidden: the parser removes them, and twice would take a second `p:first-child`.
        document.querySelectorAll(selector).forEach(({ style }) => style?.setProperty("display", "none", "important"));
      } catch {} // a selector that only the parser knows is applied there
    }
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { content-visibility: visible !important; scroll-behavior: auto !important }");
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    document.querySelectorAll("details").forEach((details) => (details.open = true));
    scrollTo(0, 0);
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) animation.finish();
    }
  }

  if (stamp) prepare();
  const parts = [document.compatMode === "CSS1Compat" ? "<!DOCTYPE html>" : ""];
  const elements = [];
  const range = document.createRange();
  const dark = getComputedStyle(document.documentElement ?? document.createElement("p")).colorScheme === "dark";
  const page = { span: [0, Infinity], behind: dark ? null : [255, 255, 255], gone: false };
  const stack = [{ children: [document.documentElement].values(), end: "", look: page }];
  let nodes = 0;
  let length = 0;
  const write = (text) => {
    parts.push(text);
    length += text.length;
  };

  function addText(node, parent) {
    write(parent.raw ? node.data : escaped(node.data));
    if (!stamp || parent.raw || !INK.test(node.data) || parent.inRun) return;
    parent.inRun = true; // adjacent text nodes are one when parsed again
    range.selectNodeContents(node);
    parent.measures.push(parent.look.readable ? measureOf(range.getBoundingClientRect(), parent.look) : null);
  }

  function addElement(element, parent) {
    const tag = localName.call(element);
    parent.inRun = false;
    if ((tag === "style" || tag === "link") && element.sheet) return write(styleElement(element.sheet));
    if (stack.length > MAX_DEPTH && element.firstElementChild) {
      const look = stamp && lookOf(element, parent.look);
      return stack.push({ ...parent, look, end: "", children: childrenOf(element)[Symbol.iterator]() });
    }
    const entry = { raw: RAW.has(tag) && element instanceof HTMLElement, end: `</${tag}>` };
    let start = `<${tag}`;
    if (stamp) {
      entry.look = lookOf(element, parent.look);
      entry.measures = [entry.look.own];
      start += ` ${stamp}="${elements.push(entry.measures) - 1}"`;
    }
    for (const { name, value } of Array.prototype.slice.call(attributes.call(element), 0, MAX_ATTRIBUTES)) {
      const overruled = name === "hidden" && entry.look?.own;
      // Only the browser still knows the page's encoding, in which a link's query is spelled.
      const spelled = RESPELLED && (name === "href" || name === "src") && /\?[^#]*[^\0-\x7f]/.test(value);
      const text = spelled && typeof element[name] === "string" ? element[name] : value;
      if (!overruled) start += ` ${name}="${escaped(text)}"`;
    }
    write(`${start}>`);
    if (tag === "head") {
      write(NO_SCRIPTS);
      entry.end = [...document.adoptedStyleSheets].map(styleElement).join("") + entry.end;
    }
    if (tag === "pre" || tag === "textarea") write("\n"); // the parser drops the first
    if (!VOID.has(tag)) stack.push({ ...entry, children: childrenOf(element)[Symbol.iterator]() });
  }

  while (stack.length && nodes <= maxNodes && length <= maxLength) {
    const parent = stack.at(-1);
    const { value: node, done } = parent.children.next();
    if (done) write(stack.pop().end);
    else if (node instanceof Text) addText(node, parent);
    else if (node instanceof Element) addElement(node, parent);
    nodes += !done;
  }
  const fits = !stack.length;
  return JSON.stringify({
    nodes,
    length,
    html: fits ? parts.join("").toWellFormed() : "",
    elements: fits ? elements : [],
  });
}
