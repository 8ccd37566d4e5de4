// The WebSocket, which calls again and resumes when it breaks.

const ENDED = 4000;
const MOVED = 4001;
const MISBEHAVED = [1008, 1009];
const RETRY_MS = 1000;
const OPENING_MS = 5000;
const GIVE_UP_MS = 90000;

export class Line {
  /**
   * @param {(topic: string, facts: any) => void} hear
   * @param {(state: "open" | "away" | "ended", words: string) => void} show
   * @param {() => number} columns
   */
  constructor(hear, show, columns) {
    this.hear = hear;
    this.show = show;
    this.columns = columns;
    this.token = stored();
    this.seen = 0;
    this.lostAt = 0;
    this.refusal = "";
    /** @type {WebSocket | null} */
    this.socket = null;
    // After a change of network the old socket looks open, and would for minutes.
    addEventListener("online", () => this.socket && this.token && this.connect());
    document.addEventListener("visibilitychange", () => {
      // A desktop's hidden tab plays on. A phone's is asleep, though its socket may stay open.
      if (!this.socket || !this.token || matchMedia("(hover: hover)").matches) return;
      if (document.hidden) this.send({ asleep: true });
      else this.connect();
    });
  }

  connect() {
    const url = new URL("call", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(url));
    const patience = setTimeout(() => socket.close(), OPENING_MS);
    socket.onopen = () => {
      clearTimeout(patience);
      if (socket !== this.socket) socket.close();
      else this.send({ cols: this.columns(), call: this.token, seen: this.seen });
    };
    socket.onmessage = (event) => socket === this.socket && this.receive(JSON.parse(event.data));
    socket.onclose = (event) => socket === this.socket && this.closed(event.code);
  }

  /**
   * Returns whether it went.
   * @param {object} message
   */
  send(message) {
    if (!this.socket || this.socket.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  hangUp() {
    this.send({ bye: true });
    store("");
  }

  /** @param {[string, any][]} news */
  receive(news) {
    const [topic, facts] = news[0];
    if (topic === "call") {
      store((this.token = facts.token));
      this.seen = facts.seen;
      this.lostAt = 0;
      this.show("open", "");
    } else if (topic === "refused") {
      this.refusal = facts.words;
    } else {
      this.seen += 1;
      for (const each of news) this.hear(...each);
    }
  }

  /** @param {number} code */
  closed(code) {
    this.lostAt = this.lostAt || Date.now();
    const socket = this.socket;
    if (code === ENDED && this.token && !this.seen && this.refusal) {
      // A tab that was opened again long after its call.
      store((this.token = this.refusal = ""));
      this.connect();
    } else if (code === ENDED) {
      this.end(this.refusal);
    } else if (code === MOVED) {
      this.end("This call has moved to another window.");
    } else if (MISBEHAVED.includes(code)) {
      this.end("That was too much at once, so the call has ended.");
    } else if (!this.token || Date.now() > this.lostAt + GIVE_UP_MS) {
      this.end("The game does not answer.");
    } else {
      this.show("away", "The line has dropped. Calling again…");
      setTimeout(() => socket === this.socket && this.connect(), RETRY_MS);
    }
  }

  /** @param {string} words */
  end(words) {
    this.socket = null;
    store("");
    this.show("ended", words);
  }
}

// A browser that blocks storage loses only the resuming of a call after a reload.

function stored() {
  try {
    return sessionStorage.getItem(location.pathname) || "";
  } catch (error) {
    return "";
  }
}

/** @param {string} token */
function store(token) {
  try {
    sessionStorage.setItem(location.pathname, token);
  } catch (error) {
    // as above
  }
}
