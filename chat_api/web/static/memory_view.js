// "What I remember about you": each fact, why it is there, and the customer's say over it.

function factReason({ evidence, origin, observed_at: at, observations }) {
  const quoted = observations.find((seen) => seen.evidence === evidence)?.observed_at ?? at;
  if (!evidence) return h("p.muted", null, say(origin, day(at)));
  const caption = h("figcaption.muted", null, say("said", day(quoted)));
  return h("figure", null, caption, h("blockquote", null, spoken("q", evidence)));
}

function factField({ key, value, label }, catalog) {
  const { values, max_length: maxlength } = catalog[key] ?? { values: {} };
  const options = Object.entries(values).map(([choice, name]) =>
    h("option", { value: choice }, name[language()]),
  );
  const attributes = { "aria-label": label[language()], required: true };
  const field = options.length
    ? h("select", attributes, options)
    : h("input", { ...attributes, maxlength, dir: "auto" });
  field.value = value;
  return field;
}

// `done(word)` announces a finished change.
function factCard(fact, facts, done) {
  const { catalog, agents, memory_enabled: enabled } = facts.session.profile;
  const label = fact.label[language()];
  const card = h("li.card.fact", { "aria-label": label });
  const change = (word, ...request) => facts.change(...request).then(() => done(word));
  const edit = () => {
    const field = factField(fact, catalog);
    const form = h("form.ask", null, field);
    const cancel = swap(controls, form, h("button.primary", null, say("save")));
    const save = () => change("saved", "PUT", fact, "", { value: field.value }).then(cancel);
    form.addEventListener("submit", attempt(form, save));
  };
  const confirm = attempt(card, () => change("saved", "POST", fact, "/confirm"));
  const remove = () => askFirst(controls, "deleteFactAsk", () => change("deleted", "DELETE", fact));
  const confirmed = fact.trust === "confirmed";
  const controls = h(
    "div.controls",
    null,
    enabled && !confirmed && button("chip.accent", "confirm", confirm, "check"),
    enabled && button("chip", "edit", edit, "pen"),
    button("chip", "delete", remove, "bin"),
  );
  const trust = h(confirmed ? "span.badge.good" : "span.badge.unsure", null, say(fact.trust));
  const domain = fact.scope !== "general" && (agents[fact.scope]?.[language()] ?? fact.scope);
  return fill(
    card,
    h("div.line", null, h("h4", null, label), trust),
    h("p.value", null, spoken("span", fact.shown[language()])),
    factReason(fact),
    domain && h("p.muted", null, say("scope", domain)),
    fact.scope_note && h("p.muted", null, spoken("span", fact.scope_note)),
    h(
      "p.muted.ends",
      null,
      icon("clock"),
      fact.expires_at ? say("until", day(fact.expires_at)) : say("noEnd"),
    ),
    controls,
  );
}

// Keeps the cards of unchanged facts, so that news of one fact loses no edit to another.
function factList(facts, done) {
  const element = h("ul.stack");
  let cards = new Map();
  const update = () => {
    const entry = (fact) => {
      const state = JSON.stringify([{ ...fact, last_used_at: 0 }, facts.session.profile]);
      return [state, cards.get(state) ?? factCard(fact, facts, done)];
    };
    const next = new Map((facts.items ?? []).map(entry));
    for (const [state, card] of cards) if (!next.has(state)) card.remove();
    [...next.values()].forEach((card, index) => {
      if (element.children[index] !== card) element.insertBefore(card, element.children[index]);
    });
    cards = next;
  };
  return { element, update };
}

function memoryView({ session, facts }) {
  if (!session.signedIn) return { element: h("div.view", null, empty("mark", "visitor")) };
  const title = h("h3", { tabindex: -1 }, say("remembered"));
  const news = h("p.unseen", { role: "status" });
  const done = (word) => {
    fill(news, say(word));
    title.focus({ preventScroll: true });
  };
  const cards = factList(facts, done);
  const [instead, setting, data] = [h("div"), h("div.stack"), h("div.stack")];
  const meaning = h("span.muted", { id: "meaning" });
  const flip = attempt(setting, () => facts.enabled(!session.profile.memory_enabled));
  const named = { "aria-label": say("switch"), "aria-describedby": "meaning" };
  const toggle = h("button.switch", { type: "button", role: "switch", onclick: flip, ...named });
  fill(
    setting,
    h("div.line", null, h("p", null, h("strong", null, say("switch")), meaning), toggle),
  );

  const download = attempt(data, () => facts.download());
  const forget = async () => {
    await facts.clear();
    fill(data, controls);
    done("deleted");
  };
  const clear = button("chip", "clear", () => askFirst(controls, "clearAsk", forget), "bin");
  const controls = h("div.controls", null, button("chip", "export", download, "save"), clear);
  fill(data, controls);

  const drawInstead = region(instead, (count, code) => {
    if (code) return problemBox({ code }, enter);
    return count === undefined ? loading() : !count && empty("mark", "noFacts");
  });

  function update() {
    const enabled = session.profile.memory_enabled;
    toggle.setAttribute("aria-checked", enabled);
    meaning.textContent = say(enabled ? "switchOn" : "switchOff");
    clear.hidden = !facts.items?.length;
    drawInstead(facts.items?.length, facts.problem?.code);
    cards.update();
  }

  function enter() {
    // A failure shows through the list.
    facts.enabled().catch(() => {});
    facts.load();
  }

  const heading = h("div", null, title, h("p.muted", null, say("rememberedWhy")));
  const settings = h("div.card", null, setting, data);
  const content = h("div.stack.memory", null, heading, instead, cards.element, settings, news);
  return { element: h("div.view", null, h("div.scroll", null, content)), update, enter };
}
