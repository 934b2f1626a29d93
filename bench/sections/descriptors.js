// Histograms of decoded pixels: the wasm in Chromium against native libraries.

import { cpSync } from "node:fs";
import { basename, join } from "node:path";

import { PATCHFIND, collection, figure, inChromium, kept, python, run, table } from "../bench.js";

const IMAGEPROC = join(PATCHFIND, "../examples/imageproc");

const PEERS = [
  ["lbp", "scikit-image"],
  ["lbp", "OpenCV LBPH"],
  ["lbp", "imageproc"],
  ["bof-lbp", "OpenCV filters, scikit-image"],
  ["lbp-multi", "scikit-image, 3 radii"],
];

export async function measure() {
  const { site } = collection("corel1k");
  const folder = join(site, "kernels");
  cpSync(kept("kernels"), folder, { recursive: true });

  /** @type {(files: string[], width: number, height: number, only?: string[]) => Promise<Record<string, number>>} */
  const timeKernels = (files, width, height, only) =>
    inChromium(site, async (page, url) => {
      await page.goto(`${url}kernels/kernels.js`);
      const names = files.map((file) => basename(file));
      return page.evaluate(timeDescriptors, { names, width, height, only });
    });

  for (const [width, height, count] of [
    [384, 256, 12],
    [1920, 1280, 2],
  ]) {
    /** @type {string[]} */
    const files = python("material.raw_pixels", folder, width, height, count);
    const times = await timeKernels(files, width, height);

    /** @param {number} ms */
    const rate = (ms) => (width * height * count) / ms / 1000;
    const title = `Histograms of ${width}×${height} photographs, in megapixels a second`;
    const row = table(title, "Descriptor", "patchfind", "Peer", "Its speed", "Ratio");
    for (const [descriptor, ms] of Object.entries(times)) {
      const peers = PEERS.filter(([name]) => name === descriptor);
      if (peers.length === 0) row(`\`${descriptor}\``, rate(ms), "", "", "");
      for (const [, peer] of peers) {
        const theirs =
          peer === "imageproc"
            ? Number(run(IMAGEPROC, width, height, ...files))
            : python("histograms.histograms", peer, width, height, ...files);
        row(`\`${descriptor}\``, rate(ms), peer, rate(theirs), `${figure(theirs / ms)}×`);
      }
    }
  }

  const [width, height, count] = [512, 384, 12];
  const files = python("material.raw_pixels", folder, width, height, count);
  const ours = (await timeKernels(files, width, height, ["keypoints"])).keypoints / count;
  const theirs = python("photos.extraction", width, height, ...files) / count;
  const row = table(
    "Keypoints of a photograph, in milliseconds",
    "patchfind",
    "OpenCV SIFT",
    "Ratio",
  );
  row(ours, theirs, `${figure(theirs / ours)}×`);
}

/**
 * Runs in the browser. Returns each descriptor's median milliseconds for all the pictures.
 * @param {{ names: string[], width: number, height: number, only?: string[] }} given
 */
async function timeDescriptors({ names, width, height, only }) {
  const kernels = await import(location.href);
  await kernels.default();
  const pictures = await Promise.all(
    names.map(async (name) => new kernels.Pixels(await (await fetch(name)).bytes(), width, height)),
  );
  /** @type {Record<string, number>} */
  const times = {};
  for (const descriptor of only ?? kernels.descriptors()) {
    // A batch outlasts the coarse steps of the browser's clock.
    const batches = Array.from({ length: 9 }, () => {
      const started = performance.now();
      let passes = 0;
      for (; performance.now() - started < 60; passes++) {
        for (const picture of pictures) {
          if (descriptor === "keypoints") picture.keypoints();
          else picture.describe(descriptor);
        }
      }
      return (performance.now() - started) / passes;
    });
    times[descriptor] = batches.sort((a, b) => a - b)[4];
  }
  return times;
}
