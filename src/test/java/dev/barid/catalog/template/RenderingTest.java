package dev.barid.catalog.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TemplateSet;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.infra.Json;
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
import tools.jackson.databind.node.ObjectNode;

class RenderingTest {
    private static MessageTemplate sms(String body) {
        return new MessageTemplate(Map.of(MessagePart.BODY, body), null, Map.of());
    }

    private static String render(MessagePart part, String source, Map<String, Object> params) {
        return Renderer.render(
                        "email",
                        new MessageTemplate(Map.of(part, source), null, Map.of()),
                        new Variables(new Params(params), Map.of("brand", "A&B"), Params.NONE, "", () -> "1"),
                        true)
                .get(part);
    }

    @Property(tries = 200, seed = "1")
    void aValueArrivesAsTypedInTextAndMakesNoMarkupInHtml(@ForAll("awkward") String value) {
        assertThat(render(MessagePart.TEXT, "[{{value}}]", Map.of("value", value)))
                .isEqualTo("[" + value + "]");
        String html = render(MessagePart.HTML, "[{{value}}|{{{value}}}|{{&value}}]", Map.of("value", value));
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TEXT | https://s.example/{{v}}?q={{v}}#{{v}} {{v}}    | a/é &%  | https://s.example/a%2F%C3%A9%20%26%25?q=a%2F%C3%A9%20%26%25#a%2F%C3%A9%20%26%25 a/é &%
            TEXT | {{link}} {{link}}&v={{v}}                     | a b     | https://s.example/?a=%41 https://s.example/?a=%41&v=a%20b
            TEXT | https://s.example/?to={{link}}                |  -      | https://s.example/?to=https%3A%2F%2Fs.example%2F%3Fa%3D%2541
            TEXT | {{link}},{{v}} {{link}}给{{v}}                 | a b     | https://s.example/?a=%41,a b https://s.example/?a=%41给a b
            TEXT | https://s.example/de{{v}}                     | /a?b=c  | https://s.example/de/a?b=c
            TEXT | https://s.example/de/{{v}}                    | /a      | https://s.example/de/%2Fa
            TEXT | https://{{v}}.s.example/x                     | eu.west | https://eu.west.s.example/x
            TEXT | https://{{v}}                                 | s.de/a  | https://s.de/a
            TEXT | s.example/?{{#list}}i={{.}}&{{/list}}         | a b     | s.example/?i=a%20b&i=a%20b&
            TEXT | mailto:{{v}}?cc={{v}} Tel:{{v}}               | a+b@c   | mailto:a+b@c?cc=a%2Bb%40c Tel:a+b@c
            TEXT | and/or {{v}}/{{v}}, size=2/{{v}} or?{{v}}     | a b     | and/or a b/a b, size=2/a b or?a b
            URL  | orders/{{v}}                                  | #1      | orders/%231
            URL  | shop://orders/{{v}}                           | #1      | shop://orders/%231
            HTML | <a href="mailto:a@b?subject=No {{v}}">{{v}}   | 1&2     | <a href="mailto:a@b?subject=No 1%262">1&amp;2
            HTML | <img src='/{{{v}}}' alt='{{v}}'>              | a b     | <img src='/a%20b' alt='a b'>
            HTML | https://s.example/a&nbsp;{{v}}                | a b     | https://s.example/a&nbsp;a b
            """)
    void aValueIsEncodedOnlyInsideALinksPathOrQuery(MessagePart part, String source, String value, String expected) {
        assertThat(render(
                        part,
                        source,
                        Map.of("v", value, "list", List.of(value, value), "link", "https://s.example/?a=%41")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "https://s.example{{v}}, @other.example",
        "https://s.example{{v}}, s.other.example",
        "https://{{v}}.s.example, other.example/"
    })
    void aValueCannotLeadALinkAwayFromTheHostThatTheTemplateNames(String source, String value) {
        assertThatThrownBy(() -> render(MessagePart.TEXT, source, Map.of("v", value)))
                .hasMessageContaining("host");
    }

    @Test
    void aLayoutsLinksAreEncodedTooButNotInASnapshotFromBeforeTheHubEncodedThem() {
        var mail = new MessageTemplate(
                Map.of(MessagePart.HTML, "<a href=\"/{{v}}\">"),
                "{{> content}}<a href=\"https://s.example/{{v}}\">",
                Map.of());
        var templates = new TemplateSet(Map.of(Channel.EMAIL, mail), Map.of());
        ObjectNode stored = Json.MAPPER.valueToTree(new TypeSnapshot(null, null, templates, Map.of()));

        assertThat(List.of(stored.deepCopy(), stored.without("encodes_links")))
                .map(json -> Json.MAPPER
                        .treeToValue(json, TypeSnapshot.class)
                        .render(Channel.EMAIL, RecipientValues.in(null), new Params(Map.of("v", "a%2Bb")), "")
                        .get(MessagePart.HTML))
                .containsExactly(
                        "<a href=\"/a%252Bb\"><a href=\"https://s.example/a%252Bb\">",
                        "<a href=\"/a%2Bb\"><a href=\"https://s.example/a%2Bb\">");
    }

    @Test
    void aLoopSeesItsItemTheParametersAndTheTenant() {
        String source = "{{#items}}{{name}} for {{who}} from {{tenant.brand}}{{^-last}}, {{/-last}}{{/items}}";

        assertThat(render(
                        MessagePart.TEXT,
                        source,
                        Map.of("who", "Sam", "items", List.of(Map.of("name", "Socks"), Map.of("name", "Shoes")))))
                .isEqualTo("Socks for Sam from A&B, Shoes for Sam from A&B");
    }

    @Test
    void anEmptyTextAFalseAndAnEmptyListSkipTheirSections() {
        assertThat(Stream.of("", false, List.of())
                        .map(value -> render(MessagePart.TEXT, "{{#v}}yes{{/v}}{{^v}}no{{/v}}", Map.of("v", value))))
                .containsOnly("no");
    }

    @Test
    void aTemplateReachesNoJavaMethodAndShowsNoObject() {
        assertThatThrownBy(() -> render(MessagePart.TEXT, "{{.}}", Map.of())).isInstanceOf(RenderFailure.class);
        assertThatThrownBy(() -> render(MessagePart.TEXT, "{{v.class}}", Map.of("v", "text")))
                .isInstanceOf(RenderFailure.class);
        assertThatThrownBy(() -> render(MessagePart.TEXT, "{{#v}}{{.}}{{/v}}", Map.of("v", List.of(Map.of("a", "b")))))
                .isInstanceOf(RenderFailure.class);
    }

    @Test
    void nestedLoopsStopAtThePartsLimit() {
        List<Object> thousand = Collections.nCopies(1_000, "x");

        assertThatThrownBy(() -> render(
                        MessagePart.TEXT,
                        "{{#a}}{{#a}}{{#a}}{{#a}}{{.}}{{/a}}{{/a}}{{/a}}{{/a}}",
                        Map.of("a", thousand)))
                .hasMessageContaining("longer than");
    }

    @ParameterizedTest
    @CsvSource({"pt-BR, Oi", "pt-PT, Olá", "pt, Olá", "de, Hello", "tagalog, Kumusta", ", Hello"})
    void theClosestLanguageIsChosen(String locale, String body) {
        var templates = new TemplateSet(
                Map.of(Channel.SMS, sms("Hello")),
                Map.of(
                        "fil",
                        Map.of(Channel.SMS, sms("Kumusta")),
                        "pt",
                        Map.of(Channel.SMS, sms("Olá")),
                        "pt-BR",
                        Map.of(Channel.SMS, sms("Oi")),
                        "de",
                        Map.of()));

        assertThat(templates.choose(Channel.SMS, locale)).isEqualTo(sms(body));
    }
}
