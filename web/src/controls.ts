// Keys, a gamepad and the buttons on a touch screen, as one set of controls.

type Control = "forward" | "backward" | "left" | "right" | "handbrake";
export type Action = "pause" | "slow" | "repair" | "upright" | "restart";

const KEYS: Partial<Record<string, Control>> = {
  KeyW: "forward",
  ArrowUp: "forward",
  KeyS: "backward",
  ArrowDown: "backward",
  KeyA: "left",
  ArrowLeft: "left",
  KeyD: "right",
  ArrowRight: "right",
  Space: "handbrake",
};
const ACTION_KEYS: Partial<Record<string, Action>> = {
  KeyP: "pause",
  KeyT: "slow",
  KeyF: "repair",
  KeyR: "upright",
  Backspace: "restart",
};
/** By their places in the standard layout. */
const ACTION_BUTTONS: [number, Action][] = [
  [9, "pause"],
  [1, "slow"],
  [2, "repair"],
  [3, "upright"],
  [8, "restart"],
];
const DEAD_ZONE = 0.15;

export class Controls {
  forward = 0;
  backward = 0;
  steer = 0;
  handbrake = 0;
  analog = false;
  /** Whether the driver has done something new since the last `poll`. */
  wasPressed = false;

  /** By key or by pointer. */
  readonly #held = new Map<string | number, Control>();
  readonly #act: (action: Action) => void;
  readonly #buttonsDown = new Set<Action>();
  #isNew = false;

  constructor(act: (action: Action) => void) {
    this.#act = act;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    for (const button of document.querySelectorAll<HTMLElement>("[data-control]")) {
      button.oncontextmenu = (event) => event.preventDefault();
      button.onpointerdown = ({ pointerId }) => {
        button.classList.add("held");
        this.#press(pointerId, button.dataset.control as Control);
      };
      button.onpointerleave = button.onpointerup = ({ pointerId }) => {
        button.classList.remove("held");
        this.#held.delete(pointerId);
      };
    }
  }

  poll(): void {
    const held = [...this.#held.values()];
    const amount = (control: Control) => Number(held.includes(control));
    const wasAnalog = this.analog;
    this.forward = amount("forward");
    this.backward = amount("backward");
    this.steer = amount("right") - amount("left");
    this.handbrake = amount("handbrake");
    this.analog = false;
    // Only a secure page has gamepads.
    const pad = navigator.getGamepads?.().find((each) => each?.mapping === "standard");
    if (pad) {
      this.#readPad(pad);
    }
    this.wasPressed = this.#isNew || (this.analog && !wasAnalog);
    this.#isNew = false;
  }

  #readPad({ axes, buttons }: Gamepad): void {
    const steer = (Math.sign(axes[0]) * Math.max(Math.abs(axes[0]) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
    const [handbrake, backward, forward] = [0, 6, 7].map((place) => buttons[place].value);
    if (steer !== 0 || handbrake + backward + forward > 0.05) {
      Object.assign(this, { steer, handbrake, backward, forward, analog: true });
    }
    for (const [place, action] of ACTION_BUTTONS) {
      if (!buttons[place].pressed) {
        this.#buttonsDown.delete(action);
      } else if (!this.#buttonsDown.has(action)) {
        this.#buttonsDown.add(action);
        this.#act(action);
      }
    }
  }

  #press(source: string | number, control: Control): void {
    this.#isNew = true;
    this.#held.set(source, control);
  }

  #keyDown(event: KeyboardEvent): void {
    const { code, target } = event;
    const isForWidget =
      target instanceof HTMLElement &&
      target.matches(code === "Space" ? "button, select" : "input, select") &&
      !code.startsWith("Key");
    const [control, action] = [KEYS[code], ACTION_KEYS[code]];
    if (isForWidget || event.ctrlKey || event.metaKey || event.altKey || !(control ?? action)) {
      return;
    }
    event.preventDefault();
    if (control && !event.repeat) {
      this.#press(code, control);
    } else if (action && !event.repeat) {
      this.#act(action);
    }
  }
}
