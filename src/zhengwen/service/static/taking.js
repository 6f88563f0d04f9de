// Taking a result away: the clipboard, downloads, and records as Markdown.

const plain = (text) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&~|$]/g, "\\$&");
const link = (text, url) => `[${plain(text || url)}](<${url.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;
const joined = (...parts) => parts.filter(Boolean).join(" · ");
export const day = ({ published }) => published?.replace("T", " ");

export const RECORDS = {
  posts: (post) => `${joined(post.author && `**${plain(post.author)}**`, day(post))}\n\n${post.markdown.trim()}\n`.trimStart(),
  entries: (entry) => `- ${joined(link(entry.title, entry.url), day(entry), entry.summary && plain(entry.summary))}`,
  attachments: ({ name, url }) => `- ${link(name, url)}`,
};

/** The text that a tab stands for. */
export function documentOf(view, panel) {
  if (panel in RECORDS) return `${view.article[panel].map(RECORDS[panel]).join("\n").trimEnd()}\n`;
  return view.documents[panel] ?? view.documents.markdown;
}

/** Whether the browser allowed it. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain HTTP, only localhost has that interface.
    document.oncopy = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    const isCopied = document.execCommand("copy");
    document.oncopy = null;
    return isCopied;
  }
}

export function download(text, title, ending) {
  const name = [...(title ?? "").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim()].slice(0, 60).join("");
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: `${name || "article"}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
