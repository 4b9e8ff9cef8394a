// Reveal the text one token at a time.
Dicebook.widget("tokens", ({ sequences }) => {
  const { el, fill, box, word, button, controls, status, _, ngettext, phrase } = Dicebook;
  const tokens = sequences.flat();
  const strip = el("div", { class: "strip", dir: "auto" });
  const report = status();
  let read = 0;

  function show(count) {
    read = Math.max(0, Math.min(count, tokens.length));
    const seen = tokens.slice(0, read);
    const repeat = (place) => tokens.indexOf(tokens[place]) < place;
    const look = (place) => `${repeat(place) ? "shaded" : ""} ${place === read - 1 ? "marked" : ""}`;
    fill(strip, seen.map((token, place) => [box(token, look(place)), " "]));
    if (!read) return report.say(_("Nothing has been read yet."));
    const token = word(seen.at(-1));
    report.say(repeat(read - 1) ? phrase("{token} is a repeat.", { token }) : phrase("{token} is new.", { token }), " ",
      ngettext("{count} token, {distinct} distinct.", "{count} tokens, {distinct} distinct.", read, { distinct: new Set(seen).size }),
      read === tokens.length && [" ", _("That is the whole text.")]);
  }

  show(0);
  return [
    controls(button(_("Next token"), () => show(read + 1), true), button(_("Back"), () => show(read - 1)),
      button(_("Show all"), () => show(tokens.length)), button(_("Start again"), () => show(0))),
    report, strip,
  ];
});
