/** @file The page's words, in the language of the page around it. */

import { Downloader, LARGEST_FILE } from "../engine/files/downloader.js";

/** @typedef {keyof typeof import("../languages/en.json")} Key */
/** @typedef {(key: Key, values?: Record<string, string | number>) => string} Say */
/** @typedef {Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>} Table */

const SHIPPED = ["en", "de", "fr"];

export class Words {
  #table;
  #plurals;
  #numbers;

  /**
   * English, and over it those of the language, and over those the site owner's.
   * @param {string} tag The language, as HTML names it.
   * @param {string | null} own The address of the owner's words.
   */
  static async load(tag, own) {
    const wanted = tag.match(/^[a-z]{2,3}\b/i)?.[0].toLowerCase() ?? "en";
    const language = own || SHIPPED.includes(wanted) ? wanted : "en";
    const shipped = SHIPPED.filter((name) => name === "en" || name === language);
    const urls = shipped.map((name) => import.meta.resolve(`../languages/${name}.json`));
    const downloader = new Downloader();
    const tables = [...urls, ...(own ? [own] : [])].map(async (url) => {
      const bytes = await downloader.get({ url, cache: "default", mostBytes: LARGEST_FILE });
      return new Response(bytes).json();
    });
    return new Words(language, Object.assign({}, ...(await Promise.all(tables))));
  }

  /**
   * @param {string} language
   * @param {Table} table
   */
  constructor(language, table) {
    this.language = language;
    this.#table = table;
    this.#plurals = new Intl.PluralRules(language);
    this.#numbers = new Intl.NumberFormat(language);
  }

  /**
   * Puts the values in place of their names in braces. `count` chooses among plural forms.
   * @type {Say}
   */
  say = (key, values = {}) => {
    const entry = this.#table[key];
    const form = this.#plurals.select(Number(values.count));
    const text = typeof entry === "object" ? (entry[form] ?? entry.other) : entry;
    return String(text).replace(/\{(\w+)\}/g, (place, name) => {
      const value = values[name] ?? place;
      return typeof value === "number" ? this.numeral(value) : value;
    });
  };

  /**
   * Words for what the engine has already named in English, if there are any.
   * @param {string} key
   */
  translation(key) {
    const entry = this.#table[key];
    return typeof entry === "string" ? entry : undefined;
  }

  /** @param {number} value */
  numeral(value) {
    return this.#numbers.format(value);
  }

  /**
   * The cause of an error, in a visitor's terms.
   * @param {unknown} error
   */
  causeOf(error) {
    const { code, kind } = Object(error);
    const known = this.translation(`error.${code}`) ?? this.translation(`error.${kind}`);
    return known ?? this.say("error.browser");
  }
}
