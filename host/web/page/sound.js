// Plays the engine's mix as short buffers, each set to start on the sample where the last one ends. Unlike an audio
// worklet, this needs no HTTPS.

const BLOCK_FRAMES = 1024;
/** How far ahead the sound is mixed, in seconds. It grows when the page has been too slow for it. */
const LEAST_LEAD = 0.07;
const MOST_LEAD = 0.25;
/** The share of the extra lead that is kept at each block, so that it halves in about 15 seconds. */
const LEAD_KEPT = 0.999;
const RATE = 48_000;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** Where the next block starts, in frames of the context's clock. */
  #next = 0;
  #lead = LEAST_LEAD;

  /** A browser allows sound only after a press, so call this at each. */
  allow() {
    try {
      this.#context ??= new AudioContext({ sampleRate: RATE });
      if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    } catch (error) {
      console.warn("warning: the game goes on in silence:", error);
    }
  }

  /** @param {boolean} isHushed */
  hush(isHushed) {
    (isHushed ? this.#context?.suspend() : this.#context?.resume())?.catch(() => {});
  }

  /** @param {import("./gondwana.js").Game} game */
  feed(game) {
    const context = this.#context;
    if (context?.state !== "running") return;
    const now = context.currentTime * RATE;
    const hasRunDry = this.#next < now;
    if (hasRunDry) {
      if (this.#next > 0) this.#lead = Math.min(this.#lead * 1.5, MOST_LEAD);
      this.#next = Math.ceil(now) + BLOCK_FRAMES;
    }
    for (let isFirst = true; this.#next < now + this.#lead * RATE; isFirst = false) {
      const [samples, buffer] = [game.mix(RATE, BLOCK_FRAMES), context.createBuffer(2, BLOCK_FRAMES, RATE)];
      if (hasRunDry && isFirst) {
        samples.forEach((sample, index) => (samples[index] = (sample * (index % BLOCK_FRAMES)) / BLOCK_FRAMES));
      }
      buffer.getChannelData(0).set(samples.subarray(0, BLOCK_FRAMES));
      buffer.getChannelData(1).set(samples.subarray(BLOCK_FRAMES));
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.#next / RATE);
      this.#next += BLOCK_FRAMES;
      this.#lead = LEAST_LEAD + (this.#lead - LEAST_LEAD) * LEAD_KEPT;
    }
  }
}
