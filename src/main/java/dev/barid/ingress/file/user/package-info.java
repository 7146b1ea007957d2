/**
 * Imports a file of users into their profiles, and records its opt-outs. A new field of a profile gets its column here.
 */
package dev.barid.ingress.file.user;
