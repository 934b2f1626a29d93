/** @file Line icons on a 24 × 24 grid. */

const PATHS = {
  add: "M12 5v14M5 12h14",
  back: "M19 12H5m6-6-6 6 6 6",
  crop: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zm9 1.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  close: "M6 6l12 12M18 6 6 18",
  enlarge: "M14 4h6v6m0-6-6 6M10 20H4v-6m0 6 6-6",
  folder: "M3 5h6l2 3h10v11H3z",
  less: "M7 14V4H3v10zl4 7c2 0 3-1 3-3l-1-3h6c1 0 2-1 2-2l-2-7c0-1-1-2-2-2H7",
  link: "M10 14l4-4m-3-3 2-2a4 4 0 0 1 6 6l-2 2m-4 4-2 2a4 4 0 0 1-6-6l2-2",
  more: "M7 10v10H3V10zl4-7c2 0 3 1 3 3l-1 3h6c1 0 2 1 2 2l-2 7c0 1-1 2-2 2H7",
  next: "M9 5l7 7-7 7",
  options: "M4 7h9m4 0h3M4 17h3m4 0h9M15 5v4M9 15v4",
  out: "M7 17 17 7M9 7h8v8",
  picture: "M3 5h18v14H3zm0 11 5-5 5 5 3-3 5 5M16 9h.01",
  previous: "M15 5l-7 7 7 7",
  search: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12m10 16-5.5-5.5",
  subtract: "M5 12h14",
};

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("data-icon", name);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
