package dev.barid.console.hawtio;

import java.io.StringReader;
import java.io.StringWriter;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/**
 * Masks the values in route dumps and endpoint URIs. A home's own route can hold a secret anywhere, under any name: in a
 * path, a header, a constant or an argument. So only what is known to be a name is kept.
 */
final class RouteMasking {
    private static final String HIDDEN = "***";
    private static final Set<String> KEPT_ATTRIBUTES =
            Set.of("id", "group", "description", "ref", "routeConfigurationId");

    /** Hawtio would draw {@code onException} as steps of the route, and the other elements break all its diagrams. */
    private static final Set<String> OMITTED_ELEMENTS =
            Set.of("onException", "errorHandler", "routeProperty", "inputType", "outputType");

    private static final Pattern GENERATED_ID = Pattern.compile("[a-zA-Z]+\\d+");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][\\w+-]*:");

    /** Endpoints whose path is a name within the hub or its broker. */
    private static final Pattern INTERNAL =
            Pattern.compile("(direct|seda|timer|jms|ref|rest|platform-http):[\\w./:${}%-]*(?=\\?|$)");

    private RouteMasking() {}

    static String maskUri(String uri) {
        Matcher internal = INTERNAL.matcher(uri);
        Matcher scheme = SCHEME.matcher(uri);
        return internal.lookingAt() ? internal.group() : (scheme.lookingAt() ? scheme.group() : "") + HIDDEN;
    }

    /** @param parameters gives a route's template parameters by its id, as Camel's dump would fill in another route's */
    static String maskRoutes(String xml, Function<String, Map<String, Object>> parameters) {
        try {
            XMLInputFactory readers = XMLInputFactory.newDefaultFactory();
            readers.setProperty(XMLInputFactory.IS_COALESCING, true);
            readers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
            XMLStreamReader in = readers.createXMLStreamReader(new StringReader(xml));
            var masked = new StringWriter();
            XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(masked);
            Map<String, Object> routeParameters = Map.of();
            while (in.hasNext()) {
                in.next();
                if (in.isStartElement() && OMITTED_ELEMENTS.contains(in.getLocalName())) {
                    skipElement(in);
                } else if (in.isStartElement()) {
                    if (in.getLocalName().equals("route")) {
                        routeParameters = parameters.apply(in.getAttributeValue(null, "id"));
                    }
                    out.writeStartElement(in.getLocalName());
                    copyNames(in, out, routeParameters);
                    if (in.getLocalName().equals("route") && in.getAttributeValue(null, "group") == null) {
                        out.writeAttribute("group", RouteGroups.of(in.getAttributeValue(null, "id")));
                    }
                } else if (in.isEndElement()) {
                    out.writeEndElement();
                } else if (in.isCharacters()) {
                    out.writeCharacters(in.isWhiteSpace() ? in.getText() : HIDDEN);
                }
            }
            out.close();
            return masked.toString();
        } catch (XMLStreamException e) {
            // The cause is left out, as its message can quote the unmasked dump.
            throw new IllegalStateException("Camel's dump of the routes is no XML.");
        }
    }

    private static void skipElement(XMLStreamReader in) throws XMLStreamException {
        for (int depth = 1; depth > 0; ) {
            in.next();
            depth += in.isStartElement() ? 1 : in.isEndElement() ? -1 : 0;
        }
    }

    private static void copyNames(XMLStreamReader in, XMLStreamWriter out, Map<String, Object> parameters)
            throws XMLStreamException {
        for (int i = 0; i < in.getAttributeCount(); i++) {
            String attribute = in.getAttributeLocalName(i);
            String value = PLACEHOLDER
                    .matcher(in.getAttributeValue(i))
                    .replaceAll(found -> Matcher.quoteReplacement(
                            String.valueOf(parameters.getOrDefault(found.group(1), found.group()))));
            if (attribute.equals("id") && !GENERATED_ID.matcher(value).matches()) {
                // Hawtio labels a step with its id only if this attribute is set.
                out.writeAttribute("customId", "true");
            }
            if (KEPT_ATTRIBUTES.contains(attribute)) {
                out.writeAttribute(attribute, value);
            } else if (attribute.equals("uri")) {
                out.writeAttribute(attribute, maskUri(value));
            } else if (attribute.equals("method")) {
                out.writeAttribute(attribute, value.replaceFirst("(?s)\\(.*", ""));
            }
        }
    }
}
