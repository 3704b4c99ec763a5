// The game's buttons, from the keyboard, controllers and the touch pad, by their names in an
// inputs file.

// Not Ctrl, as on the desktop: with the next key, it would reload or close the page.
const KEYS: Record<string, string | undefined> = {
    ArrowUp: "up",
    ArrowDown: "down",
    ArrowLeft: "left",
    ArrowRight: "right",
    Space: "fire",
    KeyZ: "fire",
    KeyX: "fire",
};

// In the standard mapping.
const PAD_BUTTONS = { fire: [0, 1, 2, 3, 7], up: [12], down: [13], left: [14], right: [15] };
const STICK_THRESHOLD = 0.4;

function directions(x: number, y: number): string[] {
    const along = (value: number, less: string, more: string): string[] =>
        Math.abs(value) < STICK_THRESHOLD ? [] : [value < 0 ? less : more];
    return [...along(x, "left", "right"), ...along(y, "up", "down")];
}

function padButtons(pad: Gamepad | null): string[] {
    if (!pad) return [];
    const pressed = Object.entries(PAD_BUTTONS).filter(([, numbers]) =>
        numbers.some((number) => pad.buttons[number]?.pressed),
    );
    return [...pressed.map(([name]) => name), ...directions(pad.axes[0] ?? 0, pad.axes[1] ?? 0)];
}

export class Joystick {
    private readonly held = new Map<string, string[]>(); // by key or finger
    private tapped: string[] = []; // since the last reading, so that no quick tap is lost

    constructor(stick: HTMLElement, fire: HTMLElement) {
        addEventListener("keyup", (event) => this.held.delete(event.code));
        addEventListener("blur", () => {
            this.held.clear();
        });
        this.followTouch(fire, () => ["fire"]);
        this.followTouch(stick, (event) => {
            const { left, top, width, height } = stick.getBoundingClientRect();
            return directions(
                (2 * (event.clientX - left)) / width - 1,
                (2 * (event.clientY - top)) / height - 1,
            );
        });
    }

    /** Whether the key is one of the game's. */
    press(code: string): boolean {
        const name = KEYS[code];
        if (name) this.hold(code, [name]);
        return name !== undefined;
    }

    read(): Set<string> {
        // Browsers hide controllers from a page that is not served securely.
        const pads = isSecureContext ? navigator.getGamepads().flatMap(padButtons) : [];
        const names = new Set([...this.tapped, ...[...this.held.values()].flat(), ...pads]);
        this.tapped = [];
        return names;
    }

    private hold(holder: string, names: string[]): void {
        this.held.set(holder, names);
        this.tapped.push(...names);
    }

    private followTouch(element: HTMLElement, namesAt: (event: PointerEvent) => string[]): void {
        const follow = (event: PointerEvent): void => {
            if (event.buttons) this.hold(`finger ${event.pointerId}`, namesAt(event));
        };
        element.addEventListener("pointerdown", (event) => {
            element.setPointerCapture(event.pointerId);
            follow(event);
        });
        element.addEventListener("pointermove", follow);
        element.addEventListener("lostpointercapture", (event) =>
            this.held.delete(`finger ${event.pointerId}`),
        );
    }
}
