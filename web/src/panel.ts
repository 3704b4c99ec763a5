// The page's elements, and what they show. Whatever comes from a file is set as text.
import type { Status } from "./core";
import { clockText } from "./text";

const MOST_MESSAGES = 4;

function find<Kind extends Element>(id: string, kind: new () => Kind): Kind {
    const element = document.getElementById(id);
    if (!(element instanceof kind)) throw new Error(`the page lacks #${id}`);
    return element;
}

/** Leaves the document alone unless it must change, since this runs for every picture. */
function setText(element: Element, text: string): void {
    if (element.textContent !== text) element.textContent = text;
}

export class Panel {
    readonly stage = find("stage", HTMLElement);
    readonly canvas = find("picture", HTMLCanvasElement);
    readonly split = find("split", HTMLInputElement);
    readonly position = find("position", HTMLInputElement);
    readonly files = find("files", HTMLInputElement);
    readonly compare = find("compare", HTMLInputElement);
    readonly sound = find("sound", HTMLInputElement);
    readonly switches = find("switches", HTMLFormElement);
    readonly open = find("open", HTMLButtonElement);
    readonly gatecrash = find("gatecrash", HTMLButtonElement);
    readonly pause = find("pause", HTMLButtonElement);
    readonly removePack = find("remove-pack", HTMLButtonElement);
    readonly fullScreen = find("full-screen", HTMLButtonElement);
    readonly stick = find("stick", HTMLElement);
    readonly fire = find("fire", HTMLElement);
    private readonly caption = find("caption", HTMLElement);
    private readonly clock = find("clock", HTMLElement);
    private readonly messages = find("messages", HTMLElement);
    private readonly hint = find("motion-hint", HTMLElement);
    private readonly sideways = matchMedia("(orientation: landscape)");
    private readonly low = matchMedia("(max-height: 30rem)");

    /** Until then, the controls would do nothing. */
    setReady(): void {
        for (const element of document.querySelectorAll("[inert]"))
            element.removeAttribute("inert");
        document.body.classList.replace("loading", "ready");
    }

    choice(name: "art" | "motion"): string {
        return (this.switches.elements.namedItem(name) as RadioNodeList).value;
    }

    chooseNext(name: "art" | "motion"): void {
        const options = [...(this.switches.elements.namedItem(name) as RadioNodeList)];
        options[(options.findIndex((option) => option.checked) + 1) % options.length]?.click();
    }

    /** The share of the picture, from the left, that is the game's own. */
    splitShare(): number {
        return this.compare.checked ? this.split.valueAsNumber / 100 : 0;
    }

    show(status: Status, paused: boolean, caption: string): void {
        const { classList } = document.body;
        classList.toggle("live", status.live);
        classList.toggle("paused", paused);
        classList.toggle("comparing", this.compare.checked);
        classList.toggle(
            "cramped",
            this.sideways.matches && (this.low.matches || document.fullscreenElement !== null),
        );
        const motion = this.switches.querySelector("label:has([name=motion]:checked)");
        setText(this.hint, motion?.getAttribute("title") ?? "");
        const shape = (status.width * status.pixelShape) / status.height;
        this.stage.style.setProperty("--shape", String(shape));
        this.stage.style.setProperty("--split", `${this.split.value}%`);
        this.pause.ariaLabel = paused ? "Play" : "Pause";
        setText(this.caption, caption);
        if (status.live) return;
        this.position.min = String(status.firstVbl);
        this.position.max = String(status.lastVbl);
        this.position.valueAsNumber = status.vbl;
        this.position.ariaValueText = clockText(status.seconds);
        setText(this.clock, `${clockText(status.seconds)} / ${clockText(status.length)}`);
    }

    tell(message: string): void {
        const told = [...this.messages.querySelectorAll("p")];
        if (told.length > MOST_MESSAGES || told.some((line) => line.textContent === message))
            return;
        const line = document.createElement("p");
        line.textContent =
            told.length < MOST_MESSAGES ? message : "There is more, which is left out.";
        const close = document.createElement("button");
        close.textContent = "×";
        close.ariaLabel = "Close this message";
        const box = document.createElement("div");
        close.addEventListener("click", () => {
            box.remove();
        });
        box.append(line, close);
        this.messages.append(box);
    }

    clearMessages(): void {
        this.messages.replaceChildren();
    }
}
