/**
 * Requests to erase a person, and which rows they cover. A package that stores personal data removes it in a class of
 * its own that takes an {@code ErasureBatch}, such as {@code AudienceErasure}.
 */
package dev.barid.recipient.erasure;
