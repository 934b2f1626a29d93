// Mends the default page where a host serves the folder `search/` as `/search`, so that the page's
// relative addresses all point one folder too high. The page loads this when its script is missing.

const base = document.createElement("base");
base.href = new URL("..", import.meta.url).href;
document.head.prepend(base);
for (const link of document.querySelectorAll("link")) link.replaceWith(link.cloneNode());
document.querySelector("h1 a")?.setAttribute("href", `${location.href.split("#")[0]}#`);
await import("./patch-find.js");

export {};
