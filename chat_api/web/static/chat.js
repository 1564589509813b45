// Which conversation is on screen, and how often to ask the server for news of it.

const POLL_MS = { answering: 1000, withPerson: 2000, behindLauncher: 5000, quiet: 10_000 };

class Chat {
  constructor(session, changed) {
    Object.assign(this, { session, changed, watched: false });
    this.thread = new Thread(session, null, () => this.update());
  }

  async start() {
    const adopted = await this.session.start();
    const id = adopted ?? (await this.latest());
    if (id) await this.show(id);
  }

  // The server decides, so a signed-in customer finds their conversation on any device.
  async latest() {
    if (!this.session.token) return null;
    const [last] = (await this.session.request("GET", "conversations?limit=1")).items;
    const awaitsRating = last && !last.rating && inTab.get("shown") === last.id;
    return last && (!last.closed_at || awaitsRating) ? last.id : null;
  }

  // With no id, a new conversation.
  async show(id = null) {
    if (id && id === this.thread.id) return;
    const thread = new Thread(this.session, id, () => this.update());
    if (id) await thread.read();
    // What could not be sent goes back to the composer.
    if (this.thread.problem)
      thread.refused = this.thread.unlisted.map((item) => item.content).join("\n");
    this.thread = thread;
    if (id) thread.recover();
    this.update();
  }

  get unread() {
    const { id, seq } = inBrowser.get("seen") ?? {};
    if (id !== this.thread.id) return 0;
    return this.thread.messages.filter((one) => one.seq > seq && one.role !== "customer").length;
  }

  watch(watched) {
    const returning = watched && !this.watched;
    this.watched = watched;
    this.update();
    if (returning) this.thread.sync();
  }

  update() {
    if (this.session.ended) return;
    const { id, lastSeq, state } = this.thread;
    if (this.watched && !this.thread.reply) {
      inTab.set("shown", id);
      // `expecting` tells the next page to connect before the chat is opened.
      if (state) inBrowser.set("seen", { id, seq: lastSeq, expecting: Boolean(state.handoff) });
    }
    clearTimeout(this.timer);
    const wait = this.interval();
    if (wait) this.timer = setTimeout(() => this.session.ended || this.thread.sync(), wait);
    this.changed();
  }

  interval() {
    const { id, state, reply, offline, withPerson } = this.thread;
    if (!id || reply || state?.closed_at) return null;
    if (state?.answering && !offline) return POLL_MS.answering;
    if (!this.watched) return state?.handoff ? POLL_MS.behindLauncher : null;
    return withPerson || offline ? POLL_MS.withPerson : POLL_MS.quiet;
  }
}
