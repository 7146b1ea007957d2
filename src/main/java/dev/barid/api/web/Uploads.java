package dev.barid.api.web;

import static java.util.Objects.requireNonNullElse;

import dev.barid.infra.Home;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RowError;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Streams the body of a call that uploads a file. */
@Component
public class Uploads {
    public static final String AUDIENCES = "/v1/audiences";
    public static final String IMPORTS = "/v1/imports/";

    private static final int ERRORS_SHOWN = 1_000;
    private static final long MAX_BYTES = 16L << 30;

    public interface Handler {
        Reply handle(ImportSource source) throws IOException;
    }

    private final LongCallBulkhead longCalls;
    private final Home home;

    Uploads(LongCallBulkhead longCalls, Home home) {
        this.longCalls = longCalls;
        this.home = home;
    }

    /** The returned stream throws a {@link Problem} once it has passed the size limit of a file. */
    public static InputStream bounded(InputStream body) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(body)
                .setMaxCount(MAX_BYTES)
                .setOnMaxCount((limit, count) -> {
                    throw new Problem(Problem.Code.TOO_LARGE, "A file may have up to 16 GiB.");
                })
                .setPropagateClose(false)
                .get();
    }

    static boolean isUpload(HttpServletRequest request) {
        return request.getRequestURI().equals(AUDIENCES)
                || request.getRequestURI().startsWith(IMPORTS);
    }

    /** Returns a report that adds to {@code errors} as many as a reply shows. */
    public static ImportReport reportInto(List<RowError> errors) {
        return reportInto(errors, ERRORS_SHOWN);
    }

    public static ImportReport reportInto(List<RowError> errors, int limit) {
        return new ImportReport(error -> {
            if (errors.size() < limit) {
                errors.add(error);
            }
        });
    }

    /** Check the caller's scope first: this takes a place in the {@link LongCallBulkhead}. */
    public Reply read(HttpServletRequest http, Handler handler) {
        return longCalls.run(() -> {
            try {
                InputStream body = bounded(http.getInputStream());
                return handler.handle(new ImportSource(() -> body, charsetOf(http), home.scratch()));
            } catch (IOException e) {
                throw new Problem(Problem.Code.UNREADABLE, "The upload broke off.");
            }
        });
    }

    private static @Nullable Charset charsetOf(HttpServletRequest http) {
        try {
            MediaType type = MediaType.parseMediaType(
                    requireNonNullElse(http.getHeader("Content-Type"), MediaType.TEXT_PLAIN_VALUE));
            if (type.getType().equals("multipart")) {
                throw new Problem(
                        Problem.Code.UNREADABLE,
                        "Send the file itself as the body, not a form: curl --data-binary @file.");
            }
            return type.getCharset();
        } catch (InvalidMediaTypeException e) {
            throw new Problem(Problem.Code.UNREADABLE, "The Content-Type is malformed, or names an unknown charset.");
        }
    }
}
