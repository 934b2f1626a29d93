// The messages between a page and its workers.

/** @import { Facets, Field, Filter, HeatMap, Index, Item, Match, PassedOver, Preview, Rect, SearchOptions, Skipped } from "../patchfind.js" */
/** @import { Code, Kind } from "./error.js" */

/**
 * The URL of a site's `patchfind/` folder, or the files of an index made in the browser.
 * @typedef {string | Map<string, Blob>} Location
 */

/**
 * A blob loses its identity on its way to a worker, so it travels with a number.
 * @typedef {{ id: number, blob: Blob }} NumberedBlob
 */

/**
 * @typedef {{ region?: Rect, negative: boolean } & ({ picture: NumberedBlob } | { path: string })} SentExample
 * @typedef {Omit<Filter, "facets"> & { facets: [name: string, value: string][] }} SentFilter
 * @typedef {Omit<SearchOptions, "region" | "filter" | "signal" | "onProgress"> & { filter?: SentFilter }} SentOptions
 * @typedef {{ examples: SentExample[], options: SentOptions }} SentQuery
 * @typedef {Pick<Index, "title" | "count" | "credits" | "hasFields" | "methods" | "defaults">} About
 */

/**
 * The site has been built again, or its host has turned out to treat ranges otherwise.
 * @typedef {{ about: About, isRebuild: boolean }} News
 */

/**
 * An item before its links are made absolute. It has either a `preview` or an `image`.
 * @typedef {Omit<Item, "preview"> & { preview?: string, image?: string }} StoredItem
 * @typedef {{ method: string, matches: Match[], items: StoredItem[] }} StoredResults
 */

/**
 * A file to index, and what is taken from one of its pages.
 * @typedef {{ path: string, picture: Blob }} Entry
 * @typedef {{ path: string, extract: Blob }} Extracted
 */

/**
 * What decides the recipe of a build.
 * @typedef {{ methods: string[] | undefined, files: number }} Choices
 */

/**
 * What a worker can be asked.
 * @typedef {{
 *   open(location: Location): About,
 *   checkForRebuild(nothing: null): void,
 *   search(query: SentQuery): StoredResults,
 *   heatMap(request: { query: SentQuery, path: string }): HeatMap | null,
 *   list(page: { filter: SentFilter | undefined, offset: number, limit: number }): { total: number, items: StoredItem[] },
 *   item(path: string): StoredItem,
 *   fields(path: string): Field[],
 *   views(request: { path: string, limit: number }): StoredItem[],
 *   facets(limit: number): Facets,
 *   preview(request: { picture: NumberedBlob, size: number | undefined }): Preview,
 *   triage(entries: Entry[]): { pictures: Entry[], passedOver: PassedOver[] },
 *   extract(job: Choices & Entry): (Extracted | Skipped)[],
 *   write(job: Choices & { pictures: Extracted[] }): Map<string, Blob>,
 * }} Calls
 */

/**
 * @typedef {{ id: number } & (
 *   | { name: keyof Calls, argument: unknown, wantsProgress: boolean }
 *   | { cancel: true }
 * )} Request
 */

/**
 * A `crashed` worker's memory is past trusting.
 * @typedef {(
 *   | { id: number, answer: unknown }
 *   | { id: number, progress: [StoredResults, number] }
 *   | { id: number, error: { kind: Kind, code?: Code, message: string, crashed: boolean } }
 *   | News
 * )} Reply
 */

export {};
