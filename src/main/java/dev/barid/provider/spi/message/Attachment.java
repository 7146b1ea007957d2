package dev.barid.provider.spi.message;

import com.fasterxml.jackson.annotation.JsonProperty;

/** A file that goes with an e-mail. Its name and type hold no control character. */
public record Attachment(
        @JsonProperty("filename") String filename,
        @JsonProperty("content_type") String contentType,
        @JsonProperty("content_base64") String contentBase64) {
    @Override
    public String toString() {
        return "Attachment";
    }
}
