/**
 * Checks and normalises phone numbers and e-mail addresses. A country's second spelling of its numbers goes in
 * {@code PhoneSpellings}.
 */
package dev.barid.infra.address;
