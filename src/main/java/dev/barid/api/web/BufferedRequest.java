package dev.barid.api.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.barid.provider.support.UrlEncodedForm;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** A request whose body {@link BodyFilter} has read. Later filters and handlers see an ordinary, unread request. */
final class BufferedRequest extends HttpServletRequestWrapper {
    private final ServletInputStream body;
    private final Supplier<Map<String, String[]>> parameters;

    private BufferedRequest(HttpServletRequest request, InputStream body, Supplier<Map<String, String[]>> parameters) {
        super(request);
        this.body = new BlockingInputStream(body);
        this.parameters = parameters;
    }

    static BufferedRequest of(HttpServletRequest request, byte[] body) {
        var parameters = SingletonSupplier.of(() -> parametersOf(request, body));
        return new BufferedRequest(request, new ByteArrayInputStream(body), parameters::obtain);
    }

    static BufferedRequest ofUpload(HttpServletRequest request, byte[] prefix, Clock clock) throws IOException {
        var rest = new RestOfUpload(request.getInputStream(), clock);
        return new BufferedRequest(
                request, new SequenceInputStream(new ByteArrayInputStream(prefix), rest), request::getParameterMap);
    }

    /** Adds a form's fields, as Tomcat gives only the query's parameters once the body has been read. */
    private static Map<String, String[]> parametersOf(HttpServletRequest request, byte[] body) {
        var all = new LinkedMultiValueMap<String, String>();
        request.getParameterMap().forEach((name, values) -> all.addAll(name, List.of(values)));
        if (StringUtils.startsWithIgnoreCase(request.getContentType(), UrlEncodedForm.CONTENT_TYPE)) {
            UrlEncodedForm.parse(new String(body, UTF_8))
                    .fields()
                    .forEach(field -> all.add(field.getName(), requireNonNullElse(field.getValue(), "")));
        }
        var parameters = new LinkedHashMap<String, String[]>();
        all.forEach((name, values) -> parameters.put(name, values.toArray(String[]::new)));
        return parameters;
    }

    /** Hides the async dispatch that follows the body's arrival, as filters would take it for a second pass and skip it. */
    @Override
    public DispatcherType getDispatcherType() {
        return super.getDispatcherType() == DispatcherType.ASYNC ? DispatcherType.REQUEST : super.getDispatcherType();
    }

    @Override
    public ServletInputStream getInputStream() {
        return body;
    }

    @Override
    public Map<String, String[]> getParameterMap() {
        return parameters.get();
    }

    @Override
    public Enumeration<String> getParameterNames() {
        return Collections.enumeration(getParameterMap().keySet());
    }

    @Override
    public String @Nullable [] getParameterValues(String name) {
        return getParameterMap().get(name);
    }

    @Override
    public @Nullable String getParameter(String name) {
        String[] values = getParameterValues(name);
        return values == null ? null : values[0];
    }

    /** Applies the {@link BodyDeadline} to the streamed part of an upload. */
    private static final class RestOfUpload extends ProxyInputStream {
        private final Clock clock;
        private final BodyDeadline deadline;
        private Instant lastReadAt;

        RestOfUpload(InputStream rest, Clock clock) {
            super(rest);
            this.clock = clock;
            this.lastReadAt = clock.instant();
            this.deadline = new BodyDeadline(lastReadAt);
        }

        @Override
        protected void beforeRead(int wanted) {
            deadline.postpone(Duration.between(lastReadAt, clock.instant()));
        }

        @Override
        protected void afterRead(int count) {
            lastReadAt = clock.instant();
            deadline.received(Math.max(0, count), lastReadAt);
            if (deadline.isMissedAt(lastReadAt)) {
                throw BodyDeadline.missed();
            }
        }

        /** Tomcat closes the connection's stream. */
        @Override
        public void close() {}
    }

    private static final class BlockingInputStream extends ServletInputStream {
        private final InputStream in;
        private boolean finished;

        BlockingInputStream(InputStream in) {
            this.in = in;
        }

        @Override
        public int read() throws IOException {
            return noteEnd(in.read());
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            return noteEnd(in.read(buffer, offset, length));
        }

        @Override
        public byte[] readAllBytes() throws IOException {
            finished = true;
            return in.readAllBytes();
        }

        private int noteEnd(int read) {
            finished = read < 0;
            return read;
        }

        @Override
        public boolean isFinished() {
            return finished;
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public void setReadListener(ReadListener listener) {
            throw new IllegalStateException("The body has been read");
        }
    }
}
