// What the page says about the game.
import { element, setText } from "./dom.ts";
import { TICK_RATE, type Game } from "./game.ts";

function showHits({ hits, first, last }: Game["timeline"]): void {
  const ticks = element("hits");
  while (ticks.children.length > hits.length) {
    ticks.lastElementChild!.remove();
  }
  hits.forEach((frame, i) => {
    const tick = (ticks.children[i] ?? ticks.appendChild(document.createElement("i"))) as HTMLElement;
    tick.style.left = `${(100 * (frame - first)) / (last - first)}%`;
  });
}

export function showDials({ world, player, timeline, stepTime, paused, slow, time }: Game): void {
  const health = world.damage(player).body(0);
  setText("speed", world.telemetry(player).speedKmh(0).toFixed(0));
  setText("health", (100 * health).toFixed(0));
  setText("step-time", stepTime.toFixed(2));
  setText("clock", `${time.toFixed(2)} s`);
  element<HTMLMeterElement>("health-bar").value = health;
  element("pause").setAttribute("aria-pressed", String(paused));
  element("slow").setAttribute("aria-pressed", String(slow));
  Object.assign(element("timeline"), { min: timeline.first, max: timeline.last, value: world.frame });
  element("timeline").setAttribute("aria-valuetext", `${(world.frame / TICK_RATE).toFixed(2)} s`);
  showHits(timeline);
}
