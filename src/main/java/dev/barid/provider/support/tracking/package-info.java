/** Helpers that tracking providers share, for calling a JSON API and reading its records and scans. */
package dev.barid.provider.support.tracking;
