/** `[x, y, width, height]` in pixels of the upright original. */
export type Rect = [x: number, y: number, width: number, height: number];

/** `[x, y]` in pixels of an upright original. */
export type Point = [x: number, y: number];

/** Four corners, in order around an area. */
export type Corners = [Point, Point, Point, Point];

/** One example in a query: a picture file, or the path of an indexed picture. */
export type Example = ({ picture: Blob } | { path: string }) & {
  /** The part to search for. Fractions of a pixel are rounded. */
  region?: Rect;
  /** Matches should be unlike this example. */
  negative?: boolean;
};

/** Narrows a collection. A picture must meet every condition that is given. */
export interface Filter {
  /** It lies in this folder, at any depth. */
  folder?: string;
  /** It has this tag, in any case. */
  tag?: string;
  /** Each of these begins a word of its title, tags, fields or path, in any case and accents. */
  words?: string;
  /** For each name of a facet, it has this value. */
  facets?: Record<string, string | undefined>;
}

export interface SearchOptions {
  /** One of {@link Index.methods}, alone. The default search gives what is found, then look-alikes. */
  method?: string;
  /** The region of a lone blob. In a list, each example carries its own. */
  region?: Rect;
  /** How many matches to return. The default is 20. */
  top?: number;
  /** From 0, colour alone, to 1, texture alone. The default is 0.5. */
  texture?: number;
  /** Also match mirrored and quarter-turned copies. */
  turned?: boolean;
  /** `false` stops `similar` from re-ranking its best matches. */
  rerank?: boolean;
  filter?: Filter;
  /**
   * By default only the best picture of each `group` is kept. `true` does the same for those that
   * share a `url`, and `false` keeps every picture.
   */
  collapse?: boolean;
  /** Aborting rejects the search with the signal's reason. */
  signal?: AbortSignal;
  /** Receives the best matches so far while a slow search waits for its data. */
  onProgress?: (results: Results, fraction: number) => void;
}

/** The same object that `patchfind search --json` prints. */
export interface Match {
  path: string;
  /** From 0 to 1; higher is better. */
  score: number;
  /** Where it matches, for methods that locate. */
  box?: Rect;
  /** Whether it contains the query, or the query contains it. `false` does not rule that out. */
  found?: boolean;
  /** The corners of what is found. `box` encloses them. */
  outline?: Corners;
  /** The same corners in one of the examples, counted from 0. They may lie outside its picture. */
  inQuery?: { example: number; outline: Corners };
  title?: string;
  /** The publisher's link as it was given, which may be relative. */
  url?: string;
}

/** What the index knows of a picture. */
export interface Item {
  path: string;
  /** The size of the upright original. */
  width: number;
  height: number;
  /** An absolute URL for an `<img>`. */
  preview: string;
  title?: string;
  /** The publisher's link: http(s), or relative to the folder that holds `patchfind/`, made absolute. */
  url?: string;
  tags: string[];
  /** The same for all pictures of one item of the catalogue, such as its front and its back. */
  group?: string;
}

/** A further fact about a picture. All of it is plain text. */
export interface Field {
  name: string;
  values: string[];
  /** A `facet` can be filtered by. A `credit` must be shown with the picture. */
  kind: "text" | "facet" | "credit";
}

export interface Results {
  /** The method that ran; in the default search, the one that ranked the look-alikes. */
  method: string;
  /** Best first. */
  matches: Match[];
  /** `items[i]` describes `matches[i]`. */
  items: Item[];
}

export interface MethodInfo {
  name: string;
  /** Its name without any parameters. */
  family: string;
  /** Its name for visitors, unlike that of any other method of the site. */
  label: string;
  /** What it does, for visitors. */
  summary: string;
  /** Whether it looks inside pictures, and gives each match a `box`. */
  locates: boolean;
  /** Whether {@link Index.heatMap} gives a map for a search that it ranks. */
  heatMap: boolean;
  /** Whether it heeds `texture` and `turned`. */
  adjustable: boolean;
  /** How well it suits a region if it `locates`, or else a whole picture; the least suits best. */
  rank: number;
  /** The size of its data. */
  bytes: number;
  /** About how much of that a first search downloads. It rises if the host is seen to ignore Range. */
  searchBytes: number;
}

/** A folder, a tag or a value of a field, and how many pictures it has. */
export interface Facet {
  name: string;
  count: number;
}

/** What a collection can be filtered by. Each list of choices is in order of name. */
export interface Facets {
  folders: Facet[];
  tags: Facet[];
  fields: { name: string; values: Facet[] }[];
}

/** How well each part of a picture matches, on an even grid over all of it. */
export interface HeatMap {
  columns: number;
  rows: number;
  /** Row by row, from 0 for the least alike to 1 for the most. */
  values: number[];
}

/** A picture as the search sees it: upright, in sRGB, and small enough to show. */
export interface Preview {
  /** A JPEG. */
  picture: Blob;
  /** The size of the upright original, which regions refer to. */
  width: number;
  height: number;
}

/** A file that could not be indexed. */
export interface Skipped {
  path: string;
  reason: string;
  code?: ErrorCode;
}

/** The files of one kind that are not taken for pictures. */
export interface PassedOver {
  /** As a summary names it after the number: `PDF`, `camera raw`, `backup`. */
  kind: string;
  count: number;
}

/** A searchable collection. Its work runs in a worker. */
export interface Index {
  readonly title: string | undefined;
  /** The number of pictures. */
  readonly count: number;
  /** The three credits that the most pictures have. */
  readonly credits: string[];
  /** Whether any picture has {@link fields}. */
  readonly hasFields: boolean;
  readonly methods: MethodInfo[];
  /** The names of the methods that the default search runs, for a whole picture and for a region. */
  readonly defaults: { picture: string[]; region: string[] };
  /** The files and pages that {@link create} could not read. */
  readonly skipped: Skipped[];
  /** What else {@link create} found with `asFolder`, the commonest kind first. */
  readonly passedOver: PassedOver[];
  /** Ranks the collection. A blob alone is short for a list of one example. */
  search(query: Blob | Example[], options?: SearchOptions): Promise<Results>;
  /** Where the indexed picture at `path` resembles the query; `null` if the method cannot say. */
  heatMap(query: Blob | Example[], path: string, options?: SearchOptions): Promise<HeatMap | null>;
  /** A page of the collection in path order, and the number of pictures that pass the filter. */
  list(options?: {
    offset?: number;
    limit?: number;
    filter?: Filter;
  }): Promise<{ total: number; items: Item[] }>;
  /** The indexed picture at `path`. */
  item(path: string): Promise<Item>;
  /** The fields and credits of the picture at `path`. */
  fields(path: string): Promise<Field[]>;
  /** The pictures of the `group`, or else the `url`, of the one at `path`, in path order. */
  views(path: string, options?: { limit?: number }): Promise<Item[]>;
  /** What there is to filter by. A `limit` keeps the largest so many of each list. */
  facets(options?: { limit?: number }): Promise<Facets>;
  /** Decodes a query picture for display, in any format that a search reads. `size` is 640. */
  preview(picture: Blob, options?: { size?: number }): Promise<Preview>;
  /** Calls `listener` whenever the index has moved on to a new build of the site. */
  watchRebuilds(listener: () => void): void;
  /** Stops the worker and frees its memory. */
  close(): void;
}

/** The cause of an error, where its kind leaves that open. Later releases may add to these. */
export type ErrorCode =
  | "unreadable"
  | "empty"
  | "notAPicture"
  | "placeholder"
  | "tooLarge"
  | "truncated"
  | "corrupt"
  | "unsupported"
  | "takenPath"
  | "noPictures"
  | "smallRegion"
  | "unknownPath"
  | "manyExamples"
  | "version";

/** What every call rejects with, unless it is aborted. The message names the cause, in English. */
export class PatchfindError extends Error {
  /**
   * - `picture`: a query picture cannot be read.
   * - `query`: a bad region, method, path or option.
   * - `network`: a file of the site could not be fetched.
   * - `index`: the site's data is damaged, or of another format version.
   * - `browser`: WebAssembly with SIMD, or workers, are missing or blocked.
   */
  readonly kind: "picture" | "query" | "network" | "index" | "browser";
  readonly code: ErrorCode | undefined;
  /** With the code `noPictures`: what else {@link create} was given. */
  readonly passedOver?: PassedOver[];
}

/**
 * Opens a built site. `url` is its `patchfind/` folder. The default is the module's own, or for the
 * npm package, the one beside the page.
 */
export function open(options?: { url?: string | URL }): Promise<Index>;

/** Indexes pictures in the browser. A `File`'s path is its `webkitRelativePath`, or its name. */
export function create(
  pictures: Iterable<File | { path: string; picture: Blob }>,
  options?: {
    /** The default is `similar`, `detail` and `keypoints`. */
    methods?: string[];
    /** Passes over what `patchfind build` does: hidden files, backups, and all but pictures. */
    asFolder?: boolean;
    signal?: AbortSignal;
    onProgress?: (done: number, total: number) => void;
  },
): Promise<Index>;
