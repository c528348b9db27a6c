export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Leaves the page as it is, if it has that text already. */
export function setText(id: string, text: string): void {
  const shown = element(id);
  if (shown.textContent !== text) {
    shown.textContent = text;
  }
}

/** Covers the page, and waits until that can be seen. With no `share`, the progress is unknown. */
export async function drawCurtain(doing: string, share?: number): Promise<void> {
  element("curtain").hidden = false;
  setText("doing", doing);
  if (share === undefined) {
    element("progress").removeAttribute("value");
  } else {
    element<HTMLProgressElement>("progress").value = share;
  }
  await new Promise((resolve) => setTimeout(resolve, 40));
}

export function openCurtain(): void {
  element("curtain").hidden = true;
  element("curtain").className = "thin";
}

/** For what the page cannot go on from. */
export function giveUp(reason: string): void {
  void drawCurtain(reason);
  element("progress").hidden = true;
}

let fading = 0;

/** An error stays until it is clicked, or the next message comes. */
export function tell(text: string, kind: "note" | "error" = "note"): void {
  const message = element("message");
  message.textContent = text;
  message.hidden = text === "";
  message.classList.toggle("error", kind === "error");
  clearTimeout(fading);
  if (kind === "note") {
    fading = window.setTimeout(() => (message.hidden = true), 8000);
  }
}
