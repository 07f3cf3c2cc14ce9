// The switches for the theme and the language.

import { byId } from "./dom";
import { switchLanguage } from "./language";
import { keep, recall } from "./storage";

export function connectSettings(): void {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const { classList } = document.documentElement;
  const follow = (): boolean => classList.toggle("dark", recall<boolean>("dark") ?? systemIsDark.matches);
  systemIsDark.onchange = follow;
  follow();
  byId("theme").onclick = () => keep("dark", classList.toggle("dark"));
  byId("language").onclick = switchLanguage;
}
