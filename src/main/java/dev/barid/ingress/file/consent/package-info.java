/**
 * Imports files of consents, and reads the consent columns of every other import. Another product's words go in {@code
 * HeadingWord} for headings, and in {@code ConsentValue} for cells.
 */
package dev.barid.ingress.file.consent;
