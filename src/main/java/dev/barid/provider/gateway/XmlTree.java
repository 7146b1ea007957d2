package dev.barid.provider.gateway;

import dev.barid.infra.Json;
import java.io.StringReader;
import java.util.MissingResourceException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Parses XML into a tree with {@link XmlBody}'s keys, and a list for every element. Ignores namespaces and DTDs. */
final class XmlTree {
    private XmlTree() {}

    /** Returns a missing node if the text is not well-formed. */
    static JsonNode parse(String text) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("jdk.xml.maxElementDepth", "32");
        try {
            return readInto(Json.MAPPER.createObjectNode(), factory.createXMLStreamReader(new StringReader(text)));
        } catch (XMLStreamException | MissingResourceException notXml) {
            // The JDK throws MissingResourceException for a bad character in a DTD, as it lacks that error's text.
            return MissingNode.getInstance();
        }
    }

    private static ObjectNode readInto(ObjectNode element, XMLStreamReader reader) throws XMLStreamException {
        var text = new StringBuilder();
        while (reader.hasNext() && reader.next() != XMLStreamConstants.END_ELEMENT) {
            if (reader.isStartElement()) {
                ObjectNode child =
                        element.withArrayProperty(reader.getLocalName()).addObject();
                for (int index = 0; index < reader.getAttributeCount(); index++) {
                    child.put(XmlBody.ATTRIBUTE + reader.getAttributeLocalName(index), reader.getAttributeValue(index));
                }
                readInto(child, reader);
            } else if (reader.isCharacters()) {
                text.append(reader.getText());
            }
        }
        return element.put(XmlBody.TEXT, text.toString().strip());
    }
}
