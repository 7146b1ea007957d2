package dev.barid.provider.spi;

/** Makes signatures that every node of the hub can reproduce, and nobody else can. */
public interface TokenSigner {
    /** Returns 18 bytes. Start the text with a word that names the token's purpose, as all tokens share one key. */
    byte[] sign(String text);
}
