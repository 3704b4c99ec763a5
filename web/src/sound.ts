// Plays each VBL's sound straight after the last one's.

// Seconds. Sound comes in bursts, once a picture, so some is kept queued. The display's clock and
// the sound card's drift apart, and the queue starts afresh when it has run dry or grown long.
const USUAL_LEAD = 0.05;
const LONGEST_LEAD = 0.25;

export class Sound {
    muted = false;
    private allowed = false;
    private context: AudioContext | undefined;
    private queuedUntil = 0; // in samples on the context's clock
    private readonly queued = new Set<AudioBufferSourceNode>();

    /** A browser plays nothing until the user has done something. */
    allow(): void {
        this.allowed = true;
        void this.context?.resume();
    }

    play(sound: Int16Array, rate: number): void {
        const pairs = sound.length / 2;
        if (this.muted || !this.allowed || pairs === 0) return;
        // At the sound's own rate, pieces join without a click.
        const context = (this.context ??= new AudioContext({ sampleRate: rate }));
        const lead = this.queuedUntil / rate - context.currentTime;
        if (lead > LONGEST_LEAD) this.stop();
        if (lead <= 0 || lead > LONGEST_LEAD)
            this.queuedUntil = Math.round((context.currentTime + USUAL_LEAD) * rate);
        const buffer = context.createBuffer(2, pairs, rate);
        for (const side of [0, 1]) {
            const samples = buffer.getChannelData(side);
            for (let i = 0; i < pairs; i++) samples[i] = (sound[2 * i + side] ?? 0) / 2 ** 15;
        }
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(context.destination);
        source.onended = () => this.queued.delete(source);
        source.start(this.queuedUntil / rate);
        this.queued.add(source);
        this.queuedUntil += pairs;
    }

    stop(): void {
        for (const source of this.queued) source.stop();
        this.queued.clear();
        this.queuedUntil = 0;
    }
}
