/**
 * Encryption at rest and keyed hashes. The operator's {@code EncryptionKey} wraps the {@code DataKeys}, with which
 * {@code FieldEncryptor} encrypts each stored value. The keys are stored and rotated in {@code infra.db}.
 */
package dev.barid.infra.crypto;
