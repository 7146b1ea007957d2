package dev.barid.provider;

/** A file that goes with an e-mail. Its name and type hold no control character. */
public record Attachment(String filename, String contentType, String contentBase64) {
    @Override
    public String toString() {
        return "Attachment";
    }
}
