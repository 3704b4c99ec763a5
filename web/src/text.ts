export function reasonOf(failure: unknown): string {
    return failure instanceof Error ? failure.message : String(failure);
}

/** A file's name as it must be typed in a command. */
export function shellWord(name: string): string {
    const path = name.startsWith("-") ? `./${name}` : name;
    return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/** As 1:05, or 1:01:05 from an hour on. */
export function clockText(seconds: number): string {
    const whole = Math.floor(Math.max(seconds, 0));
    const pad = (part: number): string => String(part % 60).padStart(2, "0");
    const minutes = Math.floor(whole / 60);
    return minutes < 60
        ? `${minutes}:${pad(whole)}`
        : `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(whole)}`;
}
