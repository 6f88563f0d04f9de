// Finds an address in what a user pastes or types.

const MARKUP = /<[a-z!?/][^>]*>/i;
const WITH_SCHEME = /https?:\/\/[^\s<>"“”，。！？、；：（）【】「」《》]+/gi;
const BARE = /^(localhost|[\p{L}\d-]+(\.[\p{L}\d-]+)+)(:\d+)?([/?#]\S*)?$/iu;
const MAX_SHARED = 500; // a longer text that holds an address is a page

/** The address that the text is or, as an app's "share" writes it, holds. */
export function addressIn(text) {
  text = text.trim();
  if (/^https?:\/\/[^\s，。【】]+$/i.test(text) || BARE.test(text)) return text;
  const found = text.length <= MAX_SHARED && !MARKUP.test(text) && text.match(WITH_SCHEME);
  if (!found) return null;
  // The sentence's own punctuation is no part of it.
  return found[0].replace(found[0].includes("(") ? /[.,;!?]+$/ : /[.,;!?)]+$/, "");
}

export const hasScheme = (address) => /^[a-z][a-z\d+.-]*:\/\//i.test(address);
