package dev.barid.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.barid.console.view.Formats;
import java.io.StringReader;
import java.io.StringWriter;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.ServerResponse;

/** Renders the templates in {@code console/}. Every value is escaped; {@link Formats} writes numbers and times. */
final class PageRenderer {
    private static final String CONTENT_SECURITY_POLICY =
            "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; connect-src 'self'; "
                    + "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private static final Map<String, Template> COMPILED = new ConcurrentHashMap<>();
    private static final Mustache.Compiler COMPILER = Mustache.compiler()
            .nullValue("")
            .emptyStringIsFalse(true)
            .zeroIsFalse(true)
            .withFormatter(Formats::of)
            .withLoader(name -> new StringReader(read("parts/" + name + ".html")));

    private PageRenderer() {}

    static ServerResponse framed(int status, String template, Object model, Map<String, Object> frame) {
        return html(status, render("frame", Map.of("content", render(template, model, frame)), frame));
    }

    /** A page with no navigation, for visitors who may not be logged in. */
    static ServerResponse bare(int status, String title, String template, Object model) {
        String content = render(template, model, Map.of());
        return html(status, render("bare", Map.of("content", content), Map.of("pageTitle", title)));
    }

    private static String render(String template, Object model, Map<String, Object> frame) {
        var out = new StringWriter();
        COMPILED.computeIfAbsent(template, name -> COMPILER.compile(read(name + ".html")))
                .execute(model, frame, out);
        return out.toString();
    }

    private static ServerResponse html(int status, String page) {
        return ServerResponse.status(status)
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .header("Content-Security-Policy", CONTENT_SECURITY_POLICY)
                .body(page);
    }

    static ServerResponse redirect(String path) {
        return ServerResponse.seeOther(URI.create(path)).build();
    }

    /** All files of {@code console/css/} or {@code console/js/}, in the order of their names. */
    static String bundle(String folder) {
        return Stream.of(Uncheck.get(() ->
                        new PathMatchingResourcePatternResolver().getResources("classpath:console/" + folder + "/*")))
                .map(Resource::getFilename)
                .sorted()
                .map(name -> read(folder + "/" + name))
                .collect(Collectors.joining("\n"));
    }

    private static String read(String name) {
        return Uncheck.get(() -> new ClassPathResource("console/" + name).getContentAsString(UTF_8));
    }
}
