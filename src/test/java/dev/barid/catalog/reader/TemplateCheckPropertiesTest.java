package dev.barid.catalog.reader;

import static dev.barid.testing.Mutations.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.MessageTemplate;
import dev.barid.catalog.template.ParamKind;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.catalog.template.Renderer;
import dev.barid.catalog.template.Variables;
import dev.barid.infra.input.BadValue;
import dev.barid.testing.Mutations;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateCheckPropertiesTest {
    private final TemplateCheck check = new TemplateCheck(
            Map.of(
                    "name", new ParamSpec(ParamKind.TEXT, false, null),
                    "items", new ParamSpec(ParamKind.LIST, false, null)),
            List.of());

    private static String render(String source) {
        return Renderer.render(
                        "email",
                        new MessageTemplate(Map.of(MessagePart.TEXT, source), null, Map.of()),
                        new Variables(
                                new Params(Map.of("name", "Sam", "items", List.of("tea"))),
                                Map.of(),
                                Params.NONE,
                                "",
                                () -> "1"),
                        true)
                .get(MessagePart.TEXT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Hi {{name}} {{{name}}}{{! note }}             | Hi Sam Sam
            {{#items}}{{.}}{{/items}}{{^name}}x{{/name}}  | tea
            {{=<% %>=}}<%name%>                           | Sam
            {{$name}}x{{/name}}{{&name}}                  | xSam
            """)
    void aSoundTemplateIsAcceptedAndRenders(String source, String shown) {
        assertThat(render(check.content(source))).isEqualTo(shown);
    }

    @Property(tries = 2_000, seed = "1")
    void aDamagedTemplateIsRefusedAtOnceOrRendersOrFailsWithAReason(@ForAll Random random) {
        String source = Mutations.of(
                random,
                "Hi {{name}} {{{name}}}{{! note }}",
                "{{#items}}{{.}}{{/items}}{{^name}}x{{/name}}",
                "{{=<% %>=}}<%name%>",
                "{{$name}}x{{/name}}{{&name}}");

        Optional<String> accepted = unlessRefused(BadValue.class, source, check::content);
        Optional<String> shown = accepted.flatMap(
                template -> unlessRefused(RenderFailure.class, template, TemplateCheckPropertiesTest::render));

        shown.ifPresent(text -> assertThat(text).as(source).doesNotContain("{{"));
        Statistics.label("outcome")
                .collect(accepted.isEmpty() ? "refused" : shown.isEmpty() ? "failed" : "rendered")
                .coverage(outcomes -> {
                    outcomes.check("refused").percentage(share -> share > 50);
                    outcomes.check("rendered").percentage(share -> share > 10);
                    outcomes.check("failed").count(count -> count > 0);
                });
    }

    @Test
    void whatABlockHoldsIsCheckedToo() {
        assertThatThrownBy(() -> check.content("{{$greeting}}Hi {{nmae}}{{/greeting}}"))
                .isInstanceOf(BadValue.class)
                .hasMessage("uses {{nmae}}, which is not under params");
    }

    @Test
    void aNameInALoopThatStartsWithADotHasNoValue() {
        assertThatThrownBy(() -> render("{{#items}}{{.name}}{{/items}}"))
                .isInstanceOf(RenderFailure.class)
                .hasMessageContaining("has no value for");
    }
}
