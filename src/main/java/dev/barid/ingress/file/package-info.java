/**
 * What all imports of files share: the source, the headings of recipients, and the report. Each kind of file has a
 * subpackage with its importer, which the API and the drop folders call.
 */
package dev.barid.ingress.file;
