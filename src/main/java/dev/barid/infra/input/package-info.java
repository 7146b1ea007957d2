/**
 * Reads and validates what users write, in requests and in YAML files, and reports every fault with its path. A parser
 * for a new kind of value goes in {@code Parsers}.
 */
package dev.barid.infra.input;
