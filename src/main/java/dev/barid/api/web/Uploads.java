package dev.barid.api.web;

import static java.util.Objects.requireNonNullElse;

import dev.barid.api.rest.ApiRequest;
import dev.barid.infra.Home;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RowError;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Calls whose body is a file. They go by Spring MVC, as Camel's HTTP consumer would hold the file in memory. */
@Component
public class Uploads {
    public static final String AUDIENCES = "/v1/audiences";
    public static final String IMPORTS = "/v1/imports/";

    private static final int ERRORS_SHOWN = 1_000;
    private static final long MAX_BYTES = 16L << 30;

    public interface FileReading {
        Reply read(ImportSource source) throws IOException;
    }

    private final LongCallBulkhead longCalls;
    private final ProblemReplies problems;
    private final Home home;

    Uploads(LongCallBulkhead longCalls, ProblemReplies problems, Home home) {
        this.longCalls = longCalls;
        this.problems = problems;
        this.home = home;
    }

    /** Fails once it is longer than a file may be. */
    public static InputStream bounded(InputStream body) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(body)
                .setMaxCount(MAX_BYTES)
                .setOnMaxCount((most, count) -> {
                    throw new Problem(Problem.Code.TOO_LARGE, "A file may have up to 16 GiB.");
                })
                .setPropagateClose(false)
                .get();
    }

    public static boolean isUpload(HttpServletRequest request) {
        return request.getRequestURI().equals(AUDIENCES)
                || request.getRequestURI().startsWith(IMPORTS);
    }

    /** Keeps as many of its errors as a reply shows. */
    public static ImportReport reportInto(List<RowError> errors) {
        return reportInto(errors, ERRORS_SHOWN);
    }

    public static ImportReport reportInto(List<RowError> errors, int most) {
        return new ImportReport(error -> {
            if (errors.size() < most) {
                errors.add(error);
            }
        });
    }

    /** @param admit throws a {@link Problem} to refuse a request before its body is read */
    public void answer(HttpServletRequest http, HttpServletResponse response, Function<ApiRequest, FileReading> admit)
            throws IOException {
        InputStream body = bounded(http.getInputStream());
        Reply reply;
        try {
            FileReading reading = admit.apply(new ApiRequest(http, Map.of()));
            reply = longCalls.run(() -> read(reading, new ImportSource(() -> body, charsetOf(http), home.scratch())));
        } catch (RuntimeException e) {
            reply = problems.replyTo("An upload", e);
        }
        reply.writeTo(response);
    }

    private static Reply read(FileReading reading, ImportSource source) {
        try {
            return reading.read(source);
        } catch (IOException e) {
            throw new Problem(Problem.Code.UNREADABLE, "The upload broke off.");
        }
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
