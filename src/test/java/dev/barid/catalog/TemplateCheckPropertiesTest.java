package dev.barid.catalog;

import static dev.barid.testing.Mutations.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.platform.input.BadValue;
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
                        Channel.EMAIL,
                        new MessageTemplate(Map.of(Part.TEXT, source), null),
                        new Params(Map.of("name", "Sam", "items", List.of("tea"))),
                        Map.of(),
                        true)
                .get(Part.TEXT);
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
