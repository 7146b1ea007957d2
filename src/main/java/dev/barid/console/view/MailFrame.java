package dev.barid.console.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.ServerResponse;

/** The answer to a sandboxed frame that shows an HTML mail. */
public final class MailFrame {
    /** Lets the mail use inline styles. It runs no script, loads nothing, and has no origin even outside its frame. */
    private static final String POLICY =
            "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'self'";

    private MailFrame() {}

    public static ServerResponse of(String html) {
        return ServerResponse.ok()
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .header("Content-Security-Policy", POLICY)
                .body(html);
    }
}
