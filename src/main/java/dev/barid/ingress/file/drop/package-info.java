/**
 * The drop folders: finds files that have settled, imports each once, and writes its report. A new folder is a {@code
 * DroppedFile.Kind} and a case in {@code DropImporter}.
 */
package dev.barid.ingress.file.drop;
