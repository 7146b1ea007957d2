package dev.barid.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.web.util.HtmlUtils;

class RenderingTest {
    private static MessageTemplate sms(String body) {
        return new MessageTemplate(Map.of(Part.BODY, body), null);
    }

    private static String render(Part part, String source, Map<String, Object> params) {
        return Renderer.render(
                        Channel.EMAIL,
                        new MessageTemplate(Map.of(part, source), null),
                        new Params(params),
                        Map.of("brand", "A&B"))
                .get(part);
    }

    @Property(tries = 200, seed = "1")
    void aValueArrivesAsTypedInTextAndMakesNoMarkupInHtml(@ForAll("awkward") String value) {
        assertThat(render(Part.TEXT, "[{{value}}]", Map.of("value", value))).isEqualTo("[" + value + "]");
        String html = render(Part.HTML, "[{{value}}|{{{value}}}|{{&value}}]", Map.of("value", value));
        assertThat(html).doesNotContain("<", ">", "\"", "'");
        assertThat(HtmlUtils.htmlUnescape(html)).isEqualTo("[" + value + "|" + value + "|" + value + "]");
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(
                        "{{", "}}", "${", "value", "tenant.brand", "<b>", "&amp;", "\"", "'", "\\", "$1", "ж", " ")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    @Test
    void aLoopSeesItsItemTheParametersAndTheTenant() {
        String source = "{{#items}}{{name}} for {{who}} from {{tenant.brand}}{{^-last}}, {{/-last}}{{/items}}";

        assertThat(render(
                        Part.TEXT,
                        source,
                        Map.of("who", "Sam", "items", List.of(Map.of("name", "Socks"), Map.of("name", "Shoes")))))
                .isEqualTo("Socks for Sam from A&B, Shoes for Sam from A&B");
    }

    @Test
    void anEmptyTextAFalseAndAnEmptyListSkipTheirSections() {
        assertThat(Stream.of("", false, List.of())
                        .map(value -> render(Part.TEXT, "{{#v}}yes{{/v}}{{^v}}no{{/v}}", Map.of("v", value))))
                .containsOnly("no");
    }

    @Test
    void aTemplateReachesNoJavaMethodAndShowsNoObject() {
        assertThatThrownBy(() -> render(Part.TEXT, "{{v.class}}", Map.of("v", "text")))
                .isInstanceOf(RenderFailure.class);
        assertThatThrownBy(() -> render(Part.TEXT, "{{#v}}{{.}}{{/v}}", Map.of("v", List.of(Map.of("a", "b")))))
                .isInstanceOf(RenderFailure.class);
    }

    @Test
    void nestedLoopsStopAtThePartsLimit() {
        List<Object> thousand = Collections.nCopies(1_000, "x");

        assertThatThrownBy(() -> render(
                        Part.TEXT, "{{#a}}{{#a}}{{#a}}{{#a}}{{.}}{{/a}}{{/a}}{{/a}}{{/a}}", Map.of("a", thousand)))
                .hasMessageContaining("longer than");
    }

    @ParameterizedTest
    @CsvSource({"pt-BR, Oi", "pt-PT, Olá", "pt, Olá", "de, Hello", ", Hello"})
    void theClosestLanguageIsChosen(String locale, String body) {
        var templates = new Templates(
                Map.of(Channel.SMS, sms("Hello")),
                Map.of("pt", Map.of(Channel.SMS, sms("Olá")), "pt-BR", Map.of(Channel.SMS, sms("Oi")), "de", Map.of()));

        assertThat(templates.choose(Channel.SMS, locale)).isEqualTo(sms(body));
    }
}
