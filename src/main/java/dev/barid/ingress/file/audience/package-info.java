/**
 * Imports a file of recipients as an audience, or as a notification to them. Rules about duplicates within a file and
 * repeats of a recent file go here.
 */
package dev.barid.ingress.file.audience;
