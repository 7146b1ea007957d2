package dev.barid.catalog.reader;

import static dev.barid.testing.Mutations.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.MessageTemplate;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.catalog.template.Renderer;
import dev.barid.infra.input.BadValue;
import dev.barid.testing.Mutations;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TemplateCheckPropertiesTest {
    private final TemplateCheck check = new TemplateCheck(
            Map.of(
                    "name", new ParamSpec(ParamSpec.Kind.TEXT, false, null),
                    "items", new ParamSpec(ParamSpec.Kind.LIST, false, null)),
            List.of());

    private static String render(String source) {
        return Renderer.render(
                        "email",
                        new MessageTemplate(Map.of(MessagePart.TEXT, source), null),
                        new Params(Map.of("name", "Sam", "items", List.of("tea"))),
                        Map.of(),
                        true)
                .get(MessagePart.TEXT);
    }

    @Property(tries = 2_000, seed = "1")
    void aDamagedTemplateIsRefusedAtOnceOrRendersOrFailsWithAReason(@ForAll Random random) {
        String source = Mutations.of(
                random,
                "Hi {{name}} {{{name}}}{{! note }}",
                "{{#items}}{{.}}{{/items}}{{^name}}x{{/name}}",
                "{{=<% %>=}}<%name%>",
                "{{$name}}x{{/name}}{{&name}}");

        unlessRefused(BadValue.class, source, check::content)
                .flatMap(accepted -> unlessRefused(RenderFailure.class, accepted, TemplateCheckPropertiesTest::render))
                .ifPresent(shown -> assertThat(shown).as(source).doesNotContain("{{"));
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
