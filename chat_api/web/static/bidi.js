// Arabic and English in one sentence.

const ARABIC = /\p{sc=Arabic}/u;
const LATIN_RUN = /((?:[+#$@]?[A-Za-z\d]+[%+#]*(?:(?:[.,:/@_'’&=?-]+| )(?=[+#$@]?[A-Za-z\d]))?)+)/;
const ARABIC_RUN = /([\u0600-\u06ff]+(?: [\u0600-\u06ff]+)*)/;

// The browser goes by the first letter, which misreads an Arabic sentence that opens with "Premium".
function directionOf(text) {
  const words = text.replace(/https?:\S+/g, "").match(/[\p{L}\p{M}]+/gu);
  if (!words) return null;
  const arabic = words.filter((word) => ARABIC.test(word)).length;
  const others = words.length - arabic;
  return (ARABIC.test(words[0]) ? arabic * 3 >= others : arabic > others) ? "rtl" : "ltr";
}

// Left alone, 2026-12-27 or +962 79 555 comes out backwards after an Arabic word.
function isolated(text, direction) {
  const [run, dir] = direction === "ltr" ? [ARABIC_RUN, "rtl"] : [LATIN_RUN, "ltr"];
  // The browser already orders plain English words well, across commas too.
  const needsIt = (piece, index) => index % 2 && /[^A-Za-z ]/.test(piece);
  return text
    .split(run)
    .map((piece, index) => (needsIt(piece, index) ? h("bdi", { dir }, piece) : piece));
}

// An element holding someone's words, unformatted and in their own direction.
function spoken(selector, text) {
  const dir = directionOf(text);
  return h(selector, { dir, lang: dir === "rtl" && "ar" }, isolated(text, dir));
}
