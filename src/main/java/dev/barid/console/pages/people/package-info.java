/** The page of one person: profile, consent, waiting workflows, parcels and messages. */
package dev.barid.console.pages.people;
