/**
 * Checks and normalises phone numbers and e-mail addresses. A country's second spelling of its numbers goes in
 * {@code Addresses}.
 */
package dev.barid.infra.address;
