package dev.barid.api.web;

import static java.util.Objects.requireNonNullElse;

import dev.barid.infra.Home;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.HiddenRows;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RowError;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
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

    public interface Handler<T> {
        T handle(Upload upload) throws IOException;
    }

    /** @param errors the first of the faults that {@code report} is given, as many as a reply shows */
    public record Upload(ImportSource source, ImportReport report, List<RowError> errors) {}

    private final LongCallBulkhead longCalls;
    private final Home home;

    Uploads(LongCallBulkhead longCalls, Home home) {
        this.longCalls = longCalls;
        this.home = home;
    }

    static boolean isUpload(HttpServletRequest request) {
        return request.getRequestURI().equals(AUDIENCES)
                || request.getRequestURI().startsWith(IMPORTS);
    }

    /** Check the caller's scope first: this takes a place in the {@link LongCallBulkhead}. */
    public <T> T read(HttpServletRequest http, HiddenRows hiddenRows, Handler<T> handler) {
        var errors = new ArrayList<RowError>();
        var report = new ImportReport(error -> {
            if (errors.size() < ERRORS_SHOWN) {
                errors.add(error);
            }
        });
        return longCalls.run(() -> {
            var source = new ImportSource(() -> bounded(http), charsetOf(http), home.scratch(), hiddenRows);
            try {
                return handler.handle(new Upload(source, report, errors));
            } catch (IOException e) {
                throw Problem.unreadable("The upload broke off.");
            }
        });
    }

    private static InputStream bounded(HttpServletRequest http) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(http.getInputStream())
                .setMaxCount(MAX_BYTES)
                .setOnMaxCount((limit, count) -> {
                    throw Problem.tooLarge("A file may have up to 16 GiB.");
                })
                .setPropagateClose(false)
                .get();
    }

    private static @Nullable Charset charsetOf(HttpServletRequest http) {
        try {
            MediaType type = MediaType.parseMediaType(
                    requireNonNullElse(http.getHeader("Content-Type"), MediaType.TEXT_PLAIN_VALUE));
            if (type.getType().equals("multipart")) {
                throw Problem.unreadable("Send the file itself as the body, not a form: curl --data-binary @file.");
            }
            return type.getCharset();
        } catch (InvalidMediaTypeException e) {
            throw Problem.unreadable("The Content-Type is malformed, or names an unknown charset.");
        }
    }
}
