/**
 * How to reach a person: contacts, profiles, push devices, and the keyed hashes that stand for them. A new kind of
 * address is a field of {@code Contact}.
 */
package dev.barid.recipient;
