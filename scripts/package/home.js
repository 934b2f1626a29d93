// Where `open` looks by default. A package lies apart from any site, so this goes by the page, or
// by the folder that Vite serves `public/` from.

export function homeFolder() {
  const page = globalThis.document?.baseURI ?? location.href;
  return new URL("patchfind/", new URL(import.meta.env?.BASE_URL ?? ".", page));
}
