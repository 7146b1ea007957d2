package dev.barid.console.pages.catalog;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessageTemplate;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.Renderer;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renders a template with each value's name in its place, so that a preview needs no data and shows none. */
final class PlaceholderRenderer {
    private static final Pattern NAME = Pattern.compile("\\{\\{\\W*(\\w+)\\s*}}");

    private PlaceholderRenderer() {}

    /** @throws RenderFailure if the template cannot be rendered with the placeholders */
    static MessageContent of(TypeSnapshot snapshot, Channel channel, @Nullable String locale) {
        MessageTemplate template = snapshot.templates().choose(channel, locale);
        var values = new HashMap<String, Object>();
        // A name within a loop is a field of the list's items, which the type does not declare. Mustache looks such a
        // name up outside the loop too, so a top-level placeholder serves.
        Stream.of(
                        template.parts().values().stream(),
                        template.data().values().stream(),
                        Stream.ofNullable(template.layout()))
                .flatMap(sources -> sources)
                .flatMap(source -> NAME.matcher(source).results())
                .forEach(name -> values.put(name.group(1), "[" + name.group(1) + "]"));
        snapshot.params()
                .byName()
                .forEach((name, spec) -> values.put(
                        name, spec.kind() == ParamSpec.Kind.LIST ? List.of("[" + name + "]") : "[" + name + "]"));
        // URL encoding is off, so that the placeholders stay readable inside links.
        return new TypeSnapshot(snapshot.rules(), snapshot.params(), snapshot.templates(), snapshot.tenantVars(), false)
                .render(channel, locale, new Params(values), "[" + Renderer.UNSUBSCRIBE_URL + "]");
    }
}
