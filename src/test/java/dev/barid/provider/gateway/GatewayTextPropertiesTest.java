package dev.barid.provider.gateway;

import static dev.barid.testing.Mutations.oneOf;
import static dev.barid.testing.Mutations.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.provider.contract.Coverage;
import dev.barid.testing.Mutations;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GatewayTextPropertiesTest {
    @Property(tries = 500, seed = "1")
    void whatIsWrittenInAnyFormatIsReadBackAndMakesNoStructure(@ForAll Random random) {
        String text = "a" + Mutations.awkward(random) + "z";
        var flat = Json.MAPPER.createObjectNode().put("text", text);
        var xml = Json.MAPPER.createObjectNode();
        xml.putObject("sms").put("@ref", text).put("#text", text);

        assertThat(ResponseFormat.JSON.parse(RequestBodyFormat.JSON.write(flat)))
                .isEqualTo(flat);
        assertThat(ResponseFormat.FORM.parse(RequestBodyFormat.FORM.write(flat)))
                .isEqualTo(flat);
        assertThat(ResponseFormat.XML.parse(RequestBodyFormat.XML.write(xml)).path("sms"))
                .containsExactly(xml.path("sms"));
    }

    @Property(tries = 2_000, seed = "2")
    void aDamagedResponseOrPathGivesOneShortLineOrNothing(@ForAll Random random) {
        ResponseFormat format = oneOf(random, ResponseFormat.values());
        String body = switch (format) {
            case JSON -> "{\"r\": [{\"id\": \"m1\", \"cost\": 0.5}]}";
            case XML -> "<?xml version='1.0'?><!DOCTYPE r [<!ENTITY e 'x'>]><r a='1'><id>m&#49;</id></r>";
            case FORM -> "r=m%31&cost=0.5";
            case TEXT -> "OK ID:m1";
        };
        String path = format == ResponseFormat.TEXT ? "ID:(.+)" : format == ResponseFormat.FORM ? "/r" : "/r/0/id";
        Function<String, ValueLocator> locatorOf =
                text -> ValueLocator.read(Field.root(Json.MAPPER.valueToTree(text), fault -> {}), format);

        List<String> values = Stream.of(
                        locatorOf.apply(path).textIn(format.parse(Mutations.of(random, body))),
                        locatorOf.apply(Mutations.of(random, path)).textIn(format.parse(body)))
                .flatMap(Optional::stream)
                .toList();

        Coverage.atLeast(10, "found after damage", !values.isEmpty());
        assertThat(locatorOf.apply(path).textIn(format.parse(body))).contains("m1");
        assertThat(values).allMatch(found -> found.matches("\\P{Cc}{1,200}"));
    }

    @Property(tries = 500, seed = "3")
    void aDamagedTemplateIsRefusedOrUsesExactlyTheNamesThatItHolds(@ForAll Random random) {
        String source = Mutations.of(random, "To {{to}}: {{ body }} $1 \\");

        Optional<TreeTemplate> parsed = unlessRefused(
                BadValue.class,
                source,
                text -> new TreeTemplateReader(Set.of("to", "body"), false).text(text, value -> value));

        Coverage.atLeast(20, "accepted", parsed.isPresent());
        Coverage.atLeast(20, "refused", parsed.isEmpty());
        parsed.ifPresent(template -> assertThat(template.uses())
                .as(source)
                .containsExactlyInAnyOrderElementsOf(Stream.of("to", "body")
                        .filter(name -> source.replace(" ", "").contains("{{" + name + "}}"))
                        .toList()));
    }

    @Test
    void aBadCharacterInADtdIsNoXml() {
        assertThat(XmlTree.parse("<!DOCTYPE r [\0]><r/>").isMissingNode()).isTrue();
    }
}
